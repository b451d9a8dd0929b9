/** One server's time, judged by the times in its replies. */
export class ServerClock {
  #offset: number | undefined

  /** Never later than the server's time. */
  earliest(): number {
    return Math.ceil(performance.now() + (this.#offset ?? 0))
  }

  /** The same, except that this machine's time stands in until the first reply. */
  likely(): number {
    return Math.ceil(performance.now() + (this.#offset ?? performance.timeOrigin))
  }

  /** The server read `time` between `sentAt` and now. The reply that was read soonest tells the most. */
  note(time: number, sentAt: number): void {
    const least = time - performance.now()
    const steppedBack = this.#offset === undefined || this.#offset > time + 1 - sentAt
    this.#offset = steppedBack ? least : Math.max(least, this.#offset as number)
  }
}
