import { checkOptionNames, wholeNumber } from '../../options/checks.js'
import type { AdminHost } from '../admin-host.js'
import { type Clock, checkedClock } from '../clock.js'
import { type LocalLedger, openAdmin, openLedger, type Store } from '../store.js'
import { Eviction } from './eviction.js'
import { secretsByName } from './key-hash.js'
import { MemoryLedger } from './ledger.js'
import { MemoryRecords } from './records.js'
import { Table } from './table.js'

const DEFAULT_MAX_BYTES = 256 * 2 ** 20
/** Less would not hold a key, and was most likely meant as megabytes. */
const LEAST_MAX_BYTES = 1000

export interface MemoryStoreOptions {
  /** The most keys to remember, over all the limiters that share the store. Default 1,000,000. */
  maxKeys?: number | undefined
  /** About the most memory to use, logs and slots included. Default 256 MiB, or no bound if `maxKeys` is given. */
  maxBytes?: number | undefined
  /** For tests. Default `Date.now`. */
  clock?: Clock | undefined
}

/**
 * Keeps usage in this process. It starts small, stays within `maxKeys` and `maxBytes`, and sets no timer.
 *
 * @example createLimiter({ name: 'api', store: memoryStore({ maxKeys: 50_000 }) })
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  const store = bareMemoryStore(options)
  const clock = clockOf(options)
  let admin: AdminHost | undefined
  return {
    ...store,
    [openAdmin](): AdminHost {
      admin ??= (require('./admin-store.js') as typeof import('./admin-store.js')).memoryAdminStore(clock)
      return admin
    },
  }
}

/** For a store that no user can reach, and so nobody can administer. A bundle with only these lacks the code of `admin`. */
export function bareMemoryStore(options: MemoryStoreOptions = {}): Store {
  checkOptionNames(options, ['maxKeys', 'maxBytes', 'clock'])
  const { maxKeys = 1_000_000 } = options
  const clock = clockOf(options)
  const table = new Table()
  const eviction = new Eviction(table, wholeNumber('maxKeys', maxKeys, 1), byteBound(options))
  const secretOf = secretsByName()

  return {
    // It owes nobody, and goes on working.
    async close(): Promise<void> {},
    [openLedger](limiterName: string): LocalLedger {
      const secret = secretOf(limiterName)
      return new MemoryLedger(table.cells, () => new MemoryRecords(table, eviction, secret), clock)
    },
  }
}

/** Date.now is looked up on each call, so that fake timers work whenever they are installed. */
function clockOf({ clock }: MemoryStoreOptions): Clock {
  return clock === undefined ? () => Date.now() : checkedClock(clock)
}

function byteBound({ maxKeys, maxBytes }: MemoryStoreOptions): number {
  if (maxBytes !== undefined) return wholeNumber('maxBytes', maxBytes, LEAST_MAX_BYTES)
  return maxKeys === undefined ? DEFAULT_MAX_BYTES : Number.POSITIVE_INFINITY
}
