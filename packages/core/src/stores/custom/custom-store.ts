import type { Awaitable } from '../../awaitable.js'
import type { Duration } from '../../options/duration.js'
import type { Clock } from '../clock.js'
import type { Store } from '../store.js'

/** All that a store needs of a database. Keys are ASCII, of up to 255 characters, and upper and lower case differ. */
export interface StoreBackend {
  /** The text that is stored, or `undefined` or `null` if there is none. */
  read(key: string): Awaitable<string | undefined | null>
  /**
   * In one atomic step, stores `next` only if `expected` is still there, and says whether it did. An `expected` of
   * `undefined` means that nothing is there. The row may be deleted from `expiresAt` on, in milliseconds since 1970.
   */
  swap(key: string, expected: string | undefined, next: string, expiresAt: number): Awaitable<boolean>
}

export interface CustomStoreOptions extends StoreBackend {
  /** How long a call waits for the database before `onStoreError` decides it. Default: `'1s'`. */
  timeout?: Duration | undefined
  /** The `memoryStore` for an outage. Default: a new one. */
  fallback?: Store | undefined
  /** For tests: the time to use instead of this machine's. */
  clock?: Clock | undefined
}

/**
 * Keeps usage in any database that can compare and swap, so that several instances share one limit.
 * `checkStore` from `@spillway/core/testing` tries the two functions.
 *
 * @example
 * const store = customStore({
 *   read: (key) => table.get(key),
 *   swap: (key, expected, next, expiresAt) => table.setIf(key, expected, next, expiresAt),
 * })
 */
export function customStore(options: CustomStoreOptions): Store {
  // A program without such a store does not load its code.
  const { swapStore }: typeof import('./swap-store.js') = require('./swap-store.js')
  return swapStore(options)
}
