/** The weight that the older samples keep at each new one. */
const MEMORY = 0.95
/** Calls vary, so one that is unanswered counts for more than the average. The next reading gives the excess back. */
const MARGIN = 1.5

/** What a call uses of one unit, judged by how the vendor's remainder falls. */
export class UsualCost {
  #units = 0
  #calls = 0
  /** Until two readings have been compared. Others may have used what the first one lacks. */
  #guess = 1

  get estimate(): number {
    return this.#calls > 0 ? Math.max(0, (MARGIN * this.#units) / this.#calls) : this.#guess
  }

  guess(used: number, remaining: number): void {
    this.#guess = Math.max(1, Math.min(MARGIN * used, remaining))
  }

  /** `units` may be negative, since the vendor may count calls in another order than they were sent. */
  note(units: number, calls: number): void {
    this.#units = MEMORY * this.#units + units
    this.#calls = MEMORY * this.#calls + calls
  }
}
