import { FORMAT, storedRow } from '@spillway/core/internal/rows'
import type { RowConnection, RowDatabase, StoredRow } from '@spillway/core/internal/shared-store'
import { Checkpoints } from './checkpoints.js'
import { type Connection, isBusy, isTableMissing } from './connection.js'
import { pause } from './retry.js'

const MINUTE_MS = 60_000
const SPARE_LIVES = 3
const MOST_SPARE_MS = 86_400_000
/** How many expired rows one statement removes. */
const SWEEP_ROWS = 1000
const PAGE_BYTES = 4096

interface FoundRow extends StoredRow {
  readonly expiresAt: number
}

/** How the core's row store reads and writes its rows in SQLite. Every batch locks the file, so none loses a race. */
export function sqliteRows(connection: Connection, name: string): RowDatabase {
  const table = `"${name}"`
  const schema = `CREATE TABLE ${table} (
      key TEXT PRIMARY KEY,
      format INTEGER NOT NULL,
      revision INTEGER NOT NULL,
      records TEXT NOT NULL,
      expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX "${name}_expires_at" ON ${table} (expires_at)`
  // Drivers take long over each column, so the numbers share one.
  const read = `SELECT json_array(format, revision, length(records), expires_at) AS numbers,
    CASE WHEN length(records) <= ? THEN records END AS records FROM ${table} WHERE key = ?`
  const insert = `INSERT INTO ${table} (revision, records, expires_at, key, format) VALUES (?, ?, ?, ?, ${FORMAT})`
  const move = `UPDATE ${table} SET revision = ?, records = ?, expires_at = ? WHERE key = ?`
  const make = `INSERT OR IGNORE INTO ${table} VALUES (?, ${FORMAT}, abs(random() >> 17), '[]', 0)`
  const update = `UPDATE ${table} SET revision = ?, records = ? WHERE key = ?`
  const sweep = `DELETE FROM ${table} WHERE key IN (SELECT key FROM ${table} WHERE expires_at < ? LIMIT ${SWEEP_ROWS})`

  const checkpoints = new Checkpoints(connection)
  let now = 0
  const rows: RowConnection = {
    read(keys, maxBytes) {
      const found: FoundRow[] = []
      for (const key of keys) {
        const [row] = connection.all<{ numbers: string; records: string | null }>(read, maxBytes, key)
        if (row === undefined) continue
        const [format, revision, bytes, expiresAt]: number[] = JSON.parse(row.numbers)
        found.push({ key, format, revision, records: row.records ?? undefined, bytes, expiresAt })
      }
      return { now, rows: found }
    },
    write(changed) {
      for (const { key, revision, records, expiresAt, was } of changed) {
        const stored = (was as FoundRow | undefined)?.expiresAt ?? 0
        const leastMs = expiresAt + MINUTE_MS
        // Moving a row's end doubles the cost of a write. So an end that keeps moving is put well ahead.
        const spareMs = Math.min(SPARE_LIVES * (leastMs - now), MOST_SPARE_MS)
        const keepsEnd = stored >= expiresAt + MINUTE_MS / 2 && stored <= leastMs + spareMs
        const end = Math.ceil(leastMs + (stored > now ? spareMs : 0))
        if (keepsEnd) connection.run(update, revision, records, key)
        else connection.run(was ? move : insert, revision, records, end, key)
        // A new end also changes the index, in two places.
        checkpoints.noteWritten((keepsEnd ? 1 : 3) + Math.floor(records.length / PAGE_BYTES))
      }
      return changed.map(storedRow)
    },
  }

  async function transact(work: (rows: RowConnection) => unknown, unseen: readonly string[] = []): Promise<void> {
    try {
      connection.write(() => {
        now = connection.now()
        for (const key of unseen) connection.run(make, key)
        return work(rows)
      }, schema)
      checkpoints.makeIfDue()
    } catch (error) {
      // The row store tries again, together with the calls that have come meanwhile.
      if (isBusy(error)) await pause(false)
      throw error
    }
  }

  return {
    name: 'SQLite',
    timeout: connection.timeout,
    maxBatches: 1,
    connect: transact,
    transact: (work, wait) => transact(work, wait?.unseen),
    async sweep() {
      try {
        const removed = connection.write(() => {
          connection.run(sweep, connection.now())
          return Number(connection.all<{ count: number }>('SELECT changes() AS count')[0].count)
        })
        // Rows that expire together are seldom on the same page.
        checkpoints.noteWritten(removed)
        checkpoints.makeIfDue()
        return removed >= SWEEP_ROWS
      } catch (error) {
        if (isTableMissing(error)) return false
        if (isBusy(error)) return true
        throw error
      }
    },
    failureOf: (error) => (isBusy(error) ? 'passing' : 'refused'),
    timeoutError: connection.timeoutError,
    isFirstConnecting: () => false,
  }
}
