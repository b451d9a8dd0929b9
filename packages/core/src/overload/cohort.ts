import type { Timer, Work } from './at-work.js'

export const LEAST_COHORT = 12

/** How many were at work, and how long each took. */
export interface Level {
  readonly crowd: number
  readonly latencyMs: number
}

/**
 * The next few pieces of work to start, and how long they take. They are chosen as they start because quick work
 * finishes first: a sample of what has finished would flatter a service that is falling behind.
 */
export class Cohort implements Timer {
  /** When its first member started. */
  openedAt = 0
  readonly #size: number
  #members = 0
  #running = 0
  #latencySum = 0
  #squareSum = 0
  #runningStartSum = 0
  #lastStart = 0
  #crowdSum = 0
  #joined = 0

  constructor(size: number) {
    this.#size = size
  }

  get members(): number {
    return this.#members
  }

  get isFull(): boolean {
    return this.#members === this.#size
  }

  get running(): number {
    return this.#running
  }

  get isMostlyOver(): boolean {
    return this.isFull && this.#running <= this.#size / 3
  }

  /** How many were at work as its members started, on average. */
  get crowd(): number {
    return this.#crowdSum / this.#joined
  }

  /** The standard deviation of the finished members' latencies. */
  get spreadMs(): number {
    const finished = this.#members - this.#running
    return Math.sqrt(Math.max(0, this.#squareSum / finished - (this.#latencySum / finished) ** 2)) || 0
  }

  /** The standard error of the mean. */
  get errorMs(): number {
    return this.spreadMs / Math.sqrt(this.#members)
  }

  /** Does nothing if it is full. `crowd` includes the work. */
  offer(work: Work, crowd: number): void {
    if (this.isFull) return
    if (work.cohorts) work.cohorts.push(this)
    else work.cohorts = [this]
    if (this.#joined === 0) this.openedAt = work.startedAt
    this.#members++
    this.#running++
    this.#joined++
    this.#crowdSum += crowd
    this.#runningStartSum += work.startedAt
    this.#lastStart = work.startedAt
  }

  end(startedAt: number, latencyMs: number | undefined): void {
    this.#running--
    this.#runningStartSum -= startedAt
    if (latencyMs === undefined) this.#members--
    else {
      this.#latencySum += latencyMs
      this.#squareSum += latencyMs ** 2
    }
  }

  /** Members that are still running count with their age, so this is the least that the mean can come to. */
  meanMs(now: number): number {
    return (this.#latencySum + this.#running * now - this.#runningStartSum) / this.#members
  }

  levelAt(now: number): Level {
    return { crowd: this.crowd, latencyMs: this.meanMs(now) }
  }

  /** It does not wait for a straggler that takes four times as long as the rest. */
  isOver(now: number): boolean {
    if (!this.isFull || this.#running > this.#size / 8) return false
    return this.#running === 0 || now - this.#lastStart > (4 * this.#latencySum) / (this.#size - this.#running)
  }
}
