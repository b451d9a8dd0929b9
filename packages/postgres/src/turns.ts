import type { Request } from './call.js'
import { pause } from './lulls.js'
import type { Deadlines, Round } from './round.js'
import { type Turn, WaitingRoom } from './waiting-room.js'

/** The pause after a turn that served no call. */
const POLL_MS = 20

/** What turns need of the dispatcher. */
export interface Host {
  newRound(turn: Turn, deadlines: Deadlines): Round
  run(round: Round): Promise<void>
  /** Returns false if the call did not run. */
  answer(request: Request, round: Round): boolean
  /** Takes back calls whose rows are out of trouble. */
  resume(requests: readonly Request[]): void
  /** Resolves once the server has answered, or an outage has begun. */
  checkServer(): Promise<void>
  warn(error: Error): void
}

/** Serves the waiting room, one turn at a time. A turn that is slow or fails begins no outage: it has the server checked. */
export class Turns {
  readonly room: WaitingRoom
  /** Resolves when the latest turn has ended. */
  ended: Promise<unknown> | undefined
  readonly #host: Host
  readonly #deadlines: Deadlines
  #round: Round | undefined
  #serving = false
  #checking = false

  constructor(timeout: number, host: Host) {
    this.#host = host
    this.room = new WaitingRoom(timeout, (requests, error) => this.#turnAway(requests, error))
    this.#deadlines = { timeout, leftMs: (request) => (this.room.has(request) ? timeout : undefined) }
  }

  async serve(): Promise<void> {
    if (this.#serving) return
    this.#serving = true
    for (let turn = this.room.nextTurn(); turn; turn = this.room.nextTurn()) {
      const round = this.#host.newRound(turn, this.#deadlines)
      const checks = setInterval(() => this.#checkServer(), this.#deadlines.timeout / 4).unref()
      this.ended = this.#take(turn, round)
      const served = await this.ended
      clearInterval(checks)
      // Long rows take at most half of the event loop's time.
      const pauseMs = Math.max(served ? 0 : POLL_MS, turn.long ? round.busyMs : 0)
      if (pauseMs > 0) await pause(pauseMs)
    }
    this.#serving = false
  }

  /** Resolves to whether it served a call. */
  async #take(turn: Turn, round: Round): Promise<boolean> {
    const { room } = this
    let unserved: readonly Request[] = []
    let freed: readonly Request[] = []
    this.#round = round
    try {
      await this.#host.run(round)
      unserved = round.requests.filter((request) => !this.#host.answer(request, round))
      freed = room.finish(turn, (key) => round.sightingOf(key), unserved)
    } catch (error) {
      const rowIsToBlame = round.isRowToBlame(error)
      if (rowIsToBlame) room.noteFailure(turn)
      if (rowIsToBlame || round.isWorthRetrying(error)) unserved = round.requests
      else this.#fail(round, error as Error)
    }
    this.#round = undefined
    const resumed = new Set(freed)
    for (const request of unserved) if (!room.has(request) && !resumed.has(request)) request.call.sequel?.neverRan?.()
    this.#host.resume(freed)
    return unserved.length < round.requests.length
  }

  #fail(round: Round, error: Error): void {
    this.#checkServer()
    for (const request of round.requests) {
      if (this.room.remove(request)) this.#host.warn(error)
      round.reportFailure(request, error)
      request.reject(error)
    }
  }

  async #checkServer(): Promise<void> {
    if (this.#checking) return
    this.#checking = true
    await this.#host.checkServer()
    this.#checking = false
  }

  #turnAway(requests: readonly Request[], error: Error): void {
    this.#host.warn(error)
    const underWay = new Set(this.#round?.requests)
    for (const request of requests) {
      if (!underWay.has(request)) request.call.sequel?.neverRan?.()
      request.reject(error)
    }
  }
}
