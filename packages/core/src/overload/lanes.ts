import type { Work } from './at-work.js'
import { ConcurrencyLimit } from './concurrency-limit.js'
import { Lane as LaneOf } from './lane.js'
import type { LanedRoute } from './laned-route.js'
import { Trial } from './trial.js'

export type Lane = LaneOf<LanedRoute>

/** Fewer slowed requests than this at work is chance, however slow they are. */
const LEAST_AT_WORK = 8
const UNKNOWN_AT_WORK = 4

/**
 * Moves routes between lanes. A route starts in the free lane. Routes that have slowed stand trial together. If they wait
 * behind a queue they join the limited lane, since they may share one pool. Otherwise they go back.
 */
export class Lanes {
  readonly free: Lane = new LaneOf(0)
  /** With those that have lost their limit, until their queue is empty. */
  all: readonly Lane[] = [this.free]
  limited: Lane | undefined
  /** Rises whenever the limited lane may have gained or lost a route. */
  changes = 0
  #onTrial: Lane | undefined
  /** Whether a route joined the trial late. It may have filled a shared pool meanwhile, so a failure is tried again. */
  #wasDisturbed = false
  readonly #suspects = new Set<LanedRoute>()
  /** Routes that had work piling up before they had a usual latency. */
  readonly #unknown = new Set<LanedRoute>()
  /** The routes that were let go, and how many each had at work then. */
  readonly #acquitted = new Map<LanedRoute, number>()
  readonly #least: number

  /** No limit is ever below `least`. */
  constructor(least: number) {
    this.#least = least
  }

  /** `total` is how many are at work on all routes. */
  started(work: Work<LanedRoute>, total: number): void {
    const { route, startedAt } = work
    const { lane } = route
    if (lane.limit) {
      lane.started(work)
      route.startedUnder(lane.limit, work)
    } else {
      route.started(work, total)
      if (route.usualMs === undefined && route.atWork === UNKNOWN_AT_WORK) this.#unknown.add(route)
      if (route.judge(startedAt)) this.#suspect(route, startedAt)
    }
  }

  ended(route: LanedRoute, now: number): void {
    const { lane } = route
    if (lane.limit === undefined) {
      if (route.judge(now)) this.#suspect(route, now)
      return
    }
    lane.ended(now)
    if (lane.isCalm(now)) this.lift(lane, now)
    // The routes on trial may be what slows the others, so those learn nothing meanwhile.
    else if (lane !== this.limited || this.#onTrial === undefined) this.#judge(lane.limit, route, now)
  }

  /** Lets all of a lane's routes go. What they take now is their usual latency. */
  lift(lane: Lane, now: number): void {
    const { limit } = lane
    const usualMs = limit instanceof Trial && limit.before.isOver(now) ? limit.before.meanMs(now) : undefined
    for (const route of lane.routes) {
      this.#acquitted.set(route, route.atWork)
      this.#free(route, usualMs)
    }
    lane.lift(now)
    if (lane === this.limited) this.limited = undefined
    if (lane === this.#onTrial) this.#onTrial = undefined
  }

  /** Forgets the lanes that have nothing left to do. */
  tidy(): void {
    const isInUse = (lane: Lane): unknown => lane === this.free || lane.limit || lane.queue.size > 0
    if (!this.all.every(isInUse)) this.all = this.all.filter(isInUse)
  }

  #judge(limit: Trial | ConcurrencyLimit, route: LanedRoute, now: number): void {
    const { lane } = route
    const finding = limit.judge(now, lane.isPressed(now))
    if (finding instanceof ConcurrencyLimit) this.#passTrial(lane, finding, now)
    else if (finding === 'no queue' && lane === this.#onTrial && this.#wasDisturbed) {
      this.#wasDisturbed = false
      this.#beginTrial(lane, limit.baseMs)
    } else if (finding === 'no queue') this.lift(lane, now)
    else if (route.isElsewhere(now)) {
      // If that was a mistake, it soon counts as slowed again.
      this.#free(route, route.usualMs)
      if (limit instanceof Trial) limit.repeat()
    }
  }

  #suspect(slowed: LanedRoute, now: number): void {
    const routes = this.#suspectsWith(slowed)
    const atWork = routes.reduce((sum, route) => sum + route.atWork, 0)
    if (atWork === 0 || (atWork < Math.max(LEAST_AT_WORK, this.#least) && this.#onTrial === undefined)) return
    this.#suspects.clear()
    this.#wasDisturbed = this.#onTrial !== undefined
    this.#onTrial ??= this.#laneForTrial(now)
    const lane = this.#onTrial
    // A route that went on flooding a shared pool has spoilt the trial, so one that matters starts it again.
    if (!this.#wasDisturbed || atWork > 0.5 * lane.atWork) {
      const usualSum = routes.reduce((sum, route) => sum + route.atWork * (route.usualMs ?? slowed.usualMs ?? 0), 0)
      const usualMs = (usualSum + lane.atWork * (lane.limit?.baseMs ?? 0)) / (atWork + lane.atWork)
      this.#beginTrial(lane, usualMs)
    }
    for (const route of routes) {
      lane.slowedMs = Math.max(lane.slowedMs, route.slowedMs ?? 0)
      route.moveTo(lane)
    }
  }

  #beginTrial(lane: Lane, usualMs: number): void {
    lane.limit = new Trial(usualMs, this.#least)
    for (const route of lane.routes) route.watchAfresh()
  }

  /** The free routes that have slowed, and still have work under way. */
  #suspectsWith(slowed: LanedRoute): LanedRoute[] {
    const suspects = this.#suspects.add(slowed)
    // Routes that share a pool may each have been let go because the others went on flooding it.
    for (const [route, atWorkThen] of this.#acquitted) {
      if (route.lane !== this.free || route.atWork <= atWorkThen / 2) this.#acquitted.delete(route)
      else if (route.atWork > 1.3 * atWorkThen) {
        route.slowedMs ??= slowed.slowedMs
        suspects.add(route)
      }
    }
    // Under overload from the first request, these never had the time to be quick.
    for (const route of this.#unknown) {
      if (route.lane !== this.free || route.usualMs !== undefined || route.atWork < UNKNOWN_AT_WORK) continue
      route.slowedMs = slowed.slowedMs
      suspects.add(route)
    }
    this.#unknown.clear()
    for (const route of suspects) if (route.slowedMs === undefined || route.atWork === 0) suspects.delete(route)
    return [...suspects]
  }

  /** New suspects may be why the last trial left a doubt, so they then stand trial with its routes. */
  #laneForTrial(now: number): Lane {
    const { limited } = this
    if (limited?.limit?.isProven === false) {
      this.limited = undefined
      this.changes++
      return limited
    }
    this.tidy()
    const lane: Lane = new LaneOf(now)
    this.all = [...this.all, lane]
    return lane
  }

  #passTrial(trial: Lane, limit: ConcurrencyLimit, now: number): void {
    this.#onTrial = undefined
    this.changes++
    this.limited ??= trial
    const { limited } = this
    if (limited.limit instanceof ConcurrencyLimit) limited.limit.absorb(limit)
    else limited.limit = limit
    for (const route of [...trial.routes]) route.moveTo(limited)
    if (limited === trial) return
    for (let queued = trial.queue.oldest; queued; queued = trial.queue.oldest) {
      trial.queue.delete(queued)
      limited.add(queued)
    }
    trial.lift(now)
  }

  #free(route: LanedRoute, usualMs: number | undefined): void {
    this.changes++
    route.moveTo(this.free)
    route.startAfresh(usualMs)
  }
}
