import { Congestion } from './congestion.js'
import { type Sample, Sampler, type SampleSize } from './sampler.js'

/** The limit is this many times what the service can work on without queueing, which keeps it busy. */
const HEADROOM = 1.75
/** A probe halves the limit for one sample, to see whether latency can be lower. Without probes, errors would add up. */
const PROBE_EVERY_MS = 20_000
/** The limit is lifted when it has not been in full use for this long. */
const CALM_MS = 5000

/** Two samples are compared only if the later has at most this share at work. Noise would hide the effect of a smaller cut. */
const CLEAR_CUT = 0.6
/** If no more are at work and they take this much longer, the dependency has changed, and earlier samples mean nothing. */
const CHANGED = 2.5

/** The size of a sample while there is no limit, and while there is one. */
const WATCHING: SampleSize = { count: 10, ms: 50, leastCount: 4, longestMs: 250 }
const LIMITING: SampleSize = { count: 80, ms: 200, leastCount: 8, longestMs: 1400 }

/**
 * Learns how many may be at work. It has no clock: time is an argument.
 *
 * There is no limit until there is congestion. From then on it keeps latency at `HEADROOM` times the base latency, which
 * is the latency with no queue. It trusts a higher base only by experiment: when fewer at work were no faster.
 */
export class ConcurrencyLimit {
  /** How many may be at work now. */
  value: number
  readonly #min: number
  readonly #max: number
  readonly #congestion = new Congestion()
  readonly #sampler = new Sampler()
  /** Undefined while there is no congestion. */
  #baseMs: number | undefined
  /** The sample that a lower limit is compared with. */
  #reference: Sample | undefined
  #probeAt = 0
  #probing = false
  #reachedAt = Number.NEGATIVE_INFINITY
  #changedAt = 0

  constructor(min: number, max: number) {
    this.#min = min
    this.#max = max
    this.value = max
  }

  /** `atWork` includes the one that has finished. */
  finished(now: number, latencyMs: number, atWork: number, queued: number): void {
    if (this.#baseMs !== undefined && now - this.#reachedAt > CALM_MS) this.#lift()
    const sample = this.#sampler.take(now, this.#baseMs === undefined ? WATCHING : LIMITING)
    if (sample) this.#learnFrom(sample)
    if (!this.#sampler.underWay) {
      // A sample starts once the work from before a change has gone.
      if (atWork > this.value) this.#changedAt = now
      if (now - this.#changedAt < Math.min(this.#baseMs ?? 0, 500)) return
    }
    // Those that are queued take the places of those that have just finished.
    this.#sampler.add(now, latencyMs, Math.min(atWork + queued, this.value))
  }

  #learnFrom(sample: Sample): void {
    const { value } = this
    if (this.#baseMs === undefined) this.#watch(sample)
    else if (sample.atWork < 0.95 * value) this.#reference = undefined
    // By Little's law. The latency that was measured still shows the limit before this one.
    else this.#adjust({ ...sample, latencyMs: sample.atWork / sample.throughput }, this.#baseMs)
    if (this.value !== value) this.#changedAt = sample.at
  }

  #watch(sample: Sample): void {
    this.#baseMs = this.#congestion.add(sample)
    if (this.#baseMs === undefined) return
    this.#reachedAt = sample.at
    // That base has some queueing in it, so look for a lower one at once.
    this.#probeAt = sample.at
    // The dependency may also have turned slower, which makes that base too low.
    this.#set(sample.throughput * Math.max(HEADROOM * this.#baseMs, sample.latencyMs * 0.7))
  }

  #adjust(sample: Sample, baseMs: number): void {
    const { at, latencyMs, atWork } = sample
    const reference = this.#reference ?? sample
    const share = atWork / reference.atWork
    const slowdown = latencyMs / reference.latencyMs
    const changed = slowdown > CHANGED
    if (share >= 1 || share <= CLEAR_CUT || changed) this.#reference = sample
    else this.#reference = reference
    // Just after a probe, a little under the base means that there is still a queue. At other times that is noise.
    const isFaster = latencyMs < (this.#probing ? 0.93 : 0.75) * baseMs
    this.#probing = false
    this.#reachedAt = at
    this.#baseMs = Math.min(baseMs, latencyMs)

    // Behind a queue, half as many at work take half as long. One alone queues behind nobody.
    if (atWork < 1.5 || (share <= CLEAR_CUT && !changed && slowdown > share ** 0.35)) {
      this.#baseMs = Math.min(latencyMs, reference.latencyMs)
      this.#set(HEADROOM * reference.throughput * this.#baseMs)
    } else if ((at >= this.#probeAt && latencyMs < 1.3 * HEADROOM * baseMs) || isFaster) {
      this.#probeAt = at + PROBE_EVERY_MS
      this.#probing = true
      this.#set(Math.min(atWork / 2, 0.85 * sample.throughput * this.#baseMs))
    } else this.#set(Math.max(atWork / 2, HEADROOM * sample.throughput * this.#baseMs))
  }

  #set(limit: number): void {
    this.value = Math.min(this.#max, Math.max(this.#min, Math.round(limit)))
  }

  #lift(): void {
    this.#baseMs = undefined
    this.#reference = undefined
    this.value = this.#max
    this.#sampler.clear()
  }
}
