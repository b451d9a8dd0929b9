import { CallError, type Request } from './call.js'
import { blamesRow, hasCode, WORTH_RETRYING, wasRefused } from './errors.js'
import type { Batch } from './queue.js'
import { Row } from './row.js'
import { damaged, rowsOf, toWrite } from './row-transfer.js'
import type { Query, Session } from './session.js'
import type { FoundRow, Statements } from './sql.js'
import { LONG_ROW_BYTES, type Sighting, type Turn } from './waiting-room.js'

/** How long past the timeout a turn is waited for. It ends before the `Database` gives up on the connection. */
const TURN_PATIENCE_MS = 3000
const TRIES_PER_TURN = 3
/** More than any text in PostgreSQL. */
const ANY_LENGTH = 2 ** 30

/** How long each call's caller still waits. */
export interface Deadlines {
  readonly timeout: number
  /** Undefined once the call has been rejected. */
  leftMs(request: Request): number | undefined
}

/**
 * One try at a batch: it reads the rows, runs the calls on them here, and writes back the rows that changed. Without
 * locks that is two statements, and a row that another process wrote in between is lost, with the calls on it.
 * A call is left out if one of its rows is held or too long.
 */
export class Round {
  /** The calls that it tried. A turn has none until it has its rows. */
  requests: readonly Request[] = []
  /** The calls that took effect. Read it only once `run` has resolved. */
  readonly results: Map<Request, unknown> = new Map()
  /** The calls whose rows this release cannot read. */
  readonly unreadable: Map<Request, CallError> = new Map()
  /** How long it kept the event loop busy. */
  busyMs = 0
  readonly #batch: Batch | Turn
  readonly #sql: Statements
  readonly #deadlines: Deadlines
  /** Whether the statement that makes the changes last has been sent. */
  #committing = false
  readonly #found = new Map<string | null, FoundRow>()
  #rows = new Map<string, Row | CallError>()

  constructor(batch: Batch | Turn, sql: Statements, deadlines: Deadlines) {
    this.#batch = batch
    this.#sql = sql
    this.#deadlines = deadlines
  }

  async run(session: Session): Promise<void> {
    // It runs twice if the table was missing.
    this.results.clear()
    this.#found.clear()
    this.#committing = false
    const batch = this.#batch
    if ('requests' in batch && !batch.requests.some(({ locks }) => locks)) {
      await this.#change(session.query, await session.query(this.#sql.read, [batch.keys]), false)
      return
    }
    const turn = 'requests' in batch ? undefined : batch
    const patience = this.#deadlines.timeout + TURN_PATIENCE_MS
    const limits = turn && { lockMs: patience, idleMs: turn.long ? patience : undefined }
    if (turn && turn.unseen.length > 0) await session.query(this.#sql.make, [turn.unseen])
    await session.transaction(async (query) => {
      const values = [batch.keys, turn?.line, turn?.long ? ANY_LENGTH : LONG_ROW_BYTES]
      let found = await query<FoundRow>(this.#sql.lock, values)
      // A process that has not queued may have slipped in. Trying again is cheaper than queueing again.
      for (let tries = 1; tries < TRIES_PER_TURN && turn && !turn.long && lacksAny(found, turn.contended); tries++) {
        found = await query<FoundRow>(this.#sql.lock, values)
      }
      const whole = await this.#change(query, found, true)
      // Another process has made a row that was missing, or `onStoreError` has decided a call. The others are tried again.
      if (!whole || this.#someTimedOut()) {
        this.results.clear()
        await session.rollBack()
      } else this.#committing = true
    }, limits)
  }

  /** What became of one of the batch's rows, after `run` has resolved. */
  sightingOf(key: string): Sighting {
    const found = this.#found.get(key)
    const row = this.#rows.get(key)
    const written = row instanceof Row && row.changed
    return {
      outcome: row === undefined ? 'missed' : written ? 'written' : 'read',
      revision: found && Number(found.revision),
      holder: found?.holder ?? undefined,
      bytes: Number(found?.bytes ?? 0),
    }
  }

  /** Whether nothing took effect because of one of the rows, after `run` has rejected with `error`. */
  isRowToBlame(error: unknown): boolean {
    return blamesRow(error)
  }

  /** Whether nothing took effect and another try may well succeed, after `run` has rejected with `error`. */
  isWorthRetrying(error: unknown): boolean {
    // The server hangs up on a transaction that a stall left idle, and writing to the socket may fail before it is read why.
    const cutOff = this.results.size > 0 && !this.#committing && !wasRefused(error)
    return cutOff || hasCode(error, WORTH_RETRYING)
  }

  /** Tells the call's sequel what became of it, after `run` has rejected with `error`. */
  reportFailure(request: Request, error: unknown): void {
    const { sequel, keys } = request.call
    if (!this.#committing || !this.results.has(request) || wasRefused(error)) sequel?.neverRan?.()
    else sequel?.mayHaveRun?.((this.#rows.get(keys[0]) as Row).revision)
  }

  #someTimedOut(): boolean {
    for (const request of this.results.keys()) if (this.#deadlines.leftMs(request) === undefined) return true
    return false
  }

  /** Resolves to whether every changed row was written. */
  async #change(query: Query, found: readonly FoundRow[], locked: boolean): Promise<boolean> {
    const start = performance.now()
    const batch = this.#batch
    const now = Math.max(...found.map((row) => Number(row.now)))
    for (const row of found) this.#found.set(row.key, row)
    // A turn sees which rows there were before it waited, so one that is missing may be there by now.
    this.#rows = rowsOf(batch.keys, this.#found, !('requests' in batch))
    this.requests = 'requests' in batch ? batch.requests : batch.takeRequests()
    const { timeout } = this.#deadlines
    let leftMs = timeout
    let testTime: number | undefined
    for (const request of this.requests) {
      const waitsMs = this.#deadlines.leftMs(request)
      if (waitsMs === undefined) continue
      leftMs = Math.min(leftMs, waitsMs)
      testTime = request.call.now
      this.#apply(request, testTime ?? now)
    }

    const changed = [...this.#rows.values()].filter((row): row is Row => row instanceof Row && row.changed)
    const given = changed.map((row) =>
      toWrite(row, row.contents(testTime ?? now, testTime !== undefined), now + timeout, !this.#found.has(row.key)),
    )
    this.busyMs = performance.now() - start
    if (given.length === 0) return true
    // Past the deadline, `onStoreError` has decided the calls. Locked rows have none, since they go all or none.
    // A call that is awaited with no time left is at the back of a burst, and waits while the burst is being answered.
    const deadline = locked ? Number.POSITIVE_INFINITY : now + (leftMs > 0 ? leftMs : timeout / 4)
    this.#committing = !locked
    const unwritten = await query<{ key: string }>(this.#sql.write, [`[${given}]`, deadline / 1000])
    if (unwritten.length === 0) return true
    const lost = new Set(unwritten.map(({ key }) => key))
    for (const request of this.results.keys()) if (lost.has(request.call.keys[0])) this.results.delete(request)
    return false
  }

  #apply(request: Request, now: number): void {
    const own = request.call.keys.map((key) => this.#rows.get(key))
    if (own.includes(undefined)) return
    try {
      for (const row of own) if (row instanceof CallError) throw row
      this.results.set(request, request.call.apply(own as Row[], now))
    } catch (error) {
      // A record's detail is first read here. One bad row must not fail the batch.
      this.unreadable.set(
        request,
        error instanceof CallError ? error : damaged(request.call.keys.join('" or "'), error),
      )
    }
  }
}

function lacksAny(found: readonly FoundRow[], keys: readonly string[]): boolean {
  const had = new Set(found.filter(({ records }) => records !== null).map(({ key }) => key))
  return keys.some((key) => !had.has(key))
}
