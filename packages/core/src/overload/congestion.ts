import type { Sample } from './sampler.js'

/** Latency and the number at work must both rise by this factor to make a step. */
const STEP = 1.3
const STEPS = 3
/** A queue delays all work. While some is still fast, the climb may be slow work filling up, so it takes more steps. */
const STEPS_IN_DOUBT = 5
/** Fewer than this at work is chance, however slow they are. */
const LEAST_AT_WORK = 12
/** A service that does this much more as the work piles up is taking on load, not falling behind. */
const MORE_THROUGHPUT = 1.6
/** A climb has levelled off when its latest step is older than this, and than all its steps took. */
const LEVEL_MS = 1500

/**
 * Notices a queue that is building up somewhere behind the service. Then latency and the number at work climb together,
 * step after step, while throughput stays flat. A slow route, a pause or more traffic makes a step or two and levels off.
 */
export class Congestion {
  /** The sample before the climb, and then one for each step. */
  #steps: Sample[] = []

  /** Once there is congestion, returns the latency before the climb. */
  add(sample: Sample): number | undefined {
    const steps = this.#steps
    const last = steps.at(-1)
    if (last === undefined || hasEnded(steps, sample)) {
      this.#steps = [sample]
      return undefined
    }
    if (sample.latencyMs < last.latencyMs * STEP || sample.atWork < last.atWork * STEP) return undefined
    steps.push(sample)
    if (steps.length > STEPS_IN_DOUBT + 1) steps.shift()
    const [first] = steps.slice(-STEPS)
    if (steps.length <= (sample.fastestMs > first.latencyMs ? STEPS : STEPS_IN_DOUBT)) return undefined
    if (sample.atWork < LEAST_AT_WORK || sample.throughput > first.throughput * MORE_THROUGHPUT) return undefined
    this.#steps = []
    return steps[0].latencyMs
  }
}

function hasEnded(steps: readonly Sample[], sample: Sample): boolean {
  const last = steps[steps.length - 1]
  if (sample.latencyMs * STEP < last.latencyMs || sample.atWork * STEP < last.atWork) return true
  // The start of a climb is kept for as long as the figures stay above it, so that a slow one is noticed too.
  if (steps.length === 1) return sample.latencyMs <= last.latencyMs
  return sample.at - last.at > Math.max(LEVEL_MS, 2 * (last.at - steps[0].at))
}
