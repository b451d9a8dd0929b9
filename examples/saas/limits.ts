import { createLimiter, type Limiter, type Observer, type Policy, type Store } from '@spillway/core'
import type { PlanName } from './accounts.js'

export type Limits = Record<'address' | 'login' | 'requests' | 'words' | 'exports', Limiter>

function monthly(limit: number): Policy {
  return { name: 'month', algorithm: 'fixed-window', limit, window: 'month' }
}

const FAST: Policy = { name: 'burst', limit: 5, window: '1s', burst: 100 }
const SLOW: Policy = { name: 'burst', limit: 10, window: '1m' }

const REQUESTS: Record<PlanName, Policy[]> = {
  trial: [FAST, monthly(50)],
  free: [SLOW, monthly(1000)],
  pro: [FAST, monthly(1_000_000)],
}

const WORDS: Record<PlanName, Policy> = { trial: monthly(1000), free: monthly(5000), pro: monthly(5_000_000) }

/** Every limit of the service. While Redis is down, each instance enforces all but `words` on its own, from zero. */
export function createLimits(store: Store, observers: Observer[]): Limits {
  const shared = { store, observers }
  return {
    // No plan lifts this one, so it stays above what the fastest plan can send in a minute.
    address: createLimiter({ ...shared, name: 'address', algorithm: 'sliding-window', limit: 500, window: '1m' }),
    login: createLimiter({
      ...shared,
      name: 'login',
      algorithm: 'sliding-window',
      limit: 5,
      window: '15m',
      blockFor: '15m',
    }),
    // An account on a plan that is not listed gets the base policies: the free plan's.
    requests: createLimiter({
      ...shared,
      name: 'requests',
      policies: REQUESTS.free,
      plans: REQUESTS,
      // An outage gives a new monthly quota in each instance. That costs little, and 'deny' would stop the whole API.
      onStoreError: 'local',
    }),
    words: createLimiter({
      ...shared,
      name: 'words',
      policies: [WORDS.free],
      plans: WORDS,
      // Each word costs money, so an outage must not renew a spent budget.
      onStoreError: 'deny',
    }),
    exports: createLimiter({ ...shared, name: 'exports', algorithm: 'concurrency', limit: 2 }),
  }
}
