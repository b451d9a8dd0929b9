import { CallError, type Request } from './call.js'
import { hasCode, WORTH_RETRYING, wasRefused } from './errors.js'
import type { Batch } from './queue.js'
import { Row } from './row.js'
import { damaged, rowsOf, toWrite } from './row-transfer.js'
import type { Query, Session } from './session.js'
import type { FoundRow, Statements } from './sql.js'

/** How long each call's caller still waits. */
export interface Deadlines {
  readonly timeout: number
  /** Undefined once the call has been rejected. */
  leftMs(request: Request): number | undefined
}

/**
 * One try at a batch: it reads the rows, runs the calls on them here, and writes back the rows that changed. Without
 * locks that is two statements, and a row that another process wrote in between is lost, with the calls on it.
 */
export class Round {
  /** The calls that took effect. Read it only once `run` has resolved. */
  readonly results: Map<Request, unknown> = new Map()
  /** The calls whose rows this release cannot read. */
  readonly unreadable: Map<Request, CallError> = new Map()
  readonly #batch: Batch
  readonly #sql: Statements
  readonly #deadlines: Deadlines
  /** Whether the statement that makes the changes last has been sent. */
  #committing = false
  #rows = new Map<string, Row | CallError>()

  constructor(batch: Batch, sql: Statements, deadlines: Deadlines) {
    this.#batch = batch
    this.#sql = sql
    this.#deadlines = deadlines
  }

  async run(session: Session): Promise<void> {
    // It runs twice if the table was missing.
    this.results.clear()
    this.#committing = false
    if (!this.#batch.requests.some(({ locks }) => locks)) return this.#change(session.query, false)
    await session.transaction(async (query) => {
      await this.#change(query, true)
      // `onStoreError` has decided a call that timed out meanwhile. The others are tried again.
      if (this.#someTimedOut()) {
        this.results.clear()
        await session.rollBack()
      } else this.#committing = true
    })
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

  async #change(query: Query, locked: boolean): Promise<void> {
    const found = await query<FoundRow>(locked ? this.#sql.lock : this.#sql.read, [this.#batch.keys])
    const now = Math.max(...found.map((row) => Number(row.now)))
    this.#rows = rowsOf(this.#batch.keys, found)
    const { timeout } = this.#deadlines
    let leftMs = timeout
    let testTime: number | undefined
    for (const request of this.#batch.requests) {
      const waitsMs = this.#deadlines.leftMs(request)
      if (waitsMs === undefined) continue
      leftMs = Math.min(leftMs, waitsMs)
      testTime = request.call.now
      this.#apply(request, testTime ?? now)
    }

    const changed = [...this.#rows.values()].filter((row): row is Row => row instanceof Row && row.changed)
    if (changed.length === 0) return
    const given = changed.map((row) =>
      toWrite(row, row.contents(testTime ?? now, testTime !== undefined), now + timeout),
    )
    // Past the deadline, `onStoreError` has decided the calls. Locked rows have none, since they go all or none.
    // A call that is awaited with no time left is at the back of a burst, and waits while the burst is being answered.
    const deadline = locked ? Number.POSITIVE_INFINITY : now + (leftMs > 0 ? leftMs : timeout / 4)
    this.#committing = !locked
    const unwritten = await query<{ key: string }>(this.#sql.write, [`[${given}]`, deadline / 1000, timeout])
    if (unwritten.length === 0) return
    const lost = new Set(unwritten.map(({ key }) => key))
    for (const request of this.results.keys()) if (lost.has(request.call.keys[0])) this.results.delete(request)
  }

  #apply(request: Request, now: number): void {
    const own = request.call.keys.map((key) => this.#rows.get(key))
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
