import type { ChangeResult, Entry, TableChange, TableContents, TableRead, TableTerms } from '../admin-backend.js'
import { AdminHost } from '../admin-host.js'
import type { Clock } from '../clock.js'

export function memoryAdminStore(clock: Clock): AdminHost {
  const tables = new Map<string, MemoryTable>()
  function tableOf({ kind, limiterName }: TableTerms): MemoryTable {
    const name = `${kind} ${limiterName}`
    const table = tables.get(name) ?? new MemoryTable()
    tables.set(name, table)
    return table
  }
  return new AdminHost({
    shared: false,
    now: clock,
    isDown: () => false,
    read: (_urgency, reads) => reads.map((read) => tableOf(read.terms).read(read, clock())),
    change: (_urgency, changes) => changes.map((change) => tableOf(change.terms).change(change, clock())),
  })
}

/** It cannot be lost, so it has no history and keeps no entry that has ended. */
class MemoryTable {
  /** In the order of their writing. */
  readonly #entries = new Map<string, Entry>()
  #changes = 0

  read({ knownVersion }: TableRead, now: number): TableContents {
    const version = String(this.#changes)
    return { version, entries: version === knownVersion ? undefined : [...this.#unexpired(now).values()] }
  }

  change({ terms: { maxEntries, whenFull }, entries: written, ifVersion }: TableChange, now: number): ChangeResult {
    const entries = this.#entries.size + written.length > maxEntries ? this.#unexpired(now) : this.#entries
    const replaced = written.filter(({ id }) => (entries.get(id)?.expiresAt ?? now) > now).length
    const result = (outcome: ChangeResult['outcome']): ChangeResult => ({
      outcome,
      replaced,
      time: now,
      version: String(this.#changes),
      history: undefined,
    })
    if (ifVersion !== undefined && ifVersion !== String(this.#changes)) return result('outdated')
    const size = entries.size - replaced + written.filter(({ lifeMs }) => lifeMs > 0).length
    if (size > maxEntries && whenFull === 'refuse') return result('full')
    for (const { id, text, lifeMs, writtenAt = now } of written) {
      entries.delete(id)
      if (lifeMs > 0) entries.set(id, { id, text, writtenAt, expiresAt: writtenAt + lifeMs })
    }
    for (const id of entries.keys()) {
      if (entries.size <= maxEntries) break
      entries.delete(id)
    }
    this.#changes++
    return result('done')
  }

  #unexpired(now: number): Map<string, Entry> {
    for (const { id, expiresAt } of this.#entries.values()) if (expiresAt <= now) this.#entries.delete(id)
    return this.#entries
  }
}
