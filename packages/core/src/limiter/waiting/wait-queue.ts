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
 * The calls for one set of keys, by priority and then in call order, and the bounds on their number.
 * Linked, so that leaving from any place costs the same. Those with turns come first. Once one call is `waiting`, so are all behind it.
 */
export class WaitQueue {
  first: Waiter | undefined
  last: Waiter | undefined
  /** The first call without turns. */
  nextToAsk: Waiter | undefined
  readonly #totals: Totals
  #waiting = 0
  /** Whether a call stands behind a lower one that was not yet known to have to wait. */
  #unsorted = false

  constructor(totals: Totals) {
    this.#totals = totals
  }

  /** Throws if there is no room for the call. `asking` is the call that the store is deciding. */
  join(waiter: Waiter, asking: Waiter | undefined): void {
    if (this.last?.waiting) {
      const refusal = this.refusalOf(waiter)
      if (refusal) throw refusal
      this.#count(waiter)
    } else if (this.nextToAsk && this.#totals.calls - this.#totals.waiting >= MAX_WAITING) throw limiterFull()
    let ahead = this.last
    while (ahead && ahead.priority < waiter.priority) {
      // A call that may need no wait at all is not overtaken.
      if (!ahead.waiting && (ahead.turns || ahead === asking)) {
        this.#unsorted = true
        break
      }
      ahead = ahead.ahead
    }
    const behind = ahead ? ahead.behind : this.first
    this.#link(ahead, waiter)
    this.#link(waiter, behind)
    if (ahead === undefined || ahead.turns) this.nextToAsk = waiter
    abandonTurnsFrom(behind)
    this.#totals.calls++
  }

  leave(waiter: Waiter): void {
    this.#link(waiter.ahead, waiter.behind)
    if (this.nextToAsk === waiter) this.nextToAsk = waiter.behind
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

  /** `from` has to wait, and so do those behind it. Returns false if it is refused or overtaken. */
  makeWait(from: Waiter, refuse: (waiter: Waiter, refusal: SpillwayError) => void): boolean {
    for (let waiter: Waiter | undefined = from; waiter && !waiter.waiting; waiter = waiter.behind) {
      const refusal = this.refusalOf(waiter)
      if (refusal) refuse(waiter, refusal)
      else this.#count(waiter)
      if (!from.waiting) return false
    }
    return !this.#unsorted || this.#sortFrom(from)
  }

  /** Returns whether `from` kept its place and its turns. */
  #sortFrom(from: Waiter): boolean {
    this.#unsorted = false
    const waiters: Waiter[] = []
    for (let waiter: Waiter | undefined = from; waiter; waiter = waiter.behind) waiters.push(waiter)
    const sorted = [...waiters].sort((one, other) => other.priority - one.priority)
    const moved = sorted.findIndex((waiter, index) => waiter !== waiters[index])
    if (moved < 0) return true
    let { ahead } = waiters[moved]
    if (ahead === undefined || ahead.turns) this.nextToAsk = sorted[moved]
    abandonTurnsFrom(waiters[moved])
    for (const waiter of sorted.slice(moved)) {
      this.#link(ahead, waiter)
      ahead = waiter
    }
    this.#link(ahead, undefined)
    return moved > 0
  }

  #link(ahead: Waiter | undefined, behind: Waiter | undefined): void {
    if (ahead) ahead.behind = behind
    else this.first = behind
    if (behind) behind.ahead = ahead
    else this.last = ahead
  }

  #count(waiter: Waiter): void {
    waiter.waiting = true
    this.#waiting++
    this.#totals.waiting++
  }
}

function abandonTurnsFrom(from: Waiter | undefined): void {
  for (let waiter = from; waiter?.turns; waiter = waiter.behind) waiter.abandon()
}

function limiterFull(): SpillwayError {
  return new SpillwayError('SPILLWAY_QUEUE_FULL', `${MAX_WAITING} calls wait in this limiter: try again later.`)
}
