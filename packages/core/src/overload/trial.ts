import type { Work } from './at-work.js'
import { Cohort, LEAST_COHORT } from './cohort.js'
import { ConcurrencyLimit, keeps, throughputOf } from './concurrency-limit.js'

/** The share of what was at work that a trial admits. */
const CUT = 1 / 3
/** Behind a queue, latency falls with the cut. It must fall to this share to count. */
const FASTER = 0.7

/**
 * The experiment that tells a queue from an upstream that has merely slowed. It times one cohort with no limit, then lets
 * only a third as many be at work, and times another. Behind a queue those are much faster, and throughput stays.
 */
export class Trial {
  /** How many may be at work now. */
  value: number = Number.POSITIVE_INFINITY
  readonly isProven = false
  readonly isSteady = false
  /** The usual latency of the routes on trial. */
  readonly baseMs: number
  readonly before: Cohort = new Cohort(LEAST_COHORT)
  #after = new Cohort(LEAST_COHORT)
  readonly #least: number

  constructor(usualMs: number, least: number) {
    this.baseMs = usualMs
    this.#least = least
  }

  /** `atWork` includes the work. */
  started(work: Work, atWork: number): void {
    const { before } = this
    if (this.value === Number.POSITIVE_INFINITY) {
      before.offer(work, atWork)
      if (before.isFull) this.value = Math.max(this.#least, Math.round(before.crowd * CUT))
    } else if (atWork <= this.value) this.#after.offer(work, atWork)
  }

  /** Times the cut again, since a route that took part has left. */
  repeat(): void {
    this.#after = new Cohort(LEAST_COHORT)
  }

  /** Call it whenever work ends. If it has found a queue, it returns the limit to go on with. */
  judge(now: number, isPressed: boolean): ConcurrencyLimit | 'no queue' | undefined {
    const { before } = this
    const after = this.#after
    // Work that failed or was lost has left it, and none can join after the cut.
    if (Number.isFinite(this.value) && before.members < LEAST_COHORT / 2) return 'no queue'
    if (!before.isOver(now) && (before.running > 0 || !Number.isFinite(this.value))) return undefined
    // Behind a queue, most of those ahead leave before the last to join it.
    if (after.members === 0) return 'no queue'
    const level = before.levelAt(now)
    const latencyMs = after.meanMs(now)
    // Quick work that needs no queue, such as a cache hit, must not hide the queue that the rest waits in.
    const beforeMs = level.latencyMs + before.spreadMs ** 2 / level.latencyMs
    if (after.isFull && latencyMs > FASTER * beforeMs) return 'no queue'
    if (!after.isOver(now)) return undefined
    if (latencyMs + after.spreadMs ** 2 / latencyMs > FASTER * beforeMs && latencyMs > FASTER * level.latencyMs)
      return 'no queue'

    // A queue that is served in order delays all work. If some was quick, chance may have made the cut look good.
    const delaysAll = before.spreadMs < 0.5 * level.latencyMs
    const isClear = delaysAll && latencyMs + 1.5 * after.errorMs < FASTER * level.latencyMs
    const share = throughputOf(after.levelAt(now)) / throughputOf(level)
    // Latency also falls when an upstream recovers, but hardly by just the cut while it is still slow.
    const isProven = isClear && keeps(share) && latencyMs - after.errorMs > 1.3 * this.baseMs
    const baseMs = isClear && share > 0.7 ? Math.min(this.baseMs, latencyMs) : latencyMs
    return new ConcurrencyLimit(
      { level, baseMs, spreadMs: isClear ? after.spreadMs : before.spreadMs, isClear, isProven },
      this.#least,
      isPressed,
    )
  }
}
