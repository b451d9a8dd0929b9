import { type Breaker, warnOnce } from '@spillway/core/internal'
import { type Backlog, type SharedState, Watchdog } from '@spillway/core/internal/shared-store'
import { type Call, CallError, type Request } from './call.js'
import { type Database, MAX_CONNECTIONS } from './database.js'
import { Lulls } from './lulls.js'
import { type Batch, MAX_BATCH_KEYS, Queue } from './queue.js'
import { type Deadlines, Round } from './round.js'
import { type Statements, statementsFor } from './sql.js'
import { Sweeper } from './sweeper.js'
import { Turns } from './turns.js'
import type { WaitingRoom } from './waiting-room.js'

/** Past this, a call is rejected at once. */
const MAX_WAITING = 50_000

/** It writes a row that no limiter has, since a server that can only read is down too. */
const PROBE: Call = {
  keys: ['probe'],
  now: undefined,
  apply([row]) {
    row.changed = true
  },
}

/**
 * Runs calls in batches, which never wait for a row. A call that gets no answer by the timeout begins an outage. One
 * whose row is held or long moves to the waiting room, which has one connection and begins no outage.
 */
export class Dispatcher {
  readonly breaker: Breaker
  readonly backlog: Backlog
  readonly lulls: Lulls = new Lulls()
  readonly #database: Database
  readonly #sql: Statements
  readonly #sweeper: Sweeper
  readonly #watchdog: Watchdog<Request>
  readonly #deadlines: Deadlines
  readonly #queue = new Queue()
  readonly #running = new Set<Promise<void>>()
  #scheduled = false
  readonly #room: WaitingRoom
  readonly #turns: Turns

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
    ).awaitingFirstConnection(database.isFirstConnecting)
    this.#turns = new Turns(timeout, {
      newRound: (turn, deadlines) => new Round(turn, this.#sql, deadlines),
      run: (round) => this.#runRound(round),
      answer: (request, round) => this.#answer(request, round),
      resume: (requests) => {
        for (const request of requests) watchdog.watch(request)
        this.#queue.putFirst(requests)
        this.#schedule()
      },
      checkServer: async () => (this.breaker.outage ? undefined : this.#probe().catch(() => {})),
      warn: (error) => this.breaker.outage ?? this.#warn(this.#room, error),
    })
    this.#room = this.#turns.room
    this.#watchdog = watchdog
    this.#deadlines = { timeout, leftMs: (request) => (watchdog.has(request) ? watchdog.leftMs(request) : undefined) }
  }

  send<Result>(call: Call<Result>): Promise<Result> {
    // In an outage the table may be locked, and only a transaction can tell the server how long to wait for that.
    return this.#send(call, call.keys.length > 1 || this.breaker.outage !== undefined)
  }

  /** Begins an outage. At its end the backlog goes before any decision, which must not see charges that were refunded. */
  trip(cause: unknown): void {
    this.breaker.trip(this, cause, async () => {
      await this.#probe()
      // A batch from before the outage still holds its keys, and may yet add to the backlog.
      await Promise.all([...this.#running, this.#turns.ended])
      await this.backlog.flush()
      // More may have joined meanwhile. These need only be ahead in the queue.
      this.backlog.flush()
    })
    this.#room.close(this.breaker.outage as Error)
  }

  #send<Result>(call: Call<Result>, locks: boolean): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#queue.size >= MAX_WAITING) {
        call.sequel?.neverRan?.()
        const error = new Error(`${MAX_WAITING} calls are waiting for PostgreSQL already`)
        this.#warn(this.#queue, error)
        throw error
      }
      const request: Request = { call, locks, maxKeys: MAX_BATCH_KEYS, waitedMs: 0, resolve, reject }
      this.#watchdog.watch(request)
      this.#queue.add(request)
      this.#schedule()
    })
  }

  async #probe(): Promise<void> {
    await this.#send(PROBE, true).catch((error) => {
      if (!(error instanceof CallError)) throw error
    })
  }

  /** Waits for the other calls of this turn of the event loop, which under load is what fills a batch. */
  #schedule(): void {
    if (this.#scheduled || this.#running.size === MAX_CONNECTIONS || this.#queue.size === 0) return
    this.#scheduled = true
    setImmediate(() => {
      this.#scheduled = false
      while (this.#running.size < MAX_CONNECTIONS) {
        const batch = this.#queue.take(this.#divert)
        if (batch === undefined) break
        const running = this.#run(batch).then(() => {
          this.#running.delete(running)
          this.#schedule()
        })
        this.#running.add(running)
      }
      if (this.#room.size > 0) this.#turns.serve()
    })
  }

  async #run(batch: Batch): Promise<void> {
    const round = new Round(batch, this.#sql, this.#deadlines)
    const { requests, keys } = batch
    let again: readonly Request[] = []
    try {
      await this.#runRound(round)
      again = requests.filter((request) => !this.#answer(request, round))
      for (const { call } of again) for (const key of call.keys) this.#room.noteMiss(key, round.sightingOf(key))
      this.#sweeper.sweepIfDue()
    } catch (error) {
      const rowIsToBlame = round.isRowToBlame(error)
      if (rowIsToBlame || round.isWorthRetrying(error)) again = requests
      else for (const request of requests) this.#fail(request, error, round)
      if (rowIsToBlame && keys.length === requests[0].call.keys.length) this.#room.noteSuspects(keys)
      // Halving the batch finds the row.
      else if (rowIsToBlame)
        for (const each of requests) each.maxKeys = Math.ceil(Math.min(each.maxKeys, keys.length) / 2)
    }
    if (again.length > 0) {
      again = this.#stillAwaited(again).filter((request) => !this.#divert(request))
      this.#turns.serve()
    }
    this.#queue.finish(batch, again)
  }

  /** Moves the call to the waiting room, if one of its rows is in trouble. */
  readonly #divert = (request: Request): boolean => {
    if (!this.#room.isFor(request)) return false
    const { timeout } = this.#database
    request.waitedMs += timeout - Math.max(0, this.#watchdog.leftMs(request))
    this.#watchdog.clear(request)
    // The server has answered, which is all that a probe asks.
    if (request.call === PROBE) request.resolve(undefined)
    else this.#room.add(request)
    return true
  }

  #runRound(round: Round): Promise<void> {
    return this.#database.run((session) => round.run(session), this.#sql.schema)
  }

  /** Returns false if the call did not run. */
  #answer(request: Request, { results, unreadable }: Round): boolean {
    const error = unreadable.get(request)
    if (!error && !results.has(request)) return false
    const awaited = this.#watchdog.heard(request) || this.#room.remove(request)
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
