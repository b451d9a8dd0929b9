import { LRUCache } from 'lru-cache'
import type { Awaitable } from '../awaitable.js'
import type { NewEntry, Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { idOf, inBatches, parseEntries, shortened } from './entries.js'
import { LONGEST_KEY } from './override.js'

export interface BlockedKey {
  readonly key: string
  /** What is left of its block. */
  readonly blockedMs: number
}

const MAX_KEYS = 10_000
/** Two calls see one block end at times this close. */
const SAME_END_MS = 1000

/** A list of the keys that were seen to be blocked. A store cannot list them itself, since it keeps keys as hashes. */
export class BlockedKeys {
  readonly #store: AdminStore
  readonly #table: AdminTable
  readonly #limiterName: string
  readonly #blockedMs: (key: string) => Awaitable<number>
  /** When each key's block ends. A blocked client that keeps calling is written once. */
  readonly #seen = new LRUCache<string, number>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
    dispose: (_end, key) => this.#unsent.delete(key),
  })
  readonly #unsent = new Set<string>()

  /** `blockedMs` asks the store about a key's block itself. */
  constructor(store: AdminStore, limiterName: string, blockedMs: (key: string) => Awaitable<number>) {
    this.#store = store
    this.#table = store.table({ kind: 'blocked', limiterName, maxEntries: MAX_KEYS, whenFull: 'evict' })
    this.#limiterName = limiterName
    this.#blockedMs = blockedMs
  }

  add(fullKey: string, blockedMs: number): void {
    const key = shortened(fullKey, LONGEST_KEY)
    const now = this.#store.now()
    const seenEnd = this.#seen.peek(key) ?? now
    if (seenEnd > now && Math.abs(now + blockedMs - seenEnd) < SAME_END_MS) return
    this.#seen.set(key, now + blockedMs)
    this.#unsent.add(key)
  }

  async remove(fullKey: string): Promise<void> {
    const key = shortened(fullKey, LONGEST_KEY)
    this.#seen.delete(key)
    // `list` checks any other key. Its entry stays for the processes that would take a new block for the one they saw.
    if (key.length === LONGEST_KEY) await this.#table.remove(idOf(key))
  }

  async send(urgency: Urgency): Promise<void> {
    for (const keys of inBatches([...this.#unsent])) {
      const now = this.#store.now()
      const ends = keys.map((key) => this.#seen.peek(key) ?? now)
      const entries = keys.map(
        (key, index): NewEntry => ({ id: idOf(key), text: JSON.stringify(key), lifeMs: Math.ceil(ends[index] - now) }),
      )
      await this.#table.write(
        urgency,
        entries.filter(({ lifeMs }) => lifeMs > 0),
      )
      for (const [index, key] of keys.entries()) if (this.#seen.peek(key) === ends[index]) this.#unsent.delete(key)
    }
  }

  /** The latest first. Each is checked, since a limiter without `admin` may have lifted or lengthened its block. */
  async list(): Promise<BlockedKey[]> {
    const { entries } = await this.#table.read('caller')
    const what = `a blocked key of limiter "${this.#limiterName}"`
    const listed = parseEntries(entries, this, what, (key: string, entry) => ({ ...entry, key: key.toString() }))
    const blocked: BlockedKey[] = []
    for (const batch of inBatches(listed.reverse().sort((one, other) => other.writtenAt - one.writtenAt))) {
      const checks = batch.map(async ({ key, expiresAt }) => ({
        key,
        // The store does not know a key by its shortened name.
        blockedMs: key.length < LONGEST_KEY ? await this.#blockedMs(key) : Math.ceil(expiresAt - this.#store.now()),
      }))
      blocked.push(...(await Promise.all(checks)))
    }
    return blocked.filter(({ blockedMs }) => blockedMs > 0)
  }
}
