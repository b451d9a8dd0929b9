import type { Work } from './at-work.js'
import { Cohort, LEAST_COHORT, type Level } from './cohort.js'

/** The limit is this many times what the service can work on without queueing, which keeps it busy. */
const HEADROOM = 1.75
/** The same while nobody need be refused. A limit that chance had set too low would then make an overload of its own. */
const AMPLE_HEADROOM = 4
/** The share of the limit that a probe admits. That leaves no queue, if the base is right. */
const PROBE_CUT = 0.4
/** Under overload it probes this often, or every `PROBE_LATENCIES` if that is longer. Errors would otherwise add up. */
const PROBE_EVERY_MS = 20_000
const PROBE_LATENCIES = 200
/** If the limit has to move by this factor, the dependency has changed. */
const SURPRISE = 1.6
const LARGEST_COHORT = 96

/** What a trial that found a queue has measured. */
export interface Evidence {
  /** With no limit. */
  readonly level: Level
  readonly baseMs: number
  readonly spreadMs: number
  /** Whether the cut's effect stood out from the noise. */
  readonly isClear: boolean
  readonly isProven: boolean
}

/**
 * How many requests may be at work behind a queue. It keeps their latency at `HEADROOM` times the base, which is the
 * latency with no queue, and measures the base by probes. It has no clock: time is an argument.
 */
export class ConcurrencyLimit {
  /** How many may be at work now. */
  value: number
  /** False during a probe. */
  isSteady = true
  /** Whether the queue is beyond doubt, so that work may be refused. */
  isProven: boolean
  baseMs: number
  readonly #least: number
  /** The crowd before the latest large cut, and its throughput until a cohort has been compared with that. */
  #crowdBefore: number
  #capacity: number | undefined
  #cohort = new Cohort(LEAST_COHORT)
  /** A probe's cohort opens once the work from before it has gone, or at this time. */
  #opensAt = 0
  /** How many of the places have been in use. */
  #filled = 0
  /** The latest with the limit in full use. */
  #level: Level
  /** 0 once the limit is known not to cost throughput. */
  #trialThroughput: number
  #spreadMs: number
  #headroom: number
  /** The value as the latest experiment set it. */
  #anchor = 0
  /** Undefined until the first probe. */
  #baseErrorMs: number | undefined
  /** Whether the latest probe raised the base. */
  #wasRaised = false
  /** How many probes in a row have failed to cut, since work overdrew them. The next comes sooner than usual. */
  #undoneProbes = 0
  #probeAt = 0

  constructor({ level, baseMs, spreadMs, isClear, isProven }: Evidence, least: number, isPressed: boolean) {
    this.value = level.crowd
    this.isProven = isProven
    this.baseMs = baseMs
    this.#least = least
    this.#crowdBefore = level.crowd
    this.#capacity = isClear ? throughputOf(level) : undefined
    this.#level = level
    this.#trialThroughput = throughputOf(level)
    this.#spreadMs = spreadMs
    this.#headroom = isPressed ? HEADROOM : AMPLE_HEADROOM
    this.#anchorAt(Math.min(this.#fitting(), 1.5 * level.crowd))
  }

  /** How much work ends in a millisecond while the limit is in full use. */
  get throughput(): number {
    return throughputOf(this.#level)
  }

  /** How long work takes then. */
  get latencyMs(): number {
    return this.#level.latencyMs
  }

  /** `atWork` includes the work. */
  started(work: Work, atWork: number, queued: number): void {
    const { value } = this
    if (atWork <= value) this.#opensAt = 0
    this.#filled = Math.min(value, Math.max(this.#filled, atWork))
    // Work often ends in waves. Those that are queued are about to take the places that it had.
    const crowd = Math.max(atWork, Math.min(atWork + queued, this.#filled))
    if (work.startedAt >= this.#opensAt) this.#cohort.offer(work, crowd)
  }

  /** Call it whenever work ends. `isPressed` says that the backlog is long enough to refuse some, given proof. */
  judge(now: number, isPressed: boolean): 'no queue' | undefined {
    const cohort = this.#cohort
    if (!this.isSteady) return cohort.isOver(now) ? this.#endProbe(now) : undefined
    const headroom = isPressed ? HEADROOM : AMPLE_HEADROOM
    if (headroom !== this.#headroom) return this.#changeHeadroom(headroom)
    if (!cohort.isFull) return undefined
    if (!cohort.isOver(now) && cohort.meanMs(now) < 3 * this.#headroom * this.baseMs) return undefined
    this.#spreadMs = cohort.spreadMs
    return cohort.crowd < 0.8 * this.value ? this.#settle(this.value) : this.#adjust(now, isPressed)
  }

  /** Takes on the routes of another limit, which has just passed its trial. */
  absorb(other: ConcurrencyLimit): void {
    this.baseMs = Math.min(this.baseMs, other.baseMs)
    this.isProven ||= other.isProven
    this.#probeAt = 0
    this.#anchorAt(this.#anchor + (other.#anchor * this.#headroom) / other.#headroom)
  }

  /** Taking headroom away is a cut like any other, and so can give the proof. */
  #changeHeadroom(headroom: number): undefined {
    const factor = headroom / this.#headroom
    const level = this.#level
    if (factor < 1 && !this.isProven && this.#spreadMs < 0.5 * level.latencyMs) {
      this.#crowdBefore = level.crowd
      this.#capacity = throughputOf(level)
    }
    this.#headroom = headroom
    this.#anchor *= factor
    this.#settle(this.value * factor)
  }

  #adjust(now: number, isPressed: boolean): 'no queue' | undefined {
    const level = this.#cohort.levelAt(now)
    const { crowd, latencyMs } = level
    const share = throughputOf(level) / (this.#capacity ?? Number.NaN)
    this.#capacity = undefined
    const isHigh = crowd >= 0.7 * this.#crowdBefore
    // It does far less than before the cut, so the limit is too low to make a queue.
    if (share < 0.6 && !isHigh) {
      this.baseMs = latencyMs
      return this.#anchorAt(this.#fitting())
    }
    this.#level = level
    const hasProbed = this.#baseErrorMs !== undefined
    const hasQueue = latencyMs - 1.5 * this.#cohort.errorMs > 1.2 * (this.baseMs + (this.#baseErrorMs ?? 0))
    // A probe has no queue, so a limit that is high enough must have one.
    if (!this.isProven && hasProbed && !hasQueue && isHigh) return 'no queue'
    this.isProven ||= hasQueue && (hasProbed || (keeps(share) && !isHigh))

    const fitting = this.#fitting()
    if (hasProbed && Math.abs(latencyMs - this.baseMs) < 0.25 * this.baseMs) {
      // It seems to have no queue. A probe will tell whether the dependency has turned faster instead.
      if (this.isProven) this.#probeAt = now
      return this.#anchorAt(fitting)
    }
    const hasSlowed = fitting * SURPRISE < this.#anchor
    // With nobody to refuse, a dependency that has slowed can stand a new trial.
    if (hasSlowed && !isPressed) return 'no queue'
    const mustProbe = isPressed && (hasSlowed || fitting > this.#anchor * SURPRISE || now >= this.#probeAt)
    const doesLess = this.throughput < 0.8 * this.#trialThroughput
    const isOverdrawn = crowd > this.value + 1
    if (!isOverdrawn && !doesLess) this.#trialThroughput = 0
    if (isOverdrawn && doesLess && crowd < this.#crowdBefore / 2) return this.#raiseForProbe(crowd, now)
    return mustProbe ? this.#probe(level, now) : this.#settle(Math.sqrt(fitting * this.value))
  }

  /** A probe cannot cut work that overdraws the limit, so it would never show that the limit is too low. */
  #raiseForProbe(crowd: number, now: number): undefined {
    this.#trialThroughput = 0
    this.#probeAt = now
    this.#settle(2 * crowd)
  }

  #probe({ crowd, latencyMs }: Level, now: number): undefined {
    this.#cohort = this.#newCohort()
    this.isSteady = false
    this.value = Math.max(this.#least, Math.round(Math.min(crowd, this.value) * PROBE_CUT))
    this.#opensAt = now + 3 * latencyMs
  }

  #endProbe(now: number): undefined {
    const { errorMs, spreadMs } = this.#cohort
    const level = this.#cohort.levelAt(now)
    const { crowd, latencyMs } = level
    const noiseMs = 0.2 * this.baseMs + errorMs
    // A higher base is trusted only if throughput fell, which shows that the cut left no queue.
    // Work that overdraws can leave more at work than before, and then there was no cut.
    const wasCut = crowd < this.#level.crowd
    const hadNoQueue = crowd < 1.5 || (wasCut && throughputOf(level) < 0.8 * throughputOf(this.#level))
    const isLower = latencyMs < this.baseMs - noiseMs
    const isHigher = hadNoQueue && latencyMs > this.baseMs + noiseMs
    if (isLower || isHigher) this.baseMs = latencyMs
    else if (latencyMs <= this.baseMs + noiseMs) this.baseMs = (this.baseMs + latencyMs) / 2
    if (hadNoQueue) this.#trialThroughput = 0
    this.#baseErrorMs = errorMs
    this.#spreadMs = spreadMs
    const wasUndone = !hadNoQueue && crowd >= 1.2 * this.value
    this.#undoneProbes = wasUndone ? this.#undoneProbes + 1 : 0
    const pauseMs = Math.max(PROBE_EVERY_MS, PROBE_LATENCIES * latencyMs)
    // A higher base is checked once more, since the dependency may have changed during the probe.
    this.#probeAt =
      now + (isHigher ? 0 : wasUndone ? Math.min(pauseMs, (4 ** this.#undoneProbes - 4) * latencyMs) : pauseMs)
    const hadQueue = !hadNoQueue && !wasUndone && (isLower || this.#wasRaised || errorMs < 0.05 * latencyMs)
    this.#wasRaised = isHigher
    return hadQueue ? this.#probe(level, now) : this.#anchorAt(Math.min(this.#fitting(), 3 * this.#anchor))
  }

  /** Behind a queue, latency is in proportion to the number at work. */
  #fitting(): number {
    return this.#headroom * this.baseMs * this.throughput
  }

  #anchorAt(value: number): undefined {
    this.#settle(value)
    this.#anchor = this.value
  }

  #settle(value: number): undefined {
    this.isSteady = true
    this.value = Math.max(this.#least, 2, Math.round(value))
    this.#cohort = this.#newCohort()
  }

  /** Large enough for an error of about a tenth of the base, unless that would take many latencies. */
  #newCohort(): Cohort {
    const wanted = Math.ceil(100 * (this.#spreadMs / this.baseMs) ** 2) || 0
    return new Cohort(Math.max(LEAST_COHORT, Math.min(wanted, LARGEST_COHORT, LEAST_COHORT + 3 * this.value)))
  }
}

/** By Little's law. */
export function throughputOf({ crowd, latencyMs }: Level): number {
  return crowd / latencyMs
}

/** Whether a throughput, as a share of an earlier one, has stayed about the same. */
export function keeps(share: number): boolean {
  return share > 0.7 && share < 1.5
}
