import { Refunds } from './refunds.js'

/** The object and its two arrays; two numbers, with the room that a growing array keeps spare. */
const EMPTY_BYTES = 160
const ENTRY_BYTES = 24

/** A refund rewrites at most this many entries. */
const SHORT_TAIL = 32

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
  #refunds: Refunds | undefined

  static fromJSON(numbers: readonly number[]): Log {
    const log = new Log()
    let time = 0
    for (let index = 0; index < numbers.length; index += 2) {
      time += numbers[index]
      log.add(time, numbers[index + 1])
    }
    return log
  }

  /** Two numbers for each entry: the time since the entry before, and the cost. PostgreSQL's rows hold this form. */
  toJSON(): number[] {
    if (this.#refunds) this.#compact(this.#refunds)
    const numbers: number[] = []
    let time = 0
    for (let index = this.#oldest; index < this.#times.length; index++) {
      numbers.push(this.#times[index] - time, this.#totals[index] - this.#totalBefore(index))
      time = this.#times[index]
    }
    return numbers
  }

  /** About how much of the heap it takes. */
  get bytes(): number {
    return EMPTY_BYTES + this.#times.length * ENTRY_BYTES + (this.#refunds?.bytes ?? 0)
  }

  /** The time of the newest entry that has any cost left. */
  get newestTime(): number {
    const length = this.#times.length
    return this.#refunds?.end === length ? this.timeLeaving(0) : this.#times[length - 1]
  }

  /** The cost charged later than `time`. */
  costAfter(time: number): number {
    return this.#costFrom(this.#firstAfter(time))
  }

  /** The time of the entry that must age out for `cost` or less to be left. */
  timeLeaving(cost: number): number {
    return this.#times[Math.min(this.#first(Log.#leavesAtMost, cost), this.#times.length - 1)]
  }

  add(time: number, cost: number): void {
    const length = this.#times.length
    if (length === 0) {
      // An array that is added to takes room for 17 at once, and most keys of a flood never come back.
      this.#times = [time]
      this.#totals = [this.#droppedTotal + cost]
      return
    }
    const index = length > this.#oldest && this.#times[length - 1] === time ? length - 1 : length
    this.#totals[index] = this.#totalBefore(length) + cost
    this.#times[index] = time
  }

  /** Like `add`, at any time. */
  insert(time: number, cost: number): void {
    if (this.#times.length === this.#oldest || time >= this.#times[this.#times.length - 1]) {
      this.add(time, cost)
      return
    }
    if (this.#refunds) this.#compact(this.#refunds)
    const index = this.#firstAfter(time - 1)
    if (this.#times[index] !== time) {
      this.#totals.splice(index, 0, this.#totalBefore(index))
      this.#times.splice(index, 0, time)
    }
    for (let later = index; later < this.#totals.length; later++) this.#totals[later] += cost
  }

  /** Takes `cost` off the entry at `time`, which holds at least that. */
  subtract(time: number, cost: number): void {
    const index = this.#firstAfter(time - 1)
    const length = this.#times.length
    if (this.#refunds === undefined && length - index <= SHORT_TAIL) {
      this.#rewriteTail(index, cost)
      return
    }
    this.#refunds ??= new Refunds()
    this.#refunds.add(index, cost)
    if (this.#refunds.count * 2 > length) this.#compact(this.#refunds)
  }

  /** Moves every entry later. */
  shift(milliseconds: number): void {
    for (let index = this.#oldest; index < this.#times.length; index++) this.#times[index] += milliseconds
  }

  dropThrough(time: number): void {
    const first = this.#firstAfter(time)
    this.#droppedTotal = this.#totalBefore(first)
    this.#oldest = first
    if (first * 2 <= this.#times.length) return
    if (this.#refunds) {
      this.#compact(this.#refunds)
      return
    }
    this.#times.splice(0, first)
    this.#totals.splice(0, first)
    this.#oldest = 0
  }

  /** An entry that is left with nothing goes. */
  #rewriteTail(index: number, cost: number): void {
    for (let later = index; later < this.#totals.length; later++) this.#totals[later] -= cost
    if (this.#totals[index] > this.#totalBefore(index)) return
    this.#times.splice(index, 1)
    this.#totals.splice(index, 1)
  }

  /** Writes the refunds into the totals, and keeps only the entries that have any cost left. */
  #compact(refunds: Refunds): void {
    const refunded = refunds.from(this.#oldest)
    let kept = 0
    let totalBefore = this.#droppedTotal
    for (let index = this.#oldest; index < this.#times.length; index++) {
      const total = this.#totals[index] - (refunded - refunds.from(index + 1))
      if (total <= totalBefore) continue
      this.#times[kept] = this.#times[index]
      this.#totals[kept++] = total
      totalBefore = total
    }
    this.#times.length = kept
    this.#totals.length = kept
    this.#oldest = 0
    this.#refunds = undefined
  }

  #totalBefore(index: number): number {
    return index > this.#oldest ? this.#totals[index - 1] : this.#droppedTotal
  }

  #costFrom(index: number): number {
    return this.#totalBefore(this.#times.length) - this.#totalBefore(index) - (this.#refunds?.from(index) ?? 0)
  }

  #firstAfter(time: number): number {
    return this.#first(Log.#isAfter, time)
  }

  // These are static so that a search allocates no closure.
  static #isAfter(log: Log, index: number, time: number): boolean {
    return log.#times[index] > time
  }

  static #leavesAtMost(log: Log, index: number, cost: number): boolean {
    return log.#costFrom(index + 1) <= cost
  }

  /** Doubles its stride from the oldest entry and then halves it, since the answer is nearly always at that end. */
  #first(passes: (log: Log, index: number, bound: number) => boolean, bound: number): number {
    const length = this.#times.length
    let low = this.#oldest
    let high = low
    for (let stride = 1; high < length && !passes(this, high, bound); stride *= 2) {
      low = high + 1
      high = Math.min(high + stride, length)
    }
    while (low < high) {
      const middle = Math.floor((low + high) / 2)
      if (passes(this, middle, bound)) high = middle
      else low = middle + 1
    }
    return low
  }
}
