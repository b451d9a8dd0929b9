import type { RoundTrips } from './round-trips.js'
import { clock } from './steady-clock.js'

/** The store's latest word that none of a queue's keys is blocked. A call starts only while that word is fresh. */
export class AllClear {
  /** Undefined if every store is in this process, where no answer comes late. */
  readonly #roundTrips: RoundTrips | undefined
  #heardAt = Number.NEGATIVE_INFINITY
  /** Whether an answer was ignored for coming late. The next is not, or a process that always stalls would start nothing. */
  #doubted = false

  constructor(roundTrips: RoundTrips | undefined) {
    this.#roundTrips = roundTrips
  }

  /** The store has just answered that there is no block. */
  note(askedAt: number): void {
    const now = clock.now()
    const prompt = this.#roundTrips?.add(now - askedAt) ?? true
    this.#doubted = !prompt && !this.#doubted
    if (!this.#doubted) this.#heardAt = now
  }

  /** An answer holds for the millisecond in which it came and the next, unless it is forgotten sooner. */
  holdsAt(now: number): boolean {
    return now - this.#heardAt <= 1
  }

  /** Call it before other code gets to run, since that code may block a key. */
  forget(): void {
    this.#heardAt = Number.NEGATIVE_INFINITY
  }
}
