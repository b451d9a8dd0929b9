import { warnOnce } from '../../warnings.js'
import type { Alarms } from './alarms.js'

/** Past this, the newest is dropped. */
const MAX_WAITING = 100_000
/** Few enough that a store that has just come back answers them in time. */
const AT_ONCE = 1000
const RETRY_AFTER_MS = 250

/** Settlements and releases that could not be delivered yet. One that fails again adds itself again. */
export class Backlog {
  readonly #canSend: () => boolean
  readonly #onSent: () => void
  #waiting: (() => Promise<unknown>)[] = []
  #sending = 0
  readonly #alarms: Alarms
  #cancelRetry: (() => void) | undefined
  #closed = false

  /** While `canSend` says no, it is for the owner to call `flush`. */
  constructor(alarms: Alarms, canSend: () => boolean, onSent: () => void) {
    this.#alarms = alarms
    this.#canSend = canSend
    this.#onSent = onSent
  }

  get size(): number {
    return this.#waiting.length + this.#sending
  }

  add(retry: () => Promise<unknown>): void {
    if (this.#closed) return
    if (this.#waiting.length >= MAX_WAITING) {
      const message = `${MAX_WAITING} refunds and releases wait for the store already, so later ones are dropped.`
      warnOnce(this, 'SPILLWAY_USAGE_DROPPED', message)
      return
    }
    this.#waiting.push(retry)
    this.#retryLater()
  }

  flushIfUp(): void {
    if (this.#canSend()) void this.flush()
  }

  /** Tries each that waits now. It stops early if the store takes none of a batch. */
  async flush(): Promise<void> {
    let left = this.#waiting.length
    while (left > 0) {
      const batch = this.#waiting.splice(0, Math.min(left, AT_ONCE))
      this.#sending += batch.length
      const outcomes = await Promise.allSettled(batch.map((retry) => retry()))
      this.#sending -= batch.length
      if (!outcomes.some(({ status }) => status === 'fulfilled')) break
      this.#onSent()
      left -= batch.length
    }
    if (this.#waiting.length > 0) this.#retryLater()
  }

  /** Drops what waits, and takes no more. */
  close(): void {
    this.#closed = true
    this.#waiting = []
    this.#cancelRetry?.()
  }

  #retryLater(): void {
    this.#cancelRetry ??= this.#alarms.after(RETRY_AFTER_MS, () => {
      this.#cancelRetry = undefined
      this.flushIfUp()
    })
  }
}
