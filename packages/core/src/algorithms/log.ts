/** The object and its two arrays, and two numbers with the room that a growing array keeps spare. */
const EMPTY_BYTES = 160
const ENTRY_BYTES = 24

/**
 * Charges in order of time, one entry a millisecond at most. An entry holds the running total rather than its own
 * cost, so that any question is one search, however long the log.
 */
export class Log {
  #times: number[] = []
  #totals: number[] = []
  /** The index of the oldest entry. Those before it are dropped in bulk. */
  #oldest = 0
  #droppedTotal = 0

  /** About how much of the heap it takes. */
  get bytes(): number {
    return EMPTY_BYTES + this.#times.length * ENTRY_BYTES
  }

  get newestTime(): number {
    return this.#times[this.#times.length - 1]
  }

  /** The cost charged later than `time`. */
  costAfter(time: number): number {
    return this.#totalBefore(this.#times.length) - this.#totalBefore(this.#firstAbove(this.#times, time))
  }

  /** The time of the entry that must age out for `cost` or less to be left. */
  timeLeaving(cost: number): number {
    const total = this.#totalBefore(this.#times.length)
    return this.#times[Math.min(this.#firstAbove(this.#totals, total - cost - 1), this.#times.length - 1)]
  }

  add(time: number, cost: number): void {
    const length = this.#times.length
    if (length === 0) {
      // An array that is added to takes room for 17 at once, and most keys of a flood never come back.
      this.#times = [time]
      this.#totals = [this.#droppedTotal + cost]
      return
    }
    const index = length > this.#oldest && this.newestTime === time ? length - 1 : length
    this.#totals[index] = this.#totalBefore(length) + cost
    this.#times[index] = time
  }

  /** Takes `cost` off the entry at `time`, which holds at least that. An entry that is left with nothing goes. */
  subtract(time: number, cost: number): void {
    const index = this.#firstAbove(this.#times, time - 1)
    for (let later = index; later < this.#totals.length; later++) this.#totals[later] -= cost
    if (this.#totals[index] > this.#totalBefore(index)) return
    this.#times.splice(index, 1)
    this.#totals.splice(index, 1)
  }

  dropThrough(time: number): void {
    const first = this.#firstAbove(this.#times, time)
    this.#droppedTotal = this.#totalBefore(first)
    this.#oldest = first
    if (first * 2 <= this.#times.length) return
    this.#times.splice(0, first)
    this.#totals.splice(0, first)
    this.#oldest = 0
  }

  #totalBefore(index: number): number {
    return index > this.#oldest ? this.#totals[index - 1] : this.#droppedTotal
  }

  /** Doubles its stride from the oldest entry and then halves it, since the answer is nearly always at that end. */
  #firstAbove(values: number[], bound: number): number {
    let low = this.#oldest
    let high = low
    for (let stride = 1; high < values.length && values[high] <= bound; stride *= 2) {
      low = high + 1
      high = Math.min(high + stride, values.length)
    }
    while (low < high) {
      const middle = Math.floor((low + high) / 2)
      if (values[middle] <= bound) low = middle + 1
      else high = middle
    }
    return low
  }
}
