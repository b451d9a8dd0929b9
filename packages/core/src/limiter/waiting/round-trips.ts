const SAMPLES = 8
const JITTER_MS = 10

/** How long the store's latest answers took. */
export class RoundTrips {
  readonly #latest: number[] = []

  /** No answer is expected sooner than this. */
  get leastMs(): number {
    return this.#latest.length === 0 ? 0 : Math.max(0, Math.min(...this.#latest) - 1)
  }

  /** Returns whether the answer came in the usual time. One that did not may have lain unread during a stall. */
  add(milliseconds: number): boolean {
    const usual = milliseconds <= 2 * this.leastMs + JITTER_MS
    if (this.#latest.push(milliseconds) > SAMPLES) this.#latest.shift()
    return usual
  }
}
