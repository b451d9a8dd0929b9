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

type Change = [scope: OverrideScope, override: Override | undefined]

/**
 * This process's copy of a limiter's overrides. It rereads the table and never applies a message, so no change is lost
 * with a connection. If a read fails, the copy stays.
 */
export class LiveOverrides {
  readonly #store: AdminStore
  readonly #table: AdminTable
  readonly #limiterName: string
  readonly #onChange: () => void
  #set = new OverrideSet([])
  #version: string | undefined
  /** Whether a read has been answered, or a call has waited for one. */
  #started = false
  #loading: Promise<void> | undefined
  #reads = 0
  #latestRead = 0
  /** This process's own changes, while a read that may have missed them is under way. */
  readonly #changesDuring = new Set<Change[]>()
  #lapseTimer: NodeJS.Timeout | undefined

  constructor(store: AdminStore, limiterName: string, onChange: () => void) {
    this.#store = store
    this.#table = store.table({ kind: 'overrides', limiterName, maxEntries: MAX_OVERRIDES, whenFull: 'refuse' })
    this.#limiterName = limiterName
    this.#onChange = onChange
    // The app may not have connected its client yet, and that is no outage until a call needs the store.
    void guarded(
      () => this.read('background'),
      () => {},
    )
  }

  /** What a call must wait for. If no read has been answered yet, the first call starts one. It never rejects. */
  loading(): Promise<void> | undefined {
    if (!this.#started) this.#load()
    return this.#loading
  }

  get list(): readonly Override[] {
    return this.#current().list
  }

  apply(key: string, plan: RuleSet): RuleSet {
    return this.#current().apply(key, plan)
  }

  read(urgency: Urgency): Awaitable<void> {
    const read = ++this.#reads
    const changes: Change[] = []
    const answer = this.#table.read(urgency, this.#version)
    const adopted = andThen(answer, ({ version, entries }) => {
      // An answer can overtake that of an earlier read.
      if (read < this.#latestRead) return
      this.#latestRead = read
      this.#started = true
      if (entries === undefined) return
      this.#version = changes.length === 0 ? version : undefined
      const what = `an override for limiter "${this.#limiterName}"`
      this.#set = new OverrideSet(parseEntries(entries, this, what, toOverride))
      for (const change of changes) this.#set.replace(...change)
      this.#changed()
    })
    if (!isPending(adopted)) return adopted
    this.#changesDuring.add(changes)
    return Promise.resolve(adopted).finally(() => this.#changesDuring.delete(changes))
  }

  /** Takes on a change that this process has just stored. Rereading after each would make setting many of them slow. */
  note(scope: OverrideScope, override: Override | undefined): void {
    for (const changes of this.#changesDuring) changes.push([scope, override])
    this.#version = undefined
    this.#set.replace(scope, override)
    this.#changed()
  }

  async write(numbers: OverrideNumbers, scope: OverrideScope, lifeMs: number): Promise<Override> {
    const entry = { id: scopeId(scope), text: JSON.stringify({ ...scope, ...numbers }), lifeMs }
    const now = this.#store.now()
    if (await this.#table.write('caller', [entry])) {
      return toOverride({ ...scope, ...numbers }, { writtenAt: now, expiresAt: now + lifeMs })
    }
    const message = `Limiter "${this.#limiterName}" has ${MAX_OVERRIDES} overrides already: clear some, or use a plan.`
    throw new SpillwayError('SPILLWAY_TOO_MANY_OVERRIDES', message)
  }

  remove(scope: OverrideScope): Awaitable<boolean> {
    return this.#table.remove(scopeId(scope))
  }

  #load(): void {
    const loaded = (): void => {
      this.#loading = undefined
    }
    this.#started = true
    const read = guarded(() => this.read('caller'), loaded)
    if (isPending(read)) this.#loading = Promise.resolve(read).then(loaded)
  }

  #current(): OverrideSet {
    const { lapsesAt } = this.#set
    if (lapsesAt !== Number.POSITIVE_INFINITY && lapsesAt <= this.#store.now()) this.#dropLapsed()
    return this.#set
  }

  #dropLapsed(): void {
    const now = this.#store.now()
    this.#set = new OverrideSet(this.#set.list.filter(({ lapsesAt }) => !lapsesAt || lapsesAt.getTime() > now))
    this.#changed()
  }

  #changed(): void {
    clearTimeout(this.#lapseTimer)
    // A call that is waiting would not look again.
    const lapsesIn = Math.max(0, this.#set.lapsesAt - this.#store.now())
    if (Number.isFinite(lapsesIn)) {
      this.#lapseTimer = setTimeout(() => this.#dropLapsed(), Math.min(lapsesIn + 1, LONGEST_TIMEOUT)).unref()
    }
    // Later, since the caller may be in the middle of a decision.
    queueMicrotask(this.#onChange)
  }
}

function toOverride(
  stored: OverrideScope & OverrideNumbers,
  { writtenAt, expiresAt }: Pick<Entry, 'writtenAt' | 'expiresAt'>,
): Override {
  return Object.freeze({
    ...checkScope(stored),
    ...checkNumbers({ limit: stored.limit, burst: stored.burst }),
    setAt: new Date(writtenAt),
    lapsesAt: Number.isFinite(expiresAt) ? new Date(expiresAt) : undefined,
  })
}
