import { after } from '../../timer.js'

/**
 * Time that never goes back, and that has reached a timer's deadline when the timer fires. It follows `Date.now`, like
 * the memory store, because every kind of fake timer moves that and only some move `performance.now`.
 */
class SteadyClock {
  #latest = 0
  #offset = 0

  now(): number {
    return this.#reach(this.#latest)
  }

  /** How far it is ahead of a date that was set back. */
  get aheadMs(): number {
    return this.#offset
  }

  /** Returns a function that cancels the timer. */
  at(time: number, action: () => void): () => void {
    const fire = (): void => {
      this.#reach(time)
      action()
    }
    let cancel = after(time - this.now(), () => {
      // Timers round differently from the date, and can fire a millisecond early by it.
      if (this.now() === time - 1) cancel = after(1, fire)
      else fire()
    })
    return () => cancel()
  }

  #reach(time: number): number {
    const date = Date.now()
    this.#latest = Math.max(this.#latest, time, date + this.#offset)
    this.#offset = this.#latest - date
    return this.#latest
  }
}

/** One for all limiters, since a call may wait for several. */
export const clock: SteadyClock = new SteadyClock()
