import type { Work } from './at-work.js'
import { Cohort } from './cohort.js'
import type { Lane } from './lane.js'
import { Route } from './route.js'
import { Trial } from './trial.js'

const COHORT_SIZE = 24

/** A route in its lane. Under a limit, it watches for signs that it does not share the queue of the lane's other routes. */
export class LanedRoute extends Route {
  lane: Lane<LanedRoute>
  /** How many it had at work as it entered its lane. */
  #broughtIn = 0
  /** Its work during the latest experiment, and since. */
  #uncrowded: Cohort | undefined
  #crowded: Cohort | undefined

  constructor(name: string, lane: Lane<LanedRoute>) {
    super(name)
    this.lane = lane
  }

  moveTo(lane: Lane<LanedRoute>): void {
    this.lane.routes.delete(this)
    this.lane.atWork -= this.atWork
    this.lane = lane
    lane.atWork += this.atWork
    if (lane.limit) lane.routes.add(this)
    this.#broughtIn = this.atWork
    this.#crowded = this.#uncrowded = undefined
  }

  startedUnder(limit: NonNullable<Lane<LanedRoute>['limit']>, work: Work): void {
    const { atWork } = this.lane
    if (limit.isSteady) {
      this.#crowded ??= new Cohort(COHORT_SIZE)
      if (atWork >= 0.8 * limit.value) this.#crowded.offer(work, atWork)
    } else if (atWork <= limit.value && Number.isFinite(limit.value)) {
      if (this.#crowded) this.#crowded = this.#uncrowded = undefined
      this.#uncrowded ??= new Cohort(COHORT_SIZE)
      this.#uncrowded.offer(work, atWork)
    }
  }

  /** Whether it has shown that it waits in another queue than the rest of its lane, or in none. */
  isElsewhere(now: number): boolean {
    const { limit, routes } = this.lane
    if (limit === undefined || routes.size < 2) return false
    if (limit instanceof Trial) return this.#hasOvertaken(limit, now)
    const crowded = this.#crowded
    const uncrowded = this.#uncrowded
    if (crowded === undefined || crowded.members < 6 || crowded.running > crowded.members / 8) return false
    const crowdedMs = crowded.meanMs(now)
    // The lane's queue is far too short to explain its latency.
    if (crowdedMs - 2 * crowded.errorMs > 2 * (this.usualMs ?? Number.POSITIVE_INFINITY) + 3 * limit.baseMs) return true
    if (!crowded.isFull) return false
    this.#crowded = new Cohort(COHORT_SIZE)
    if (uncrowded === undefined || uncrowded.members < 4) return false
    // It is no faster during a probe.
    const noiseMs = 2 * Math.hypot(crowded.errorMs, uncrowded.errorMs)
    return Math.abs(crowdedMs - uncrowded.meanMs(now)) + noiseMs < 0.25 * limit.baseMs
  }

  /** Whether its work has finished well ahead of the others'. */
  #hasOvertaken(trial: Trial, now: number): boolean {
    if (this.atWork > 0) return false
    if (this.#broughtIn >= 4 && this.lane.atWork > 2 * trial.value) return true
    const uncrowded = this.#uncrowded
    return uncrowded !== undefined && uncrowded.members > 1 && uncrowded.meanMs(now) < 0.1 * trial.before.meanMs(now)
  }
}
