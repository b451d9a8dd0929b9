import { clock } from './steady-clock.js'

/** Calls one function later. However often it is asked, it keeps one microtask and one timer at most. */
export class WakeUp {
  readonly #action: () => void
  #queued = false
  #timer: { readonly at: number; readonly cancel: () => void } | undefined

  constructor(action: () => void) {
    this.#action = action
  }

  /** As soon as the running code has returned. The timer stays set. */
  soon(): void {
    if (this.#queued) return
    this.#queued = true
    void Promise.resolve().then(() => {
      this.#queued = false
      this.#action()
    })
  }

  /** Moves the timer to that time. `Infinity` clears it. */
  at(time: number): void {
    if (time === this.#timer?.at) return
    this.#timer?.cancel()
    const fire = (): void => {
      this.#timer = undefined
      this.#action()
    }
    this.#timer = time === Number.POSITIVE_INFINITY ? undefined : { at: time, cancel: clock.at(time, fire) }
  }
}
