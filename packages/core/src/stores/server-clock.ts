import { sleptMs } from '../elapsed.js'

/** One server's time, judged by the times in its replies. */
export class ServerClock {
  #offset: number | undefined
  /** As of the last reply. */
  #sleptMs = 0

  /** Never later than the server's time. */
  earliest(): number {
    return Math.ceil(performance.now() + (this.#offset ?? 0))
  }

  /** Also counts the time that this machine has slept since the last reply. Until the first, its own time stands in. */
  likely(): number {
    const now = performance.now()
    if (this.#offset === undefined) return Math.ceil(Math.max(now + performance.timeOrigin, Date.now()))
    return Math.ceil(now + this.#offset + sleptMs() - this.#sleptMs)
  }

  /** The server read `time` between `sentAt` and now. The reply that was read soonest tells the most. */
  note(time: number, sentAt: number): void {
    this.#sleptMs = sleptMs()
    const least = time - performance.now()
    const steppedBack = this.#offset === undefined || this.#offset > time + 1 - sentAt
    this.#offset = steppedBack ? least : Math.max(least, this.#offset as number)
  }
}
