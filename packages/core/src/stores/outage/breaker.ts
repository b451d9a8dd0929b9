import { inBackground, type Timer } from '../../timer.js'
import { warn } from '../../warnings.js'

const PROBE_EVERY_MS = 250

/**
 * Which nodes of a shared store are down. Once one is, calls are not sent to it, so none waits for it; a probe in the
 * background finds out when it is back. The store has an outage for as long as any node is down.
 */
export class Breaker {
  /** Why the outage began, while it lasts. */
  outage: Error | undefined
  /** Each is called once, at the end of the current outage. */
  readonly onRecovery: Set<() => void> = new Set()
  readonly #onNodeUp: () => void
  readonly #down = new Map<object, Error>()
  /** The probes that wait for their time. */
  readonly #due = new Map<() => void, Timer>()
  #closed = false

  constructor(onNodeUp: () => void) {
    this.#onNodeUp = onNodeUp
  }

  /** Why the node is down, while it is. */
  outageOf(node: object): Error | undefined {
    return this.#down.get(node)
  }

  /** `probe` resolves if the node works again, and must not hang. */
  trip(node: object, cause: unknown, probe: () => Promise<unknown>): void {
    if (this.#closed || this.#down.has(node)) return
    const error = cause instanceof Error ? cause : new Error(String(cause))
    this.#down.set(node, error)
    this.#watch(node, probe)
    if (this.outage) return
    this.outage = error
    const reason = error.message || error.name
    warn('SPILLWAY_STORE_DOWN', `The rate limit store is down (${reason}). "onStoreError" decides until it is back.`)
  }

  probeNow(): void {
    for (const check of [...this.#due.keys()]) check()
  }

  /** Stops probing, and starts no further outage. */
  close(): void {
    this.#closed = true
    for (const timer of this.#due.values()) clearTimeout(timer)
    this.#due.clear()
  }

  #watch(node: object, probe: () => Promise<unknown>): void {
    if (this.#closed) return
    const check = (): void => {
      clearTimeout(this.#due.get(check))
      this.#due.delete(check)
      probe().then(
        () => this.#recover(node),
        () => this.#watch(node, probe),
      )
    }
    this.#due.set(check, inBackground(setTimeout(check, PROBE_EVERY_MS)))
  }

  #recover(node: object): void {
    this.#down.delete(node)
    if (this.#down.size === 0) this.outage = undefined
    this.#onNodeUp()
    if (this.outage) return
    const listeners = [...this.onRecovery]
    this.onRecovery.clear()
    for (const listener of listeners) listener()
  }
}
