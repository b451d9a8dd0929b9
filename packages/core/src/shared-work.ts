import type { Awaitable } from './awaitable.js'
import { platform } from './platform.js'
import { Pulse } from './pulse.js'

/** Work that one request has begun, and that others may wait for. Where it can end with that request, none waits for ever. */
export class SharedWork<Result> {
  /** For the request that began it. Others `join`. */
  readonly result: Promise<Result>
  readonly #joined = new Set<Pulse>()
  /** Returns the result, or throws the error. */
  #outcome: (() => Result) | undefined
  #lost = false

  constructor(result: PromiseLike<Result>) {
    this.result = Promise.resolve(result)
    if (!platform.endsWithRequest) return
    const pulse = new Pulse(
      () => {},
      () => {
        this.#lost = true
      },
    )
    const end = (outcome: () => Result): void => {
      pulse.stop()
      this.#outcome = outcome
      for (const other of this.#joined) other.nudge()
    }
    result.then(
      (value) => end(() => value),
      (error) =>
        end(() => {
          throw error
        }),
    )
  }

  /** Whether its request is known to have been cancelled. */
  get lost(): boolean {
    if (platform.endsWithRequest) Pulse.noticeSilence()
    return this.#lost
  }

  /** Settles as the work does, or as `instead` does if the work is lost. */
  join(instead: () => Awaitable<Result>): Promise<Result> {
    if (!platform.endsWithRequest) return this.result
    // `result` itself would hang or reject here if its request ended.
    return new Promise<() => Awaitable<Result>>((resolve) => {
      const look = (): void => {
        if (this.#outcome === undefined && !this.#lost) return
        pulse.stop()
        this.#joined.delete(pulse)
        resolve(this.#outcome ?? instead)
      }
      const pulse = new Pulse(look, () => this.#joined.delete(pulse))
      this.#joined.add(pulse)
      look()
    }).then((outcome) => outcome())
  }
}
