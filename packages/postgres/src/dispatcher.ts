import { type Breaker, warnOnce } from '@spillway/core/internal'
import { type Backlog, type SharedState, Watchdog } from '@spillway/core/internal/shared-store'
import { type Call, CallError, type Request } from './call.js'
import { type Database, MAX_CONNECTIONS } from './database.js'
import { type Batch, Queue } from './queue.js'
import { type Deadlines, Round } from './round.js'
import { type Statements, statementsFor } from './sql.js'
import { Sweeper } from './sweeper.js'

/** Past this, a call is rejected at once. */
const MAX_WAITING = 50_000

/** It writes a row that no limiter has, since a server that can only read is down too. */
const PROBE: Call = { keys: ['probe'], now: undefined, apply: () => {} }

/** Runs calls in batches. Each is answered or rejected by the timeout, whatever the pool and the server do. */
export class Dispatcher {
  readonly breaker: Breaker
  readonly backlog: Backlog
  readonly #database: Database
  readonly #sql: Statements
  readonly #sweeper: Sweeper
  readonly #watchdog: Watchdog<Request>
  readonly #deadlines: Deadlines
  readonly #queue = new Queue()
  readonly #running = new Set<Promise<void>>()
  #scheduled = false

  constructor(database: Database, state: SharedState) {
    this.breaker = state.breaker
    this.backlog = state.newBacklog(() => !this.breaker.outage)
    const { table, timeout } = database
    this.#database = database
    this.#sql = statementsFor(table)
    this.#sweeper = new Sweeper(database, this.#sql.sweep)
    const watchdog = new Watchdog<Request>(
      timeout,
      () => {},
      (request) => this.#expire(request),
    )
    this.#watchdog = watchdog
    this.#deadlines = { timeout, leftMs: (request) => (watchdog.has(request) ? watchdog.leftMs(request) : undefined) }
  }

  send<Result>(call: Call<Result>): Promise<Result> {
    // In an outage the table may be locked, and only a transaction can tell the server how long to wait for that.
    const locks = call.keys.length > 1 || this.breaker.outage !== undefined
    return new Promise((resolve, reject) => {
      if (this.#queue.size >= MAX_WAITING) {
        call.sequel?.neverRan?.()
        const error = new Error(`${MAX_WAITING} calls are waiting for PostgreSQL already`)
        this.#warn(this.#queue, error)
        throw error
      }
      const request: Request = { call, locks, resolve, reject }
      this.#watchdog.watch(request)
      this.#queue.add(request)
      this.#schedule()
    })
  }

  /** Begins an outage. At its end the backlog goes before any decision, which must not see charges that were refunded. */
  trip(cause: unknown): void {
    this.breaker.trip(this, cause, async () => {
      await this.send(PROBE).catch((error) => {
        if (!(error instanceof CallError)) throw error
      })
      // A batch from before the outage still holds its keys, and may yet add to the backlog.
      await Promise.all(this.#running)
      await this.backlog.flush()
      // More may have joined meanwhile. These need only be ahead in the queue.
      this.backlog.flush()
    })
  }

  /** Waits for the other calls of this turn of the event loop, which under load is what fills a batch. */
  #schedule(): void {
    if (this.#scheduled || this.#running.size === MAX_CONNECTIONS || this.#queue.size === 0) return
    this.#scheduled = true
    setImmediate(() => {
      this.#scheduled = false
      while (this.#running.size < MAX_CONNECTIONS) {
        const batch = this.#queue.take()
        if (batch === undefined) return
        const running = this.#run(batch).then(() => {
          this.#running.delete(running)
          this.#schedule()
        })
        this.#running.add(running)
      }
    })
  }

  async #run(batch: Batch): Promise<void> {
    const round = new Round(batch, this.#sql, this.#deadlines)
    let again: Request[] = []
    try {
      await this.#database.run((session) => round.run(session), this.#sql.schema)
      again = batch.requests.filter((request) => !this.#answer(request, round))
      this.#sweeper.sweepIfDue()
    } catch (error) {
      if (round.isWorthRetrying(error)) again = [...batch.requests]
      else for (const request of batch.requests) this.#fail(request, error, round)
    }
    this.#queue.finish(batch, this.#stillAwaited(again))
  }

  /** Returns false if the call did not run. */
  #answer(request: Request, { results, unreadable }: Round): boolean {
    const error = unreadable.get(request)
    if (!error && !results.has(request)) return false
    const awaited = this.#watchdog.heard(request)
    this.#watchdog.clear(request)
    if (error) {
      this.#warn(this, error)
      request.reject(error)
    } else if (awaited) request.resolve(results.get(request))
    else request.call.sequel?.ranLate?.(results.get(request))
    return true
  }

  #warn(topic: object, { message }: Error): void {
    warnOnce(topic, 'SPILLWAY_STORE_CALL_FAILED', `A call failed (${message}), so "onStoreError" decided it.`)
  }

  /** A call that lost a race locks its rows next time, so a hot key starves no process. */
  #stillAwaited(requests: readonly Request[]): Request[] {
    for (const request of requests) {
      if (this.#watchdog.has(request)) request.locks = true
      else request.call.sequel?.neverRan?.()
    }
    return requests.filter((request) => this.#watchdog.has(request))
  }

  #expire(request: Request): void {
    const error = this.breaker.outage ?? this.#database.timeoutError()
    this.trip(error)
    if (this.#queue.remove(request)) request.call.sequel?.neverRan?.()
    request.reject(error)
  }

  #fail(request: Request, error: unknown, round: Round): void {
    if (this.#watchdog.has(request)) this.trip(error)
    this.#watchdog.clear(request)
    round.reportFailure(request, error)
    request.reject(error)
  }
}
