import { platform } from '../platform.js'
import type { NewEntry, Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { storedKey } from '../stores/stored-key.js'
import { type Change, type NewChange, toChange } from './change.js'
import { inBatches, parseEntries, shortened } from './entries.js'
import { LONGEST_KEY } from './override.js'

export const MAX_CHANGES = 1000
const KEPT_MS = 90 * 86_400_000
/** These put the key's text into another table anyway. The other actions leave only what `storedKey` makes of it. */
const STORE_THE_KEY: readonly Change['action'][] = ['override', 'clearOverride', 'block']

/** A limiter's history. Each change is an entry with an id of its own, so no writer can replace another's. */
export class ChangeLog {
  readonly #store: AdminStore
  readonly #table: AdminTable
  readonly #limiterName: string
  /** The oldest first, each with the time at which it was made. */
  readonly #unsent = new Map<NewEntry, number>()
  /** Whether those have waited for a store that was down, so that its time is no longer theirs. */
  #isLate = false
  #sending: Promise<unknown> | undefined

  constructor(store: AdminStore, limiterName: string) {
    this.#store = store
    this.#table = store.table({ kind: 'history', limiterName, maxEntries: MAX_CHANGES, whenFull: 'evict' })
    this.#limiterName = limiterName
  }

  get hasUnsent(): boolean {
    return this.#unsent.size > 0
  }

  /** It never rejects: the change has been made, and a caller that tried again would grant twice. `send` tries again. */
  async record(change: NewChange): Promise<void> {
    const text = JSON.stringify({ ...change, key: keyToKeep(change) })
    const entry = { id: platform.randomUUID(), text, lifeMs: KEPT_MS }
    if (!this.#store.shared) return void this.#table.write('caller', [entry])
    this.#unsent.set(entry, this.#store.now())
    for (const oldest of this.#unsent.keys()) {
      if (this.#unsent.size <= MAX_CHANGES) break
      this.#unsent.delete(oldest)
    }
    await this.send('caller').catch(() => {})
  }

  /** Changes that are made during a write share the next one. On Workers no request may wait for another's. */
  async send(urgency: Urgency): Promise<void> {
    if (!this.hasUnsent) return
    const earlier = platform.endsWithRequest ? undefined : this.#sending
    const sending = Promise.allSettled([earlier]).then(([before]) => {
      if (before.status === 'rejected') throw before.reason
      return this.#write(urgency)
    })
    this.#sending = sending
    try {
      await sending
    } finally {
      if (this.#sending === sending) this.#sending = undefined
    }
  }

  /** The latest first. */
  async list(count: number): Promise<Change[]> {
    const { entries } = await this.#table.read('caller')
    const changes = parseEntries(entries, this, `a change of limiter "${this.#limiterName}"`, toChange)
    return changes
      .reverse()
      .sort((one, other) => other.at.getTime() - one.at.getTime())
      .slice(0, count)
  }

  async #write(urgency: Urgency): Promise<void> {
    try {
      for (const batch of inBatches([...this.#unsent])) {
        const entries = batch.map(([entry, time]) => (this.#isLate ? { ...entry, writtenAt: Math.floor(time) } : entry))
        await this.#table.write(urgency, entries)
        for (const [entry] of batch) this.#unsent.delete(entry)
      }
      this.#isLate = false
    } catch (error) {
      this.#isLate = true
      throw error
    }
  }
}

function keyToKeep({ action, key }: NewChange): string | undefined {
  if (key === undefined) return undefined
  return STORE_THE_KEY.includes(action) ? shortened(key, LONGEST_KEY) : storedKey(key)
}
