const HALF_SECOND_MS = 500

/** What a key spent in this half second and the one before, which is never more than in the last second. */
export class RecentSpend {
  #half = 0
  #current = 0
  #previous = 0

  add(units: number, now: number): void {
    this.#moveTo(now)
    this.#current += units
  }

  /** Takes off the latest units first. */
  remove(units: number): void {
    const current = this.#current - units
    this.#current = Math.max(0, current)
    if (current < 0) this.#previous = Math.max(0, this.#previous + current)
  }

  total(now: number): number {
    this.#moveTo(now)
    return this.#current + this.#previous
  }

  #moveTo(now: number): void {
    const half = Math.floor(now / HALF_SECOND_MS)
    if (half === this.#half) return
    this.#previous = half === this.#half + 1 ? this.#current : 0
    this.#current = 0
    this.#half = half
  }
}
