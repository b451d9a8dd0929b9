import { SpillwayError } from '../../errors.js'
import { Tenants } from './tenants.js'
import type { Turn } from './turn.js'
import type { Waiter } from './waiter.js'

/** The most calls that may wait in one limiter, over all its keys. As many again may be in line for the store's answer. */
export const MAX_WAITING = 100_000

/** The calls in all the queues of one limiter. */
export interface Totals {
  calls: number
  waiting: number
  /** The queue with tenants that was longest when one last grew. It makes room for others when the limiter is full. */
  longest?: WaitQueue | undefined
}

/**
 * The calls for one set of keys, by priority and then in call order, and the bounds on their number.
 * Linked, so that leaving from any place costs the same. Those with turns come first. Once one call is `waiting`, so are all behind it.
 * From the first call with a tenant on, this line ends at the next call to ask, and `Tenants` holds back the rest.
 */
export class WaitQueue {
  first: Waiter | undefined
  last: Waiter | undefined
  /** The first call without turns. */
  nextToAsk: Waiter | undefined
  /** The call that the store is deciding. */
  asking: Waiter | undefined
  readonly #totals: Totals
  readonly #refuse: (waiter: Waiter, refusal: SpillwayError) => void
  #tenants: Tenants | undefined
  /** With tenants: the calls that are not yet known to have to wait, in call order. */
  #undecided: Set<Waiter> | undefined
  #waiting = 0
  /** Whether a call stands behind a lower one that was not yet known to have to wait. */
  #unsorted = false

  constructor(totals: Totals, refuse: (waiter: Waiter, refusal: SpillwayError) => void) {
    this.#totals = totals
    this.#refuse = refuse
  }

  *[Symbol.iterator](): Iterator<Waiter> {
    for (let waiter = this.first; waiter; waiter = waiter.behind) yield waiter
    if (this.#tenants) yield* this.#tenants.heldBack()
  }

  /** Throws if there is no room for the call. */
  join(waiter: Waiter): void {
    if (waiter.tenant !== '') this.#tenants ??= this.#splitByTenant()
    const tenants = this.#tenants
    const waits = tenants ? this.#waiting > 0 : this.last?.waiting
    const tooManyUndecided = this.nextToAsk && this.#totals.calls - this.#totals.waiting >= MAX_WAITING
    const refusal = waits ? this.#refusalOf(waiter) : tooManyUndecided && limiterFull()
    while (refusal) {
      const loser = tenants && this.#loserTo(waiter, tenants.callsOf(waiter) + 1)
      if (!loser) throw refusal
      loser.queue.#refuse(loser.waiter, refusal)
      if (!waits || loser.waiter.waiting) break
    }
    if (waits) this.#count(waiter)
    else this.#undecided?.add(waiter)
    this.#totals.calls++
    if (tenants) {
      tenants.holdBack(waiter)
      this.#fillLine(tenants)
    } else this.#place(waiter)
  }

  /** The store has admitted the next call to ask. */
  giveTurns(waiter: Waiter, turns: readonly Turn[]): void {
    waiter.turns = turns
    this.nextToAsk = waiter.behind
    if (this.#tenants) this.#fillLine(this.#tenants)
  }

  leave(waiter: Waiter): void {
    const tenants = this.#tenants
    if (!tenants || tenants.isInLine(waiter)) {
      const heir = tenants && waiter.waiting && waiter.call.signal?.aborted && tenants.takeInsteadOf(waiter)
      if (heir) this.#handOver(waiter, heir)
      else {
        this.#link(waiter.ahead, waiter.behind)
        if (this.nextToAsk === waiter) this.nextToAsk = waiter.behind
      }
    }
    this.#totals.calls--
    if (waiter.waiting) {
      this.#waiting--
      this.#totals.waiting--
    }
    waiter.left = true
    waiter.stopListening?.()
    waiter.pulse?.stop()
    if (!tenants) return
    this.#undecided?.delete(waiter)
    tenants.remove(waiter)
    this.#fillLine(tenants)
    if (!this.first && this.#totals.longest === this) this.#totals.longest = undefined
  }

  mayWait(waiter: Waiter): boolean {
    if (!this.#refusalOf(waiter)) return true
    return this.#tenants !== undefined && this.#loserTo(waiter, this.#tenants.callsOf(waiter)) !== undefined
  }

  /** `from` has to wait, and so do those behind it. Returns false if it is refused or overtaken. */
  makeWait(from: Waiter): boolean {
    if (this.#tenants) return this.#makeTenantsWait(from, this.#tenants)
    for (let waiter: Waiter | undefined = from; waiter && !waiter.waiting; waiter = waiter.behind) {
      const refusal = this.#refusalOf(waiter)
      if (refusal) this.#refuse(waiter, refusal)
      else this.#count(waiter)
      if (!from.waiting) return false
    }
    return !this.#unsorted || this.#sortFrom(from)
  }

  #makeTenantsWait(from: Waiter, tenants: Tenants): boolean {
    this.#findRoom(from, tenants)
    if (from.left) return false
    if (this.#undecided?.size) {
      const ahead = new Set<Waiter>()
      for (let waiter = from.ahead; waiter; waiter = waiter.ahead) ahead.add(waiter)
      const behind = [...this.#undecided].filter((waiter) => !ahead.has(waiter))
      for (const waiter of behind.sort(byPriority)) this.#findRoom(waiter, tenants)
      if (from.left) return false
    }
    const { ahead } = from
    if (this.#unsorted) this.#sortFrom(from)
    this.#fillLine(tenants)
    return from.ahead === ahead
  }

  /** Counts the call as waiting, or refuses it. Refusing an undecided call frees no place, so this may take several. */
  #findRoom(waiter: Waiter, tenants: Tenants): void {
    while (!waiter.left && !waiter.waiting) {
      const refusal = this.#refusalOf(waiter)
      if (refusal) {
        const newest = tenants.newestLike(waiter)
        const own = newest.call.maxQueue === waiter.call.maxQueue && !newest.waiting ? newest : waiter
        const loser = this.#loserTo(waiter, tenants.callsOf(waiter)) ?? { queue: this, waiter: own }
        loser.queue.#refuse(loser.waiter, refusal)
        if (!loser.waiter.waiting) continue
      }
      this.#count(waiter)
    }
  }

  /** The call to refuse instead of this one, whose tenant has `calls` with it. */
  #loserTo(waiter: Waiter, calls: number): { queue: WaitQueue; waiter: Waiter } | undefined {
    const { maxQueue } = waiter.call
    if (maxQueue === 0) return undefined
    const { longest, waiting } = this.#totals
    const limiterIsFull = waiting >= MAX_WAITING && this.#waiting < maxQueue
    for (const queue of limiterIsFull && longest ? [longest, this] : [this]) {
      const loser = queue.#tenants?.lastOfLargest(calls, waiter.priority)
      if (loser && loser.tenant !== waiter.tenant) return { queue, waiter: loser }
    }
    return undefined
  }

  /** Why there is no room for the call to wait, if there is none. */
  #refusalOf({ waiting, call: { maxQueue } }: Waiter): SpillwayError | undefined {
    if (waiting) return undefined
    if (this.#waiting < maxQueue) return this.#totals.waiting < MAX_WAITING ? undefined : limiterFull()
    const message = `The queue for this key is full at ${maxQueue} calls: try again later, or raise "maxQueue".`
    return new SpillwayError('SPILLWAY_QUEUE_FULL', message)
  }

  /** Holds back the calls that came before the first tenant's, but for those that the store has been asked about. */
  #splitByTenant(): Tenants {
    const tenants = new Tenants()
    const waiters = [...this]
    this.#undecided = new Set(waiters.filter(({ waiting }) => !waiting))
    const inLine =
      Math.max(waiters.indexOf(this.nextToAsk ?? (this.last as Waiter)), waiters.indexOf(this.asking as Waiter)) + 1
    this.#link(waiters[inLine - 1], undefined)
    for (const waiter of waiters.slice(0, inLine)) tenants.addInLine(waiter)
    for (const waiter of waiters.slice(inLine)) tenants.holdBack(waiter)
    return tenants
  }

  /** Lets a call into the line if none there is left to ask, or if it outranks the one that is. */
  #fillLine(tenants: Tenants): void {
    const { next } = tenants
    const { nextToAsk } = this
    if (!next) return
    if (!nextToAsk || (nextToAsk.priority < next.priority && !this.#mayNeedNoWait(nextToAsk)))
      this.#place(tenants.take())
  }

  #mayNeedNoWait(waiter: Waiter): boolean {
    return !waiter.waiting && (waiter.turns !== undefined || waiter === this.asking)
  }

  #place(waiter: Waiter): void {
    let ahead = this.last
    while (ahead && ahead.priority < waiter.priority) {
      // A call that may need no wait at all is not overtaken.
      if (this.#mayNeedNoWait(ahead)) {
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
  }

  /**
   * The tenant keeps the places that it has in the line: its calls move up, and `heir` takes the last.
   * Otherwise a tenant whose oldest calls keep timing out would never reach the front.
   */
  #handOver(leaving: Waiter, heir: Waiter): void {
    const places: Waiter[] = []
    for (let waiter: Waiter | undefined = leaving; waiter; waiter = waiter.behind) places.push(waiter)
    const isOwn = ({ tenant, priority }: Waiter): boolean => tenant === heir.tenant && priority === heir.priority
    const own = [...places.filter(isOwn).slice(1), heir]
    let { ahead } = leaving
    if (ahead === undefined || ahead.turns) this.nextToAsk = own[0]
    abandonTurnsFrom(leaving.behind)
    for (const place of places) {
      const waiter = isOwn(place) ? (own.shift() as Waiter) : place
      this.#link(ahead, waiter)
      ahead = waiter
    }
    this.#link(ahead, undefined)
  }

  /** Returns whether `from` kept its place and its turns. */
  #sortFrom(from: Waiter): boolean {
    this.#unsorted = false
    const waiters: Waiter[] = []
    for (let waiter: Waiter | undefined = from; waiter; waiter = waiter.behind) waiters.push(waiter)
    const sorted = [...waiters].sort(byPriority)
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
    if (!this.#undecided) return
    this.#undecided.delete(waiter)
    const { longest } = this.#totals
    if (!longest || longest.#waiting < this.#waiting) this.#totals.longest = this
  }
}

function byPriority(one: Waiter, other: Waiter): number {
  return other.priority - one.priority
}

function abandonTurnsFrom(from: Waiter | undefined): void {
  for (let waiter = from; waiter?.turns; waiter = waiter.behind) waiter.abandon()
}

function limiterFull(): SpillwayError {
  return new SpillwayError('SPILLWAY_QUEUE_FULL', `${MAX_WAITING} calls wait in this limiter: try again later.`)
}
