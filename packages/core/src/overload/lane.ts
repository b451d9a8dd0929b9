import type { Work } from './at-work.js'
import type { ConcurrencyLimit } from './concurrency-limit.js'
import { FairQueue, type Item } from './fair-queue.js'
import { Overdraft } from './overdraft.js'
import { Trial } from './trial.js'

/** A backlog that the event loop works off within this time is a burst. */
export const BURST_MS = 1000
/** The same behind a limit, or `BURST_LATENCIES` times the base latency if that is longer. */
const LIMITED_BURST_MS = 550
const BURST_LATENCIES = 5
/** The clients of a slower service expect no answer within a second, so a backlog may stand for `SLOW_LATENCIES`. */
const SLOW_MS = 250
const SLOW_LATENCIES = 8
/** For this long after a refusal behind a limit, a backlog is no burst. */
const WARY_MS = 5000
/** A limit is lifted when it has not been in full use for this long, or for `CALM_LATENCIES`. */
const CALM_MS = 5000
const CALM_LATENCIES = 10
/** An experiment is given up when no work has ended for this long, or for two of its latencies: a queue would move. */
const STALL_MS = 1000
/** It is also given up this long after the backlog has drained, or `DOUBT_LATENCIES`, or as long as the draining took. */
const DOUBT_MS = 10_000
const DOUBT_LATENCIES = 40
/** This many arrivals for each piece of work that ends are a flood. */
const FLOOD = 5

export interface Queued<Route = unknown> extends Item {
  readonly route: Route
  readonly since: number
  /** Its tenant's lead as it joined the queue. */
  lead: number
  /** Gets the work if its turn has come, and undefined if it is shed. */
  readonly onTurn: (work: Work<Route> | undefined, waitedMs: number) => void
}

/** The routes that share a limit, or that have none, and the work that waits for them. It decides when that is overload. */
export class Lane<Route> {
  readonly queue: FairQueue<Queued<Route>> = new FairQueue()
  /** Empty in a lane with no limit. */
  readonly routes: Set<Route> = new Set()
  limit: Trial | ConcurrencyLimit | undefined
  atWork = 0
  /** The longest latency at which one of its routes was found to have slowed. */
  slowedMs = 0
  /** When its limit was last in full use. */
  #reachedAt: number
  /** When its work last ended, and when more than the limit were last at work. */
  #progressAt: number
  #drainedAt = 0
  /** A wait that an experiment caused is no sign that the event loop is overloaded. */
  #heldUntil = 0
  #standingSince = 0
  #arrivals = 0
  #endings = 0
  #overdraft = new Overdraft()
  #overloadedUntil = Number.NEGATIVE_INFINITY

  constructor(now: number) {
    this.#reachedAt = this.#progressAt = now
  }

  get hasRoom(): boolean {
    return this.limit === undefined || this.atWork < this.limit.value
  }

  /** How long a backlog may stand before work is refused. */
  get patienceMs(): number {
    const baseMs = this.limit?.baseMs ?? 0
    return baseMs > SLOW_MS ? SLOW_LATENCIES * baseMs : this.#burstMs
  }

  get #burstMs(): number {
    return this.limit ? Math.max(LIMITED_BURST_MS, BURST_LATENCIES * this.limit.baseMs) : BURST_MS
  }

  /** When a lane that holds work without proof must let it go, unless some work ends first. */
  get givesUpAt(): number {
    const { limit, queue } = this
    if (limit?.isProven !== false || queue.oldest === undefined) return Number.POSITIVE_INFINITY
    const heldSince = Math.max(queue.oldest.since, this.#drainedAt)
    const stallsAt = this.#progressAt + Math.max(STALL_MS, 2 * this.slowedMs)
    const doubtMs = Math.max(DOUBT_MS, DOUBT_LATENCIES * limit.baseMs, this.#drainedAt - this.#standingSince)
    return Math.min(stallsAt, heldSince + doubtMs)
  }

  started(work: Work<Route>): void {
    this.limit?.started(work, this.atWork, this.queue.size)
    if (!this.hasRoom || this.limit?.value === Number.POSITIVE_INFINITY) this.#reachedAt = work.startedAt
  }

  ended(now: number): void {
    this.#progressAt = now
    this.#overdraft.ended()
    this.#endings++
    if (!this.hasRoom || this.queue.size > 0) this.#reachedAt = now
    if (this.atWork > (this.limit?.value ?? 0)) this.#drainedAt = now
  }

  isCalm(now: number): boolean {
    return now - this.#reachedAt > Math.max(CALM_MS, CALM_LATENCIES * (this.limit?.baseMs ?? 0))
  }

  add(queued: Queued<Route>): void {
    if (this.queue.size === 0) {
      this.#standingSince = queued.since
      this.#arrivals = this.#endings = 0
      if (!this.isRefusing(queued.since)) this.#overdraft = new Overdraft()
    }
    this.#arrivals++
    this.queue.add(queued)
    queued.lead = this.queue.leadOf(queued.tenant)
    this.#overdraft.arrived(queued)
  }

  /** Lets all its work go, as fast as the event loop takes it. */
  lift(now: number): void {
    this.limit = undefined
    this.#heldUntil = now
    this.#overloadedUntil = Number.NEGATIVE_INFINITY
  }

  /** Whether it has refused work lately. */
  isRefusing(now: number): boolean {
    return now < this.#overloadedUntil
  }

  /**
   * Whether an experiment goes on although no more can be held, so that the surplus is refused. It does in a flood, if
   * older work keeps ending and none that it times has, as in a long queue. Letting go would grow that without bound.
   */
  outlastsOverflow(now: number): boolean {
    const { limit } = this
    if (this.isRefusing(now)) return true
    if (!(limit instanceof Trial) || this.#arrivals < FLOOD * this.#endings) return false
    return limit.before.running === limit.before.members && now - this.#progressAt < limit.baseMs
  }

  /** Whether the backlog is more than a burst. */
  isPressed(now: number, patienceMs: number = this.#burstMs): boolean {
    if (this.isRefusing(now)) return true
    const { oldest, size } = this.queue
    if (oldest === undefined) return false
    const { limit } = this
    const waitedMs = now - Math.max(oldest.since, this.#heldUntil)
    // An experiment makes work wait too, so the backlog must also be one that takes that long to work off.
    const isLong = limit === undefined || limit instanceof Trial || size >= 0.8 * limit.throughput * patienceMs
    if (waitedMs >= (isLong ? 1 : 4) * patienceMs) return true
    // Chance alone makes a backlog of about the square root of the arrivals.
    const hasStood = now - Math.max(this.#standingSince, this.#heldUntil) >= BURST_MS
    return limit === undefined && hasStood && size > 4 * Math.sqrt(this.#arrivals)
  }

  isOverloaded(now: number): boolean {
    return this.limit?.isProven !== false && this.isPressed(now, this.patienceMs)
  }

  noteRefused(now: number): void {
    this.#overloadedUntil = now + (this.limit ? Math.max(WARY_MS, 2 * this.patienceMs) : BURST_MS)
  }

  /** Whether work that has waited in vain may start all the same. */
  mayOverdraw({ priority, tenant, lead }: Queued<Route>): boolean {
    // A flooding tenant's first requests had no lead, and a long wait wears any lead down.
    const rank = { priority, lead: Math.max(lead, this.queue.leadOf(tenant)) }
    return this.limit !== undefined && this.#overdraft.allows(rank)
  }
}
