import type { Reading } from '../headers/dialects.js'

/** After this many refusals in a row of calls that counted on it, the refill is disbelieved for a while. */
const STRIKES = 2
const DOUBT_MS = 60_000
/** A bucket's readings agree on its rate, within this factor. */
const AGREEMENT = 2

/**
 * Tells a bucket from a window, since no header does. A window's reset comes closer as it is used. A bucket's moves away,
 * and shows how fast it refills.
 */
export class Refill {
  #isBucket = false
  /** In units a millisecond, and never more than the true rate. */
  #rate = 0
  #strikes = 0
  #doubtUntil = 0

  /** 0 for a window. */
  get rate(): number {
    return this.#isBucket ? this.#rate : 0
  }

  /** `spent` is what was sent after the earlier reading's call, up to and including this one's. */
  note(earlier: Reading | undefined, later: Reading, spent: number, now: number): void {
    const { limit, remaining, reset } = later
    if (limit !== earlier?.limit) this.#rate = 0
    if (limit === undefined || reset === undefined) return
    // The remainder was rounded down, and the reset may have been.
    this.#rate = Math.max(this.#rate, (limit - remaining - 1) / (reset.ms + reset.roundingMs))
    // A sliding window's reset also moves away at times, but each of its readings implies another rate.
    if (this.#rate * (reset.ms - reset.roundingMs) > AGREEMENT * (limit - remaining + 1)) this.#doubt(now)
    if (earlier?.reset === undefined || earlier.limit !== limit || now < this.#doubtUntil) return
    // More is used than was sent since, so no new window has opened in between.
    const isSamePeriod = remaining < earlier.remaining && spent < limit - remaining
    if (isSamePeriod && reset.ms > earlier.reset.ms + Math.max(10, reset.roundingMs / 2)) this.#isBucket = true
  }

  /** Hears what became of a call for which only the refill had made room. */
  judge(wasRefused: boolean, now: number): void {
    this.#strikes = wasRefused ? this.#strikes + 1 : 0
    if (wasRefused) this.#rate = 0
    if (this.#strikes >= STRIKES) this.#doubt(now)
  }

  #doubt(now: number): void {
    this.#rate = 0
    this.#isBucket = false
    this.#doubtUntil = now + DOUBT_MS
  }
}
