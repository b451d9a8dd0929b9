/** The weight that the older samples keep at each new one. */
const MEMORY = 0.95
/** Calls vary, so one that is unanswered counts for more than the average. The next reading gives the excess back. */
const MARGIN = 1.5
/** The first calls may have been cheap ones, so the margin is this much wider for one sample, and half as much for two. */
const DOUBT = 3
/** The share of the estimate that is kept, at least, after a sample that may have missed calls. */
const SLOW_FALL = 0.9

/** What a call uses of one unit, judged by how the vendor's remainder falls. */
export class UsualCost {
  #units = 0
  #calls = 0
  #estimate = 1

  get estimate(): number {
    return this.#estimate
  }

  /** Until two readings have been compared. Others may have used what the first one lacks. */
  guess(used: number, remaining: number): void {
    this.#estimate = Math.max(1, Math.min((MARGIN + DOUBT) * used, remaining))
  }

  /** Unless `isExact`, the vendor may have counted calls in another order than they were sent, and `units` may be negative. */
  note(units: number, calls: number, isExact: boolean): void {
    this.#units = MEMORY * this.#units + units
    this.#calls = MEMORY * this.#calls + calls
    const measured = ((MARGIN + DOUBT / this.#calls) * this.#units) / this.#calls
    this.#estimate = Math.max(measured, isExact ? 0 : SLOW_FALL * this.#estimate)
  }
}
