import { invalidOption } from '../../errors.js'
import { type Duration, duration } from '../../options/duration.js'
import { type Clock, checkedClock } from '../clock.js'
import { memoryStore } from '../memory/memory-store.js'
import { openLedger, type Store } from '../store.js'
import { Backlog } from './backlog.js'
import { Breaker } from './breaker.js'

/** The options that every shared store takes. */
export interface SharedStoreOptions {
  timeout?: Duration | undefined
  fallback?: Store | undefined
  clock?: Clock | undefined
}

/** What this process keeps for one shared store, whatever its database. */
export class SharedState {
  readonly timeout: number
  /** The store's test clock, if it has one. */
  readonly clock: Clock | undefined
  /** Where its limiters count during an outage. */
  readonly fallback: Store
  readonly breaker: Breaker = new Breaker()

  constructor({ timeout, fallback, clock }: SharedStoreOptions, defaultTimeout: number) {
    this.timeout = duration('timeout', timeout === undefined ? defaultTimeout : timeout)
    this.clock = clock === undefined ? undefined : checkedClock(clock)
    this.fallback = fallback === undefined ? memoryStore({ clock }) : checkFallback(fallback)
  }

  /** The backlog of one node. */
  newBacklog(canSend: () => boolean): Backlog {
    return new Backlog(canSend)
  }
}

function checkFallback(fallback: Store): Store {
  if (typeof fallback?.[openLedger] === 'function' && !fallback[openLedger]('').shared) return fallback
  throw invalidOption('fallback', fallback, 'make one with memoryStore()')
}
