import { after } from '../../timer.js'

/**
 * Time that never goes back, and that has reached a timer's deadline when the timer fires. It follows `Date.now`, like
 * the memory store, because every kind of fake timer moves that and only some move `performance.now`.
 */
export class SteadyClock {
  #latest = 0
  #offset = 0

  now(): number {
    return this.#reach(this.#latest)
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
