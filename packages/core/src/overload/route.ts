import type { Work } from './at-work.js'
import { Cohort, LEAST_COHORT } from './cohort.js'

/** A cohort this small can already show that a route has slowed. */
const LEAST_MEMBERS = 4
/** A route whose first cohort takes longer than this to fill is quiet. */
const QUIET_MS = 1000
/** Between cohorts, so that a busy route times only a few of its requests. */
const PAUSE_MS = 5
/** A route has slowed if it takes this many times its usual latency, and `SLOWER_MS` more. */
const SLOWER = 2.5
const SLOWER_MS = 75
/** Work that starts among fewer than this many times the usual crowd is not waiting in a queue of ours. */
const MORE_CROWDED = 1.5
/** The weight of each cohort in what is usual. */
const WEIGHT = 0.2

/** One kind of work. It knows its usual latency, and notices when it has slowed in a growing crowd. */
export class Route {
  readonly name: string
  atWork = 0
  usedAt = 0
  /** Undefined until a cohort has shown it. */
  usualMs: number | undefined
  /** The latest cohort's latency, if that showed it to have slowed. */
  slowedMs: number | undefined
  #usualCrowd = 0
  #usualTotal = 0
  #mostAtWork = 0
  #opensAt = 0
  #cohort = new Cohort(LEAST_COHORT)
  /** How many were at work on all routes as the cohort filled. */
  #total = 0
  /** The first cohort, while it alone says what is usual. */
  #first: Cohort | undefined
  /** The cohort before, which is learnt from once its slowest members have had their time. */
  #earlier: { readonly cohort: Cohort; readonly total: number } | undefined

  constructor(name: string) {
    this.name = name
  }

  /** `total` is how many are at work on all routes. */
  started(work: Work, total: number): void {
    if (this.#cohort.isFull || work.startedAt < this.#opensAt) return
    this.#cohort.offer(work, this.atWork)
    this.#total = total
  }

  /** Call it whenever work starts or ends. Returns whether a cohort has just shown the route to have slowed. */
  judge(now: number): boolean {
    const cohort = this.#cohort
    if (this.usualMs === undefined) {
      // A quiet route may be flooded before its first cohort is full.
      const isQuiet = cohort.members > 1 && cohort.running === 0 && now - cohort.openedAt > QUIET_MS
      if (!cohort.isMostlyOver && !isQuiet) return false
      this.#learn(cohort, this.#total, now, 1)
      this.#first = cohort
      this.#cohort = new Cohort(LEAST_COHORT)
      return false
    }
    if (cohort.members < LEAST_MEMBERS) return false
    if (this.#first) this.usualMs = this.#first.meanMs(now) || this.usualMs
    const { usualMs } = this
    const latencyMs = cohort.meanMs(now)
    const hasSlowed = isSlow(latencyMs, usualMs) && this.#crowding(cohort, this.#total) > MORE_CROWDED
    if (!hasSlowed && !cohort.isMostlyOver) return false

    this.slowedMs = hasSlowed ? latencyMs : undefined
    const earlier = this.#earlier
    this.#first = undefined
    this.#earlier = hasSlowed ? undefined : { cohort, total: this.#total }
    this.#cohort = new Cohort(LEAST_COHORT)
    if (hasSlowed) return true
    this.#opensAt = now + PAUSE_MS
    if (isSlow(latencyMs, usualMs)) this.#learn(cohort, this.#total, now, 1)
    // Slower and more crowded at once is how a queue begins, so that is never learnt as usual.
    else if (
      earlier &&
      (earlier.cohort.meanMs(now) <= usualMs || this.#crowding(earlier.cohort, earlier.total) <= 1.1)
    ) {
      this.#learn(earlier.cohort, earlier.total, now, WEIGHT)
    }
    return false
  }

  /** Call it as work arrives. While the route is slow, it is true of each arrival that makes the most at work so far. */
  isFallingBehind(): boolean {
    const isMost = this.slowedMs !== undefined && this.atWork > this.#mostAtWork
    if (isMost || this.slowedMs === undefined) this.#mostAtWork = this.atWork
    return isMost
  }

  /** Takes `usualMs` as usual, or else whatever the next cohort shows. */
  startAfresh(usualMs: number | undefined): void {
    this.usualMs = usualMs
    this.slowedMs = this.#earlier = this.#first = undefined
    this.#cohort = new Cohort(LEAST_COHORT)
  }

  #crowding({ crowd }: Cohort, total: number): number {
    return Math.max(crowd / this.#usualCrowd, total / this.#usualTotal)
  }

  #learn(cohort: Cohort, total: number, now: number, weight: number): void {
    this.usualMs = weight * cohort.meanMs(now) + (1 - weight) * (this.usualMs ?? 0)
    this.#usualCrowd += weight * (cohort.crowd - this.#usualCrowd)
    this.#usualTotal += weight * (total - this.#usualTotal)
  }
}

function isSlow(latencyMs: number, usualMs: number): boolean {
  return latencyMs > Math.max(SLOWER * usualMs, usualMs + SLOWER_MS)
}
