import { inBackground } from '../../timer.js'

/** Longer than a tick of the `Watchdog`, whose timer also holds the process. */
const LULL_MS = 20
/** A call that takes longer, as on a held row, does not delay the next group further. */
const LONGEST_GROUP_MS = 200

/**
 * Sends calls that nobody waits for in groups, with a lull after each. A call under way keeps the process alive, so
 * renewals that overlapped would never let it exit.
 */
export class Lulls {
  /** The calls for the next group. Undefined while no group or lull is under way. */
  #next: (() => Promise<unknown>)[] | undefined

  between<Result>(send: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const start = (): Promise<void> => send().then(resolve, reject)
      if (this.#next) this.#next.push(start)
      else this.#run([start])
    })
  }

  async #run(first: (() => Promise<unknown>)[]): Promise<void> {
    for (let group = first; group.length > 0; group = this.#next) {
      this.#next = []
      await Promise.race([Promise.all(group.map((start) => start())), pause(LONGEST_GROUP_MS)])
      await pause(LULL_MS)
    }
    this.#next = undefined
  }
}

/** It keeps no process alive. */
export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => inBackground(setTimeout(resolve, milliseconds)))
}
