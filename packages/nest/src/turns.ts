/** How many messages of one connection may wait for their turn. Nest's adapters stop reading at the same number. */
const MOST_WAITING = 1000

/** Lets one connection's messages through the guards one at a time, in the order of their arrival. */
export class Turns {
  readonly #waiting: (() => void)[] = []
  #taken = false

  get isFull(): boolean {
    return this.#waiting.length >= MOST_WAITING
  }

  /** Undefined if the turn is free now. Whoever gets it must `pass` it on, once. */
  take(): Promise<void> | undefined {
    if (this.#taken) return new Promise((resolve) => this.#waiting.push(resolve))
    this.#taken = true
    return undefined
  }

  pass(): void {
    const next = this.#waiting.shift()
    this.#taken = next !== undefined
    next?.()
  }
}
