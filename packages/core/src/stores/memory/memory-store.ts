import { createHmac, randomBytes } from 'node:crypto'
import { checkOptionNames, wholeNumber } from '../../options/checks.js'
import { type Clock, checkedClock } from '../clock.js'
import { type Ledger, openLedger, type Store } from '../store.js'
import { Eviction } from './eviction.js'
import { KeyHash } from './key-hash.js'
import { MemoryLedger } from './ledger.js'
import { Table } from './table.js'

export interface MemoryStoreOptions {
  /** The most keys to remember, over all the limiters that share the store. Default 1,000,000. */
  maxKeys?: number | undefined
  /** For tests. Default `Date.now`. */
  clock?: Clock | undefined
}

/**
 * Keeps usage in this process. It starts small, never outgrows `maxKeys`, and sets no timer.
 *
 * @example createLimiter({ name: 'api', store: memoryStore({ maxKeys: 50_000 }) })
 */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  checkOptionNames(options, ['maxKeys', 'clock'])
  const { maxKeys = 1_000_000 } = options
  // Date.now is looked up on each call, so that fake timers work whenever they are installed.
  const clock = options.clock === undefined ? (): number => Date.now() : checkedClock(options.clock)
  const table = new Table()
  const eviction = new Eviction(table, wholeNumber('maxKeys', maxKeys, 1))
  const secret = randomBytes(32)

  return {
    [openLedger](limiterName: string): Ledger {
      const hash = new KeyHash(createHmac('sha256', secret).update(limiterName).digest())
      return new MemoryLedger(table, eviction, hash, clock)
    },
  }
}
