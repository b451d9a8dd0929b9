import { storedRow } from '@spillway/core/internal/rows'
import {
  type ChangedRow,
  type RowConnection,
  type RowDatabase,
  ServerClock,
} from '@spillway/core/internal/shared-store'
import { type Database, MAX_CONNECTIONS } from './database.js'
import { failureOf, unlessTableIsMissing } from './errors.js'
import { Prepared } from './prepared.js'
import type { Session } from './session.js'
import { type FoundRow, SWEEP_ROWS, statementsFor } from './sql.js'

/** How long past the timeout a transaction that waits is given. It ends before the `Database` gives up on the connection. */
const WAIT_PATIENCE_MS = 3000
const MINUTE_MS = 60_000
/** How far the time that a write assumed may lag, beyond what the round trips explain. */
const CLOCK_SLACK_MS = 100

/** How the core's row store reads and writes its rows in PostgreSQL. */
export function postgresRows(database: Database): RowDatabase {
  const { timeout, isFirstConnecting, timeoutError } = database
  const sql = statementsFor(database.table)
  const clock = new ServerClock()
  const prepared = new Prepared()
  // The shortest of the latest three counts. A reply that was heard late sets the clock back by its delay, so it must not
  // also excuse that lag: every write from a copy would be dated too early, and none would read the time again.
  let roundTripsMs = [0, 0, 0]

  const connection = (session: Session, read: string, ...values: unknown[]): RowConnection => ({
    async read(keys, maxBytes) {
      const sentAt = performance.now()
      const found = await session.query<FoundRow>(read, [keys, maxBytes, ...values])
      const rows = (found[0].key === null ? [] : found).map(({ key, format, revision, records, bytes, holder }) => ({
        key: key as string,
        format: Number(format),
        revision: Number(revision),
        records: records ?? undefined,
        bytes: Number(bytes),
        holder: holder ?? undefined,
      }))
      const now = Math.max(...found.map(({ now }) => Number(now)))
      clock.note(now, sentAt)
      prepared.noteProcess(session.client, Number(found[0].pid))
      if (read === sql.read) roundTripsMs = [...roundTripsMs.slice(1), performance.now() - sentAt]
      return { now, rows }
    },
    async write(rows, { deadline, assumedNow }) {
      const latest = Math.min(deadline, (assumedNow ?? deadline) + CLOCK_SLACK_MS + 2 * Math.min(...roundTripsMs))
      const times = [(assumedNow ?? 0) / 1000, latest / 1000]
      if (rows.length === 1) {
        const [{ key, revision, records, expiresAt, was }] = rows
        const values = [key, revision, records, expiryOf(expiresAt), ...times]
        const { rowCount } = await (assumedNow === undefined
          ? session.send(was ? sql.updateOne : sql.insertOne, values)
          : session.send(sql.updateCopy, values, prepared))
        return rowCount ? rows.map(storedRow) : []
      }
      const unwritten = await session.query<{ key: string }>(sql.write, [`[${rows.map(jsonOf)}]`, ...times])
      const lost = new Set(unwritten.map(({ key }) => key))
      return rows.filter(({ key }) => !lost.has(key)).map(storedRow)
    },
  })

  return {
    name: 'PostgreSQL',
    timeout,
    maxBatches: MAX_CONNECTIONS,
    connect: (work) => database.run(async (session) => work(connection(session, sql.read)), sql.schema),
    transact: (work, wait) =>
      database.run(async (session) => {
        const patience = timeout + WAIT_PATIENCE_MS
        if (wait?.unseen.length) await session.query(sql.make, [wait.unseen])
        await session.begin(wait && patience, wait?.long ? patience : undefined)
        await ((await work(connection(session, sql.lock, wait?.line))) ? session.commit() : session.rollBack())
      }, sql.schema),
    likelyNow: () => clock.earliest() - 1,
    async sweep() {
      const removed = await database.run(({ query }) => query<{ count: string }>(sql.sweep)).catch(unlessTableIsMissing)
      return Number(removed?.[0].count) === SWEEP_ROWS
    },
    failureOf,
    timeoutError,
    isFirstConnecting,
    isWaking: database.waking.isUnderWay,
  }
}

/** In seconds. A row ends on a whole minute, so most writes leave the index alone. */
function expiryOf(expiresAt: number): number {
  return (Math.ceil(expiresAt / MINUTE_MS) + 1) * 60
}

function jsonOf({ key, revision, records, expiresAt, was }: ChangedRow): string {
  return `{"key":${JSON.stringify(key)},"revision":${revision},"records":${records},"expires":${expiryOf(expiresAt)}${was ? '' : ',"new":true'}}`
}
