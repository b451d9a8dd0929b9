/** How the work that finished in a short span of time went. */
export interface Sample {
  readonly at: number
  readonly latencyMs: number
  readonly fastestMs: number
  /** How many were at work, on average. */
  readonly atWork: number
  /** Finished in each millisecond. */
  readonly throughput: number
}

/** A sample ends with `count` finished and `ms` gone by, or with `leastCount` after `longestMs`. */
export interface SampleSize {
  readonly count: number
  readonly ms: number
  readonly leastCount: number
  readonly longestMs: number
}

/** Adds up finished work, one sample at a time. */
export class Sampler {
  /** When the sample under way began. */
  #from: number | undefined
  #count = 0
  #latencySum = 0
  #atWorkSum = 0
  #fastestMs = Number.POSITIVE_INFINITY

  get underWay(): boolean {
    return this.#from !== undefined
  }

  /** Begins a sample if none is under way. */
  add(now: number, latencyMs: number, atWork: number): void {
    this.#from ??= now
    this.#count++
    this.#latencySum += latencyMs
    this.#fastestMs = Math.min(this.#fastestMs, latencyMs)
    this.#atWorkSum += atWork
  }

  /** Ends the sample and returns it, if it has reached that size. */
  take(now: number, size: SampleSize): Sample | undefined {
    if (this.#from === undefined) return undefined
    const count = this.#count
    const elapsed = now - this.#from
    if (elapsed < size.ms || count < (elapsed < size.longestMs ? size.count : size.leastCount)) return undefined
    const sample = {
      at: now,
      latencyMs: this.#latencySum / count,
      fastestMs: this.#fastestMs,
      atWork: this.#atWorkSum / count,
      throughput: count / elapsed,
    }
    this.clear()
    return sample
  }

  clear(): void {
    this.#from = undefined
    this.#count = 0
    this.#latencySum = 0
    this.#atWorkSum = 0
    this.#fastestMs = Number.POSITIVE_INFINITY
  }
}
