import type { Work } from './at-work.js'
import { Cohort } from './cohort.js'
import type { Lane } from './lane.js'
import { Route } from './route.js'
import { Trial } from './trial.js'

const COHORT_SIZE = 24

/** A route in its lane. Under a limit, it watches for signs that it does not share the queue of the lane's other routes. */
export class LanedRoute extends Route {
  lane: Lane<LanedRoute>
  /** How many it had at work as it entered its lane, or as its trial began. */
  #broughtIn = 0
  /** Its work during a trial's cut, and at a steady limit. */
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
    this.watchAfresh()
  }

  watchAfresh(): void {
    this.#broughtIn = this.atWork
    this.#crowded = this.#uncrowded = undefined
  }

  startedUnder(limit: NonNullable<Lane<LanedRoute>['limit']>, work: Work): void {
    const { atWork } = this.lane
    if (limit.isSteady) {
      this.#crowded ??= new Cohort(COHORT_SIZE)
      if (atWork >= 0.8 * limit.value && atWork <= 1.5 * limit.value) this.#crowded.offer(work, atWork)
    } else if (limit instanceof Trial && atWork <= limit.value && limit.before.isFull) {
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
    if (crowded === undefined || crowded.members < 6 || crowded.running > crowded.members / 8) return false
    if (crowded.isFull) this.#crowded = undefined
    const crowdedMs = crowded.meanMs(now)
    const noiseMs = 2 * crowded.errorMs
    // It takes far too long for the lane's queue to explain, or less than the wait in that queue alone.
    const isTooSlow = crowdedMs - noiseMs > 2 * (this.usualMs ?? Number.POSITIVE_INFINITY) + 3 * limit.latencyMs
    return isTooSlow || (crowded.isFull && crowdedMs + noiseMs < 0.25 * (limit.latencyMs - limit.baseMs))
  }

  /** Whether its work has finished well ahead of the others'. */
  #hasOvertaken(trial: Trial, now: number): boolean {
    if (this.atWork > 0) return false
    if (this.#broughtIn >= 4 && this.lane.atWork > 2 * trial.value) return true
    const uncrowded = this.#uncrowded
    return uncrowded !== undefined && uncrowded.members > 1 && uncrowded.meanMs(now) < 0.1 * trial.before.meanMs(now)
  }
}
