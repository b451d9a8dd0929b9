import { platform } from '../../platform.js'
import { inBackground } from '../../timer.js'
import { warnOnce } from '../../warnings.js'
import { CallError } from '../outage/amends.js'
import type { Backlog } from '../outage/backlog.js'
import type { Breaker } from '../outage/breaker.js'
import type { SharedState } from '../outage/shared-state.js'
import { Watchdog } from '../outage/watchdog.js'
import { type Call, MAX_WAITING, type Request } from './call.js'
import { Copies } from './copies.js'
import { Lulls, pause } from './lulls.js'
import { type Batch, MAX_BATCH_KEYS, Queue, splitByKey } from './queue.js'
import { Races } from './races.js'
import { Round } from './round.js'
import type { RowDatabase } from './row-database.js'
import { Sweeper } from './sweeper.js'
import { type Turn, WaitingRoom } from './waiting-room.js'

/** The pause after a turn that served no call. */
const POLL_MS = 20
/** A row-by-row database is probed once it has been silent for this share of the timeout, and is down after the next. */
const SUSPECT_SHARE = 0.5
const DOWN_SHARE = 0.75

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
 * whose row is held or long moves to the waiting room, which is served one turn at a time and begins no outage.
 * A database that takes one row at a time cannot say that a row is held, so there a probe tells that from an outage.
 */
export class Dispatcher {
  readonly backlog: Backlog
  readonly lulls: Lulls = new Lulls()
  readonly #breaker: Breaker
  readonly #database: RowDatabase
  readonly #copies: Copies | undefined
  readonly #races: Races | undefined
  readonly #sweeper: Sweeper
  readonly #watchdog: Watchdog<Request>
  readonly #queue = new Queue()
  readonly #room: WaitingRoom
  readonly #running = new Set<Promise<void>>()
  /** The turn that is under way. */
  #turn: { round: Round; ended: Promise<unknown> } | undefined
  #scheduled = false
  /** How many times batches have been taken from the queue. */
  #drains = 0
  #serving = false
  #checking: Promise<void> | undefined
  /** Since when batches have been under way with no answer, on the clock of `performance.now`. */
  #silentSince = 0

  constructor(database: RowDatabase, state: SharedState) {
    this.backlog = state.newBacklog(() => !this.outage)
    this.#breaker = state.breaker
    this.#database = database
    this.#copies = database.likelyNow && new Copies()
    this.#races = database.isRowByRow ? new Races(database.timeout) : undefined
    this.#sweeper = new Sweeper(database)
    this.#room = new WaitingRoom(database.timeout, (requests, error) => this.#turnAway(requests, error))
    this.#watchdog = new Watchdog<Request>(
      database.timeout,
      () => this.#tick(),
      (request) => this.#expire(request),
    )
      .awaitingFirstConnection(() => database.isFirstConnecting())
      .pausedWhile(database.isWaking)
  }

  get outage(): Error | undefined {
    return this.#breaker.outage
  }

  /** In an outage the table may be locked, and only a transaction can tell the server how long to wait for that. */
  send<Result>(call: Call<Result>, locks: boolean = call.keys.length > 1 || !!this.outage): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#queue.size >= MAX_WAITING) {
        call.sequel?.neverRan?.()
        const error = new Error(`${MAX_WAITING} calls are waiting for ${this.#database.name} already`)
        warnOfFailure(this.#queue, error)
        throw error
      }
      const request: Request = { call, locks, maxKeys: MAX_BATCH_KEYS, waitedMs: 0, resolve, reject }
      this.#watchdog.watch(request)
      if (call === PROBE && !this.outage) this.#queue.putFirst([request])
      else this.#queue.add(request)
      this.#schedule()
    })
  }

  /** Begins an outage. At its end the backlog goes before any decision, which must not see charges that were refunded. */
  trip(cause: unknown): void {
    this.#breaker.trip(this, cause, async () => {
      await this.#probe()
      // A batch from before the outage still holds its keys, and may yet add to the backlog.
      await Promise.all([...this.#running, this.#turn?.ended])
      await this.backlog.flush()
      // More may have joined meanwhile. These need only be ahead in the queue.
      this.backlog.flush()
    })
    this.#room.close(this.outage as Error)
  }

  async #probe(): Promise<void> {
    await this.send(PROBE, true).catch((error) => {
      if (!(error instanceof CallError)) throw error
    })
  }

  #tick(): void {
    if (this.#database.isRowByRow && this.#isSilentFor(SUSPECT_SHARE)) void this.#checkServer()
    if (!this.#scheduled) return
    // The turn may have ended with the request that asked for it.
    this.#scheduled = false
    this.#schedule()
  }

  /** Waits for the other calls of this turn of the event loop, which under load is what fills a batch. */
  #schedule(): void {
    const { maxBatches, isRowByRow } = this.#database
    if (this.#scheduled || this.#running.size >= maxBatches || this.#queue.size === 0) return
    this.#scheduled = true
    const drains = this.#drains
    platform.nextTurn(() => {
      // Of a turn and its replacement from `#tick`, the first counts. Or each would go on to ask for turns of its own.
      if (drains !== this.#drains) return
      this.#drains++
      this.#scheduled = false
      while (this.#running.size < maxBatches) {
        const batch = this.#queue.take(this.#divert)
        if (batch === undefined) break
        for (const each of isRowByRow ? splitByKey(batch) : [batch]) this.#start(each)
      }
      if (this.#room.size > 0) this.#serveRoom()
    })
  }

  #start(batch: Batch): void {
    if (this.#running.size === 0) this.#silentSince = performance.now()
    const running = this.#runBatch(batch).then(() => {
      this.#running.delete(running)
      this.#schedule()
    })
    this.#running.add(running)
  }

  async #runBatch(batch: Batch): Promise<void> {
    const { requests, keys } = batch
    const startedAt = performance.now()
    const round = new Round(batch, this.#database, this.#copies, this.#leftMs)
    await round.run()
    const unserved = this.#conclude(round)
    if (!round.failure) {
      this.#silentSince = performance.now()
      for (const { call } of unserved) for (const key of call.keys) this.#room.noteMiss(key, round.sightingOf(key))
      this.#sweeper.sweepIfDue()
    } else if (round.failure === 'row') {
      if (keys.length === requests[0].call.keys.length) this.#room.noteSuspects(keys)
      // Halving the batch finds the row.
      else for (const each of requests) each.maxKeys = Math.ceil(Math.min(each.maxKeys, keys.length) / 2)
    }
    // A call that lost a race locks its rows next time, so a hot key starves no process.
    if (!round.usedCopies) for (const request of unserved) request.locks = true
    const again = unserved.filter((request) => this.#watchdog.has(request) && !this.#divert(request))
    if (unserved.length > 0) this.#serveRoom()
    this.#queue.putFirst(again)
    const pauseMs = this.#races?.pauseAfter(keys[0], round, startedAt)
    if (!pauseMs) return this.#queue.free(batch)
    void pause(pauseMs).then(() => {
      this.#queue.free(batch)
      this.#schedule()
    })
  }

  /** Moves the call to the waiting room, if one of its rows is in trouble. */
  readonly #divert = (request: Request): boolean => {
    if (!this.#room.isFor(request)) return false
    request.waitedMs += this.#database.timeout - Math.max(0, this.#watchdog.leftMs(request))
    this.#watchdog.clear(request)
    // The server has answered, which is all that a probe asks.
    if (request.call === PROBE) request.resolve(undefined)
    else this.#room.add(request)
    return true
  }

  async #serveRoom(): Promise<void> {
    if (this.#serving) return
    this.#serving = true
    for (let turn = this.#room.nextTurn(); turn; turn = this.#room.nextTurn()) {
      const round = new Round(turn, this.#database, this.#copies, this.#leftMs)
      const checks = inBackground(setInterval(() => this.#checkServer(), this.#database.timeout / 4))
      this.#turn = { round, ended: this.#runTurn(turn, round) }
      const served = await this.#turn.ended
      clearInterval(checks)
      // Long rows take at most half of the event loop's time.
      const pauseMs = Math.max(served ? 0 : POLL_MS, turn.long ? round.busyMs : 0)
      if (pauseMs > 0) await pause(pauseMs)
    }
    this.#serving = false
  }

  /** Resolves to whether it served a call. */
  async #runTurn(turn: Turn, round: Round): Promise<boolean> {
    await round.run()
    const unserved = this.#conclude(round)
    this.#turn = undefined
    if (round.failure === 'row') this.#room.noteFailure(turn)
    else if (!round.failure) {
      const freed = this.#room.finish(turn, (key) => round.sightingOf(key), unserved)
      for (const request of freed) this.#watchdog.watch(request)
      this.#queue.putFirst(freed)
      this.#schedule()
    } else if (round.failure !== 'passing') this.#checkServer()
    return unserved.length < round.requests.length
  }

  /** A turn that is slow or fails begins no outage itself. This probe does, if the server is to blame. */
  async #checkServer(): Promise<void> {
    if (this.outage) return
    const checked = (): undefined => (this.#checking = undefined)
    this.#checking ??= this.#probe().then(checked, checked)
    await this.#checking
  }

  #isSilentFor(share: number): boolean {
    return this.#running.size > 0 && performance.now() - this.#silentSince > share * this.#database.timeout
  }

  /** Whether the call's failure may be its row's alone. */
  #mayBeItsRow({ call }: Request): boolean {
    return this.#database.isRowByRow === true && call !== PROBE && !this.outage
  }

  async #warnUnlessDown({ call }: Request, error: Error): Promise<void> {
    await this.#checkServer()
    if (!this.outage) warnOfFailure(this.#room, new Error(`${error.message}, for the row "${call.keys[0]}"`))
  }

  readonly #leftMs = (request: Request): number | undefined => {
    if (this.#watchdog.has(request)) return this.#watchdog.leftMs(request)
    return this.#room.has(request) ? this.#database.timeout : undefined
  }

  /** Answers or rejects the calls of a round that has ended. Returns those that did not run, and are worth another try. */
  #conclude(round: Round): readonly Request[] {
    const { requests, failure } = round
    if (failure === 'refused' || failure === 'unknown') {
      for (const request of requests) this.#fail(request, round)
      return []
    }
    const unserved = failure ? requests : requests.filter((request) => !this.#answer(request, round))
    for (const request of unserved) if (this.#leftMs(request) === undefined) request.call.sequel?.neverRan?.()
    return unserved
  }

  /** Returns false if the call did not run. */
  #answer(request: Request, { results, unreadable }: Round): boolean {
    const error = unreadable.get(request)
    if (!error && !results.has(request)) return false
    const awaited = this.#watchdog.heard(request) || this.#room.remove(request)
    this.#watchdog.clear(request)
    if (error) {
      warnOfFailure(this, error)
      request.reject(error)
    } else if (awaited) request.resolve(results.get(request))
    else request.call.sequel?.ranLate?.(results.get(request))
    return true
  }

  #fail(request: Request, round: Round): void {
    const error = round.error as Error
    const checks = this.#watchdog.has(request) && this.#mayBeItsRow(request)
    if (this.#watchdog.has(request) && !checks) this.trip(error)
    else if (this.#room.remove(request) && !this.outage) warnOfFailure(this.#room, error)
    round.reportFailure(request)
    const reject = (): void => {
      this.#watchdog.clear(request)
      request.reject(error)
    }
    if (checks) void this.#warnUnlessDown(request, error).then(reject)
    else reject()
  }

  #expire(request: Request): void {
    const error = this.outage ?? this.#database.timeoutError()
    if (this.#mayBeItsRow(request) && !this.#isSilentFor(DOWN_SHARE)) void this.#warnUnlessDown(request, error)
    else this.trip(error)
    if (this.#queue.remove(request)) request.call.sequel?.neverRan?.()
    request.reject(error)
  }

  #turnAway(requests: readonly Request[], error: Error): void {
    if (!this.outage) warnOfFailure(this.#room, error)
    const underWay = new Set(this.#turn?.round.requests)
    for (const request of requests) {
      if (!underWay.has(request)) request.call.sequel?.neverRan?.()
      request.reject(error)
    }
  }
}

function warnOfFailure(topic: object, { message }: Error): void {
  warnOnce(topic, 'SPILLWAY_STORE_CALL_FAILED', `A call failed (${message}), so "onStoreError" decided it.`)
}
