const RECENT_CALLS = 20
const FAILURES = 10
const WITHIN_MS = 10_000
const FIRST_PAUSE_MS = 1000
const LONGEST_PAUSE_MS = 30_000

/** A circuit breaker. It has no clock and no timer: time is an argument. */
export class Circuit {
  /** When each of the latest calls failed. Undefined for one that did not. */
  #recent: (number | undefined)[] = []
  /** 0 while it is closed. */
  #pauseMs = 0
  #trialAt = 0
  /** Rises whenever it opens or closes. A call from before that says nothing about now. */
  #era = 0

  /** Also while a trial may start, or is under way. */
  get isOpen(): boolean {
    return this.#pauseMs > 0
  }

  /** 0 if a call may start. */
  waitMs(now: number): number {
    return this.#pauseMs > 0 ? Math.max(0, this.#trialAt - now) : 0
  }

  /** Returns what to call when the call has ended. If that is never called, the next trial comes all the same. */
  start(now: number): (failed: boolean, now: number) => void {
    // Only a dry run starts a call that it would have refused.
    if (this.waitMs(now) > 0) return () => {}
    if (this.#pauseMs > 0) this.#pause(Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS), now)
    const era = this.#era
    const pauseMs = this.#pauseMs
    return (failed, endedAt) => {
      if (era !== this.#era) return
      if (pauseMs === 0) this.#note(failed, endedAt)
      else if (!failed) this.#turn(0, endedAt)
      else this.#trialAt = Math.max(this.#trialAt, endedAt + pauseMs)
    }
  }

  #note(failed: boolean, now: number): void {
    if (this.#recent.push(failed ? now : undefined) > RECENT_CALLS) this.#recent.shift()
    if (!failed) return
    const failures = this.#recent.filter((time) => time !== undefined && now - time <= WITHIN_MS)
    if (failures.length >= FAILURES) this.#turn(FIRST_PAUSE_MS, now)
  }

  #turn(pauseMs: number, now: number): void {
    this.#era++
    this.#recent = []
    this.#pause(pauseMs, now)
  }

  #pause(pauseMs: number, now: number): void {
    this.#pauseMs = pauseMs
    this.#trialAt = now + pauseMs
  }
}
