/** Past this, the newest is dropped. */
const MAX_WAITING = 10_000
const RETRY_AFTER_MS = 250

/** Settlements and releases that could not be delivered yet. One that fails again adds itself again. */
export class Backlog {
  readonly #canSend: () => boolean
  #waiting: (() => Promise<unknown>)[] = []
  #timer: NodeJS.Timeout | undefined

  /** While `canSend` says no, it is for the owner to call `flush`. */
  constructor(canSend: () => boolean) {
    this.#canSend = canSend
  }

  add(retry: () => Promise<unknown>): void {
    if (this.#waiting.length === MAX_WAITING) return
    this.#waiting.push(retry)
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      if (this.#canSend()) this.flush()
    }, RETRY_AFTER_MS).unref()
  }

  async flush(): Promise<void> {
    await Promise.allSettled(this.#waiting.splice(0).map((retry) => retry()))
  }
}
