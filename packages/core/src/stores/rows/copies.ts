import { LRUCache } from 'lru-cache'
import type { ChangedRow, StoredRow } from './row-database.js'
import { LONG_ROW_BYTES } from './waiting-room.js'

/** About 25,000 short rows. */
const MAX_BYTES = 8_000_000
const OVERHEAD_BYTES = 200

interface Copy {
  readonly row: StoredRow
  readonly expiresAt: number
  /** False while another process seems to write the row too. A write from an old copy wastes a round trip. */
  isTrusted: boolean
}

/** The rows as this process last wrote them, so that it can write them again without reading them. */
export class Copies {
  readonly #copies = new LRUCache<string, Copy>({
    maxSize: MAX_BYTES,
    maxEntrySize: LONG_ROW_BYTES,
    sizeCalculation: ({ row }, key) => OVERHEAD_BYTES + key.length + row.bytes,
  })

  /** Undefined unless each of the rows is probably still as it was left. */
  trusted(keys: readonly string[], now: number): StoredRow[] | undefined {
    const rows: StoredRow[] = []
    for (const key of keys) {
      const copy = this.#copies.peek(key)
      if (!copy?.isTrusted || copy.expiresAt <= now) return undefined
      rows.push(copy.row)
    }
    return rows
  }

  /** Hears of rows that were read. */
  compare(rows: readonly StoredRow[]): void {
    for (const { key, revision, records } of rows) {
      const copy = this.#copies.peek(key)
      if (copy) copy.isTrusted = copy.row.revision === revision && copy.row.records === records
    }
  }

  keep(changed: readonly ChangedRow[], written: readonly StoredRow[]): void {
    const byKey = new Map(written.map((row) => [row.key, row]))
    for (const { key, expiresAt, was } of changed) {
      const row = byKey.get(key)
      const isTrusted = was === undefined || this.#copies.peek(key)?.isTrusted !== false
      if (row) this.#copies.set(key, { row, expiresAt, isTrusted })
      else this.distrust([key])
    }
  }

  distrust(keys: readonly string[]): void {
    for (const key of keys) {
      const copy = this.#copies.peek(key)
      if (copy) copy.isTrusted = false
    }
  }
}
