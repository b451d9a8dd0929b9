const CUT = 0.85
/** Each success raises the rate by this share at most, and each second by the next. Both grow while no refusal comes. */
const GROWTH_A_CALL = 0.01
const GROWTH_A_SECOND = 0.04
/** One call in five minutes. */
const LEAST_RATE = 1 / 300
const MOST_RATE = 100_000
/** With no refusal for this long, the limit is taken to be gone. */
const FORGET_MS = 600_000
/**
 * The first stretch may have begun in a window that was nearly spent, so its rate may be far too low. That rate is dropped
 * once it has let this many times the stretch's calls through with no refusal.
 */
const DISPROOF = 2
/** After a stretch of this many calls, the usual growth corrects the rate as quickly. */
const ENOUGH_CALLS = 20

/** Finds the rate of a vendor that tells it only by refusing. */
export class Pace {
  /** In calls a second, for all the workers. */
  #rate: number | undefined
  /** Where the stretch of calls began that the next refusal ends. */
  #from: { readonly at: number; readonly calls: number } | undefined
  /** The count of calls at a refusal that no success has followed yet. */
  #refusedAtCalls: number | undefined
  #refusedAt = 0
  #successes = 0
  /** The rate is dropped after this many successes. */
  #disprovedAt = Number.POSITIVE_INFINITY

  rateAt(now: number): number | undefined {
    if (now - this.#refusedAt > FORGET_MS) this.#rate = undefined
    return this.#rate
  }

  /** `calls` is the count of all that were sent and not refused. */
  refused(calls: number, now: number): void {
    this.#refusedAtCalls = calls
    this.#refusedAt = now
  }

  /** `isHeld` says that the rate has lately held calls back. One that is not in full use must not grow. */
  succeeded(sentAt: number, calls: number, isHeld: boolean, now: number): void {
    if (sentAt < this.#refusedAt && this.#refusedAtCalls !== undefined) this.#refusedAtCalls = calls
    else if (this.#refusedAtCalls !== undefined) this.#cut(this.#refusedAtCalls, sentAt)
    else if (this.#rate !== undefined && isHeld) {
      const boldness = 1 + Math.min(++this.#successes / 30, (now - this.#refusedAt) / 4000)
      const growth = Math.min(GROWTH_A_CALL, GROWTH_A_SECOND / this.#rate) * boldness ** 2
      this.#rate = Math.min(MOST_RATE, this.#rate * (1 + Math.min(growth, 0.1)))
      if (this.#successes >= this.#disprovedAt) {
        this.#rate = undefined
        this.begin(calls, now)
      }
    }
  }

  /** The first call after a rest begins a stretch. */
  begin(calls: number, now: number): void {
    if (this.#refusedAtCalls === undefined) this.#from = { at: now, calls }
  }

  /** The pause has ended, so it is known how long the stretch's calls took in all. */
  #cut(calls: number, now: number): void {
    const from = this.#from ?? { at: now, calls }
    const passed = calls - from.calls
    const measured = (Math.max(1, passed) * 1000) / Math.max(250, now - from.at)
    const rate = this.#rate
    if (rate !== undefined) this.#rate = Math.max(LEAST_RATE, Math.min(CUT * rate, Math.max(1.2 * measured, rate / 8)))
    else if (passed > 0) this.#rate = Math.max(LEAST_RATE, measured)
    this.#disprovedAt = rate === undefined && passed < ENOUGH_CALLS ? DISPROOF * passed : Number.POSITIVE_INFINITY
    this.#from = { at: now, calls }
    this.#refusedAtCalls = undefined
    this.#successes = 0
  }
}
