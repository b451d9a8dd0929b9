import { SpillwayError } from '../../errors.js'
import type { Waiter } from './waiter.js'

/** The most calls that may wait in one limiter, over all its keys. As many again may be in line for the store's answer. */
export const MAX_WAITING = 100_000

/** The calls in all the queues of one limiter. */
export interface Totals {
  calls: number
  waiting: number
}

/**
 * The calls for one key, in order, and the bounds on their number. Linked, so that leaving from any place costs the same.
 * Those with a reservation come first. Once one call is `waiting`, so are all behind it.
 */
export class WaitQueue {
  first: Waiter | undefined
  last: Waiter | undefined
  /** The first call without a reservation. */
  nextToAsk: Waiter | undefined
  readonly #totals: Totals
  #waiting = 0

  constructor(totals: Totals) {
    this.#totals = totals
  }

  /** Throws if there is no room for the call. */
  join(waiter: Waiter): void {
    if (this.last?.waiting) {
      const refusal = this.refusalOf(waiter)
      if (refusal) throw refusal
      this.#count(waiter)
    } else if (this.nextToAsk && this.#totals.calls - this.#totals.waiting >= MAX_WAITING) throw limiterFull()
    waiter.ahead = this.last
    if (this.last) this.last.behind = waiter
    else this.first = waiter
    this.last = waiter
    this.nextToAsk ??= waiter
    this.#totals.calls++
  }

  leave(waiter: Waiter): void {
    const { ahead, behind } = waiter
    if (ahead) ahead.behind = behind
    else this.first = behind
    if (behind) behind.ahead = ahead
    else this.last = ahead
    if (this.nextToAsk === waiter) this.nextToAsk = behind
    this.#totals.calls--
    if (waiter.waiting) {
      this.#waiting--
      this.#totals.waiting--
    }
    waiter.left = true
    waiter.stopListening?.()
  }

  /** Why the call may not wait, if it may not. */
  refusalOf({ waiting, call: { maxQueue } }: Waiter): SpillwayError | undefined {
    if (waiting) return undefined
    if (this.#waiting < maxQueue) return this.#totals.waiting < MAX_WAITING ? undefined : limiterFull()
    const message = `The queue for this key is full at ${maxQueue} calls: try again later, or raise "maxQueue".`
    return new SpillwayError('SPILLWAY_QUEUE_FULL', message)
  }

  /** `from` has to wait, and so do those behind it. Returns false if it is refused, which leaves the others undecided. */
  makeWait(from: Waiter, refuse: (waiter: Waiter, refusal: SpillwayError) => void): boolean {
    for (let waiter: Waiter | undefined = from; waiter && !waiter.waiting; waiter = waiter.behind) {
      const refusal = this.refusalOf(waiter)
      if (refusal) refuse(waiter, refusal)
      else this.#count(waiter)
      if (!from.waiting) return false
    }
    return true
  }

  #count(waiter: Waiter): void {
    waiter.waiting = true
    this.#waiting++
    this.#totals.waiting++
  }
}

function limiterFull(): SpillwayError {
  return new SpillwayError('SPILLWAY_QUEUE_FULL', `${MAX_WAITING} calls wait in this limiter: try again later.`)
}
