import {
  AdminStore,
  type AdminTable,
  type Entry,
  type NewEntry,
  type TableContents,
  type TableTerms,
  type Urgency,
} from '../admin-store.js'
import type { Clock } from '../clock.js'

export function memoryAdminStore(clock: Clock): AdminStore {
  const tables = new Map<string, AdminTable>()
  return new AdminStore({
    shared: false,
    now: clock,
    table(terms) {
      const name = `${terms.kind} ${terms.limiterName}`
      const table = tables.get(name) ?? new MemoryTable(terms, clock)
      tables.set(name, table)
      return table
    },
  })
}

class MemoryTable implements AdminTable {
  readonly #terms: TableTerms
  readonly #clock: Clock
  /** In the order of their writing. */
  readonly #entries = new Map<string, Entry>()
  #changes = 0

  constructor(terms: TableTerms, clock: Clock) {
    this.#terms = terms
    this.#clock = clock
  }

  read(_urgency: Urgency, knownVersion?: string): TableContents {
    const version = String(this.#changes)
    return { version, entries: version === knownVersion ? undefined : [...this.#unexpired().values()] }
  }

  write(_urgency: Urgency, written: readonly NewEntry[]): boolean {
    const { maxEntries, whenFull } = this.#terms
    const entries = this.#entries.size + written.length > maxEntries ? this.#unexpired() : this.#entries
    const size = entries.size + written.filter(({ id }) => !entries.has(id)).length
    if (size > maxEntries && whenFull === 'refuse') return false
    const now = this.#clock()
    for (const { id, text, lifeMs } of written) {
      entries.delete(id)
      entries.set(id, { id, text, writtenAt: now, expiresAt: now + lifeMs })
    }
    for (const id of entries.keys()) {
      if (entries.size <= maxEntries) break
      entries.delete(id)
    }
    this.#changes++
    return true
  }

  remove(id: string): boolean {
    const expiresAt = this.#entries.get(id)?.expiresAt ?? Number.NEGATIVE_INFINITY
    if (this.#entries.delete(id)) this.#changes++
    return expiresAt > this.#clock()
  }

  #unexpired(): Map<string, Entry> {
    const now = this.#clock()
    for (const { id, expiresAt } of this.#entries.values()) if (expiresAt <= now) this.#entries.delete(id)
    return this.#entries
  }
}
