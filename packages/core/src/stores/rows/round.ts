import { type Awaitable, andThen } from '../../awaitable.js'
import { CallError } from '../outage/amends.js'
import type { Request } from './call.js'
import type { Copies } from './copies.js'
import type { Batch } from './queue.js'
import { damaged, Row, rowFrom } from './row.js'
import type { ChangedRow, Failure, RowConnection, RowDatabase, StoredRow } from './row-database.js'
import { LONG_ROW_BYTES, type Sighting, type Turn } from './waiting-room.js'

const READS_PER_TURN = 3
/** More than any row holds. */
const ANY_LENGTH = 2 ** 30

/** How long the call's caller still waits. Undefined once the call has been rejected. */
type LeftMs = (request: Request) => number | undefined

/** What the calls made of their rows, at the database's time `now`. */
interface Changes {
  readonly rows: readonly ChangedRow[]
  readonly now: number
  readonly deadline: number
}

/**
 * One try at a batch: it reads the rows, runs the calls on them here, and writes back the rows that changed. Without
 * locks that is two round trips, or one from this process's copies, and a row that another process wrote in between is lost, with the calls on it.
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
  /** Whether it worked on copies. A row that it lost had then only been written elsewhere since. */
  usedCopies = false
  /** What became of its write, if it made one. */
  outcome: 'written' | 'lost' | undefined
  readonly #keys: readonly string[]
  readonly #turn: Turn | undefined
  readonly #database: RowDatabase
  readonly #copies: Copies | undefined
  readonly #leftMs: LeftMs
  /** Whether what makes the changes last has been sent. */
  #committing = false
  readonly #found = new Map<string, StoredRow>()
  readonly #rows = new Map<string, Row | CallError>()

  constructor(batch: Batch | Turn, database: RowDatabase, copies: Copies | undefined, leftMs: LeftMs) {
    this.requests = 'requests' in batch ? batch.requests : []
    this.#turn = 'requests' in batch ? undefined : batch
    this.#keys = batch.keys
    this.#database = database
    this.#copies = copies
    this.#leftMs = leftMs
  }

  /** It never rejects, but sets `failure` and `error`. */
  async run(): Promise<void> {
    const database = this.#database
    try {
      if (database.transact && (this.#turn || this.requests.some(({ locks }) => locks))) {
        await database.transact((connection) => this.#changeAllOrNone(connection), this.#turn)
      } else
        await database.connect((connection) => this.#changeFromCopies(connection) ?? this.#change(connection, false))
    } catch (error) {
      const failure = database.failureOf(error)
      // A server hangs up on a transaction that a stall left idle, and writing to the socket may fail before it is read why.
      this.failure = failure === 'unknown' && this.results.size > 0 && !this.#committing ? 'passing' : failure
      this.error = error
      this.#copies?.distrust(this.#keys)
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

  #changeAllOrNone(connection: RowConnection): Awaitable<boolean> {
    // Another process may have made a row that was missing, or `onStoreError` decided a call. The others are then tried again.
    return andThen(this.#change(connection, true), (whole) => {
      this.#committing = whole && [...this.results.keys()].every((request) => this.#leftMs(request) !== undefined)
      if (!this.#committing) {
        this.results.clear()
        this.#copies?.distrust(this.#keys)
      }
      return this.#committing
    })
  }

  /** Resolves to whether every changed row was written. */
  #change(connection: RowConnection, locked: boolean): Awaitable<boolean> {
    this.#reset(false)
    return andThen(this.#read(connection, 1), (now) => this.#write(connection, this.#decide(now, locked)))
  }

  /** Returns undefined if the rows must be read. Only a write shows that a copy is current, so no call is denied by one. */
  #changeFromCopies(connection: RowConnection): Awaitable<boolean> | undefined {
    // If its reply were lost, a call that must not run twice could not tell a copy that was old from its own write.
    if (this.#copies === undefined || this.requests.some(({ call }) => call.sequel?.mayHaveRun)) return undefined
    const now = this.#database.likelyNow?.() as number
    const rows = this.#copies.trusted(this.#keys, now)
    if (rows === undefined) return undefined
    this.#reset(true)
    this.#setFound(rows)
    const changes = this.#decide(now, false)
    return changes.rows.length === rows.length ? this.#write(connection, changes) : undefined
  }

  /** The database may run the work twice. */
  #reset(usesCopies: boolean): void {
    clear(this.results)
    clear(this.unreadable)
    this.usedCopies = usesCopies
    this.#committing = false
  }

  /** Resolves to the database's time. */
  #read(connection: RowConnection, reads: number): Awaitable<number> {
    const { long = false, contended = [] } = this.#turn ?? {}
    return andThen(connection.read(this.#keys, long ? ANY_LENGTH : LONG_ROW_BYTES), ({ now, rows }) => {
      this.#setFound(rows)
      this.#copies?.compare(rows)
      // A process that has not queued may have slipped in. Reading again is cheaper than queueing again.
      const hasAll = contended.every((key) => this.#found.get(key)?.records !== undefined)
      return hasAll || long || reads === READS_PER_TURN ? now : this.#read(connection, reads + 1)
    })
  }

  #setFound(rows: readonly StoredRow[]): void {
    clear(this.#found)
    for (const row of rows) this.#found.set(row.key, row)
  }

  /** Runs the calls on the rows that were found. */
  #decide(now: number, locked: boolean): Changes {
    const start = performance.now()
    clear(this.#rows)
    for (const key of this.#keys) {
      const found = this.#found.get(key)
      if (found?.records !== undefined) this.#rows.set(key, rowFrom(found))
      // A turn sees which rows there were before it waited, so one that is missing may be there by now.
      else if (!found && !(locked && this.#turn)) this.#rows.set(key, new Row(key))
    }
    if (this.#turn) this.requests = this.#turn.takeRequests()
    const { timeout, timeOn } = this.#database
    let leftMs = timeout
    let time = now
    let hasTestClock = false
    for (const request of this.requests) {
      const waitsMs = this.#leftMs(request)
      if (waitsMs === undefined) continue
      leftMs = Math.min(leftMs, waitsMs)
      const { keys, now: testTime } = request.call
      hasTestClock = testTime !== undefined
      time = timeOn?.(keys[0], this.#found.get(keys[0]), testTime ?? now) ?? testTime ?? now
      this.#apply(request, time)
    }

    const rows: ChangedRow[] = []
    for (const [key, row] of this.#rows) {
      if (row instanceof CallError || !row.changed) continue
      const { records, lifeMs } = row.contents(time, hasTestClock)
      // It outlasts every write that could still be based on what it replaces.
      const expiresAt = now + timeout + lifeMs
      rows.push({ key, revision: row.revision + 1, records, expiresAt, time, was: this.#found.get(key) })
    }
    this.busyMs = performance.now() - start
    // Past the deadline, `onStoreError` has decided the calls. Locked rows have none, since they go all or none.
    // A call that is awaited with no time left is at the back of a burst, and waits while the burst is being answered.
    const deadline = locked ? Number.POSITIVE_INFINITY : now + (leftMs > 0 ? leftMs : timeout / 4)
    return { rows, now, deadline }
  }

  #write(connection: RowConnection, { rows, now, deadline }: Changes): Awaitable<boolean> {
    if (rows.length === 0) return true
    this.#committing = Number.isFinite(deadline)
    const onLateWrite = (): void => {
      for (const [{ call }, result] of this.results) call.sequel?.ranLate?.(result)
    }
    const terms = { deadline, assumedNow: this.usedCopies ? now : undefined, onLateWrite }
    return andThen(connection.write(rows, terms), (written) => {
      this.#copies?.keep(rows, written)
      this.outcome = written.length === rows.length ? 'written' : 'lost'
      if (this.outcome === 'written') return true
      const lost = new Set(rows.map(({ key }) => key))
      for (const { key } of written) lost.delete(key)
      for (const request of this.results.keys()) if (lost.has(request.call.keys[0])) this.results.delete(request)
      return false
    })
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

/** `Map#clear` makes a new table even for a map that is empty, as these nearly always are. */
function clear(map: Map<unknown, unknown>): void {
  if (map.size > 0) map.clear()
}
