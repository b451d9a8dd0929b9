import { JOURNEY_MS } from './flight.js'

/** The other workers' latest calls. The store tells only how many they were, so their answers are timed by this worker's. */
export class Others {
  /** When calls were noticed, which is no sooner than they were sent. The oldest is first, and none outlasts a journey. */
  readonly #noticed: { readonly at: number; readonly calls: number }[] = []
  #noticedAt = Number.NEGATIVE_INFINITY
  #roundTripMs = JOURNEY_MS

  /** When they should all have had their answers, and have paused the key if nothing was left. */
  get answeredAt(): number {
    return this.#noticedAt + 2 * this.#roundTripMs
  }

  notice(calls: number, now: number): void {
    if (calls === 0) return
    this.#dropArrived(now)
    this.#noticed.push({ at: now, calls })
    this.#noticedAt = now
  }

  noteRoundTrip(milliseconds: number): void {
    this.#roundTripMs += (Math.min(milliseconds, JOURNEY_MS) - this.#roundTripMs) / 2
  }

  /** How many may not have reached the vendor yet. */
  onTheirWay(now: number): number {
    this.#dropArrived(now)
    return this.#noticed.reduce((sum, { calls }) => sum + calls, 0)
  }

  #dropArrived(now: number): void {
    while (this.#noticed.length > 0 && now - this.#noticed[0].at > this.#roundTripMs) this.#noticed.shift()
  }
}
