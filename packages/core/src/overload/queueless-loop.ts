import { EventLoop } from './event-loop.js'

/** Up to this long without a rest, the loop is not worth watching. */
const BRIEF_MS = 20
/** A new connection takes one turn of the loop to be accepted, and another to be read. */
const QUIET_TURNS = 2
const REFUSING_MS = 10
const ADMITTING_MS = 4

/**
 * The event loop as a shedder without a queue sees it. Such a shedder refuses whatever arrives while the loop is busy, and a
 * loop may never rest. So it is busy only while work keeps arriving, and even then it leaves gaps in which work is admitted.
 */
export class QueuelessLoop extends EventLoop {
  #backlogSince: number | undefined
  #quietTurns = 0
  #refusingSince: number | undefined
  #admitUntil = 0

  /** Each call stands for an arrival. */
  override busyMs(now: number): number {
    const busyMs = super.busyMs(now)
    if (busyMs <= BRIEF_MS) return busyMs
    this.#quietTurns = 0
    if (this.#backlogSince === undefined) {
      this.#backlogSince = now
      this.nextTurn(this.#watch)
    }
    return this.#isGap(now) ? 0 : Math.min(busyMs, now - this.#backlogSince)
  }

  #isGap(now: number): boolean {
    if (now < this.#admitUntil) return true
    this.#refusingSince ??= now
    if (now - this.#refusingSince < REFUSING_MS) return false
    this.#refusingSince = undefined
    this.#admitUntil = now + ADMITTING_MS
    return true
  }

  readonly #watch = (): void => {
    if (this.#quietTurns++ < QUIET_TURNS) this.nextTurn(this.#watch)
    else this.#backlogSince = undefined
  }
}
