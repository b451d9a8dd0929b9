import { CallError } from '../outage/amends.js'
import type { Request } from './call.js'
import type { Batch } from './queue.js'
import { damaged, Row, rowFrom } from './row.js'
import type { ChangedRow, Failure, RowConnection, RowDatabase, StoredRow } from './row-database.js'
import { LONG_ROW_BYTES, type Sighting, type Turn } from './waiting-room.js'

const READS_PER_TURN = 3
/** More than any row holds. */
const ANY_LENGTH = 2 ** 30

/** How long the call's caller still waits. Undefined once the call has been rejected. */
type LeftMs = (request: Request) => number | undefined

/**
 * One try at a batch: it reads the rows, runs the calls on them here, and writes back the rows that changed. Without
 * locks that is two round trips, and a row that another process wrote in between is lost, with the calls on it.
 * A call is left out if one of its rows is held or too long.
 */
export class Round {
  /** The calls that it tried. A turn has none until it has its rows. */
  requests: readonly Request[]
  /** The calls that took effect, unless it failed. */
  readonly results: Map<Request, unknown> = new Map()
  /** The calls whose rows this release cannot read. */
  readonly unreadable: Map<Request, CallError> = new Map()
  failure: Failure | undefined
  error: unknown
  /** How long it kept the event loop busy. */
  busyMs = 0
  readonly #keys: readonly string[]
  readonly #turn: Turn | undefined
  readonly #database: RowDatabase
  readonly #leftMs: LeftMs
  /** Whether what makes the changes last has been sent. */
  #committing = false
  readonly #found = new Map<string, StoredRow>()
  readonly #rows = new Map<string, Row | CallError>()

  constructor(batch: Batch | Turn, database: RowDatabase, leftMs: LeftMs) {
    this.requests = 'requests' in batch ? batch.requests : []
    this.#turn = 'requests' in batch ? undefined : batch
    this.#keys = batch.keys
    this.#database = database
    this.#leftMs = leftMs
  }

  /** It never rejects, but sets `failure` and `error`. */
  async run(): Promise<void> {
    const database = this.#database
    try {
      if (database.transact && (this.#turn || this.requests.some(({ locks }) => locks))) {
        await database.transact((connection) => this.#changeAllOrNone(connection), this.#turn)
      } else await database.connect((connection) => this.#change(connection, false))
    } catch (error) {
      const failure = database.failureOf(error)
      // A server hangs up on a transaction that a stall left idle, and writing to the socket may fail before it is read why.
      this.failure = failure === 'unknown' && this.results.size > 0 && !this.#committing ? 'passing' : failure
      this.error = error
    }
  }

  /** What became of one of its rows, unless it failed. */
  sightingOf(key: string): Sighting {
    const { revision, holder, bytes = 0 } = this.#found.get(key) ?? {}
    const row = this.#rows.get(key)
    const written = row instanceof Row && row.changed
    return { outcome: row === undefined ? 'missed' : written ? 'written' : 'read', revision, holder, bytes }
  }

  /** Tells the call's sequel what became of it, if the round failed. */
  reportFailure(request: Request): void {
    const { sequel, keys } = request.call
    if (!this.#committing || !this.results.has(request) || this.failure !== 'unknown') sequel?.neverRan?.()
    else sequel?.mayHaveRun?.((this.#rows.get(keys[0]) as Row).revision)
  }

  async #changeAllOrNone(connection: RowConnection): Promise<boolean> {
    // Another process may have made a row that was missing, or `onStoreError` decided a call. The others are then tried again.
    const whole = await this.#change(connection, true)
    this.#committing = whole && [...this.results.keys()].every((request) => this.#leftMs(request) !== undefined)
    if (!this.#committing) this.results.clear()
    return this.#committing
  }

  /** Resolves to whether every changed row was written. */
  async #change(connection: RowConnection, locked: boolean): Promise<boolean> {
    // The database may run it twice.
    this.results.clear()
    this.#committing = false
    const now = await this.#read(connection)
    const start = performance.now()
    this.#rows.clear()
    for (const key of this.#keys) {
      const found = this.#found.get(key)
      if (found?.records !== undefined) this.#rows.set(key, rowFrom(found))
      // A turn sees which rows there were before it waited, so one that is missing may be there by now.
      else if (!found && !(locked && this.#turn)) this.#rows.set(key, new Row(key))
    }
    if (this.#turn) this.requests = this.#turn.takeRequests()
    const { timeout } = this.#database
    let leftMs = timeout
    let testTime: number | undefined
    for (const request of this.requests) {
      const waitsMs = this.#leftMs(request)
      if (waitsMs === undefined) continue
      leftMs = Math.min(leftMs, waitsMs)
      testTime = request.call.now
      this.#apply(request, testTime ?? now)
    }

    const changed: ChangedRow[] = []
    for (const [key, row] of this.#rows) {
      if (row instanceof CallError || !row.changed) continue
      const { records, lifeMs } = row.contents(testTime ?? now, testTime !== undefined)
      // It outlasts every write that could still be based on what it replaces.
      const expiresAt = now + timeout + lifeMs
      changed.push({ key, revision: row.revision + 1, records, expiresAt, isNew: !this.#found.has(key) })
    }
    this.busyMs = performance.now() - start
    if (changed.length === 0) return true
    // Past the deadline, `onStoreError` has decided the calls. Locked rows have none, since they go all or none.
    // A call that is awaited with no time left is at the back of a burst, and waits while the burst is being answered.
    const deadline = locked ? Number.POSITIVE_INFINITY : now + (leftMs > 0 ? leftMs : timeout / 4)
    this.#committing = !locked
    const lost = new Set(await connection.write(changed, deadline))
    if (lost.size === 0) return true
    for (const request of this.results.keys()) if (lost.has(request.call.keys[0])) this.results.delete(request)
    return false
  }

  /** Resolves to the database's time. */
  async #read(connection: RowConnection): Promise<number> {
    const { long = false, contended = [] } = this.#turn ?? {}
    for (let reads = 1; ; reads++) {
      const { now, rows } = await connection.read(this.#keys, long ? ANY_LENGTH : LONG_ROW_BYTES)
      this.#found.clear()
      for (const row of rows) this.#found.set(row.key, row)
      // A process that has not queued may have slipped in. Reading again is cheaper than queueing again.
      const hasAll = contended.every((key) => this.#found.get(key)?.records !== undefined)
      if (hasAll || long || reads === READS_PER_TURN) return now
    }
  }

  #apply(request: Request, now: number): void {
    const { call } = request
    const own = call.keys.map((key) => this.#rows.get(key))
    if (own.includes(undefined)) return
    try {
      for (const row of own) if (row instanceof CallError) throw row
      this.results.set(request, call.apply(own as Row[], now))
    } catch (error) {
      // A record's detail is first read here. One bad row must not fail the batch.
      this.unreadable.set(request, error instanceof CallError ? error : damaged(call.keys.join('" or "'), error))
    }
  }
}
