import { type Awaitable, andThen, guarded, isPending } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { AdminStore, AdminTable, Entry, Urgency } from '../stores/admin-store.js'
import { LONGEST_TIMEOUT } from '../timer.js'
import { parseEntries } from './entries.js'
import {
  checkNumbers,
  checkScope,
  type Override,
  type OverrideNumbers,
  type OverrideScope,
  scopeId,
} from './override.js'
import { OverrideSet } from './override-set.js'

const MAX_OVERRIDES = 10_000

/**
 * This process's copy of a limiter's overrides. It rereads the table and never applies a message, so no change is lost
 * with a connection. If a read fails, the copy stays.
 */
export class LiveOverrides {
  /** Until the first read has been answered or has failed. It never rejects. */
  loading: Promise<void> | undefined
  readonly #store: AdminStore
  readonly #table: AdminTable
  readonly #limiterName: string
  readonly #onChange: () => void
  #set = new OverrideSet([])
  #version: string | undefined
  #reads = 0
  #latestRead = 0
  #lapseTimer: NodeJS.Timeout | undefined

  constructor(store: AdminStore, limiterName: string, onChange: () => void) {
    this.#store = store
    this.#table = store.table({ kind: 'overrides', limiterName, maxEntries: MAX_OVERRIDES, whenFull: 'refuse' })
    this.#limiterName = limiterName
    this.#onChange = onChange
    const loaded = (): void => {
      this.loading = undefined
    }
    const read = guarded(() => this.read('caller'), loaded)
    if (isPending(read)) this.loading = Promise.resolve(read).then(loaded)
  }

  get list(): readonly Override[] {
    return this.#current().list
  }

  apply(key: string, plan: RuleSet): RuleSet {
    return this.#current().apply(key, plan)
  }

  read(urgency: Urgency): Awaitable<void> {
    const read = ++this.#reads
    return andThen(this.#table.read(urgency, this.#version), ({ version, entries }) => {
      // An answer can overtake that of an earlier read.
      if (read < this.#latestRead) return
      this.#latestRead = read
      if (entries === undefined || version === this.#version) return
      this.#version = version
      this.#adopt(parseEntries(entries, this, `an override for limiter "${this.#limiterName}"`, toOverride))
    })
  }

  async write(numbers: OverrideNumbers, scope: OverrideScope, lifeMs: number): Promise<void> {
    const entry = { id: scopeId(scope), text: JSON.stringify({ ...scope, ...numbers }), lifeMs }
    if (await this.#table.write('caller', [entry])) return
    const message = `Limiter "${this.#limiterName}" has ${MAX_OVERRIDES} overrides already: clear some, or use a plan.`
    throw new SpillwayError('SPILLWAY_TOO_MANY_OVERRIDES', message)
  }

  remove(scope: OverrideScope): Awaitable<boolean> {
    return this.#table.remove(scopeId(scope))
  }

  #current(): OverrideSet {
    const { lapsesAt, list } = this.#set
    if (lapsesAt !== Number.POSITIVE_INFINITY && lapsesAt <= this.#store.now()) this.#adopt(list)
    return this.#set
  }

  #adopt(overrides: readonly Override[]): void {
    const now = this.#store.now()
    this.#set = new OverrideSet(overrides.filter(({ lapsesAt }) => !lapsesAt || lapsesAt.getTime() > now))
    clearTimeout(this.#lapseTimer)
    // A call that is waiting would not look again.
    const lapsesIn = this.#set.lapsesAt - now
    if (Number.isFinite(lapsesIn)) {
      this.#lapseTimer = setTimeout(() => this.#lapse(), Math.min(lapsesIn + 1, LONGEST_TIMEOUT)).unref()
    }
    // Later, since the caller may be in the middle of a decision.
    queueMicrotask(this.#onChange)
  }

  #lapse(): void {
    this.#adopt(this.#set.list)
  }
}

function toOverride(stored: OverrideScope & OverrideNumbers, { writtenAt, expiresAt }: Entry): Override {
  return Object.freeze({
    ...checkScope(stored),
    ...checkNumbers({ limit: stored.limit, burst: stored.burst }),
    setAt: new Date(writtenAt),
    lapsesAt: Number.isFinite(expiresAt) ? new Date(expiresAt) : undefined,
  })
}
