import { warn } from '../warnings.js'
import type { Clock } from './clock.js'
import { memoryStore } from './memory/memory-store.js'
import type { Store } from './store.js'

const PROBE_EVERY_MS = 250

/**
 * Whether a shared store is down. Once it is, calls are not sent, so none waits for it; a probe in the background
 * finds out when it is back.
 */
export class Breaker {
  /** Why the store is down, while it is. */
  outage: Error | undefined
  /** Where the store's limiters count in the meantime. */
  readonly localStore: Store
  /** Each is called once, at the end of the current outage. */
  readonly onRecovery: Set<() => void> = new Set()

  constructor(clock: Clock | undefined) {
    this.localStore = memoryStore({ clock })
  }

  /** `probe` resolves if the store works again, and must not hang. */
  trip(cause: unknown, probe: () => Promise<unknown>): void {
    if (this.outage) return
    this.outage = cause instanceof Error ? cause : new Error(String(cause))
    const reason = this.outage.message || this.outage.name
    warn('SPILLWAY_STORE_DOWN', `The rate limit store is down (${reason}). "onStoreError" decides until it is back.`)
    this.#watch(probe)
  }

  #watch(probe: () => Promise<unknown>): void {
    const check = (): Promise<void> =>
      probe().then(
        () => this.#recover(),
        () => this.#watch(probe),
      )
    setTimeout(check, PROBE_EVERY_MS).unref()
  }

  #recover(): void {
    const listeners = [...this.onRecovery]
    this.outage = undefined
    this.onRecovery.clear()
    for (const listener of listeners) listener()
  }
}
