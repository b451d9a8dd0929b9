import { createLimiter, type Limiter, type LimiterOptions, type Observer, type Store } from '@spillway/core'
import { billing } from './billing.js'
import { KEY_RATES } from './plans.js'

export type Limits = ReturnType<typeof createLimits>

/** Every limit of the service. While Redis is down, each instance enforces all but `tokens` from what it last heard. */
export function createLimits(store: Store, observers: Observer[]) {
  const limiter = (name: string, options: LimiterOptions = {}): Limiter =>
    createLimiter({ name, store, observers, ...options })
  const sliding = (name: string, options: LimiterOptions): Limiter =>
    limiter(name, { algorithm: 'sliding-window', ...options })

  return {
    // No plan lifts this one, so it stays above what the fastest key can send in a minute.
    address: sliding('address', { limit: 500, window: '1m' }),

    key: limiter('key', { ...KEY_RATES.free, plans: KEY_RATES }),
    // These two have no policy here: each call brings its organisation's own, from `quotaOf`.
    requests: limiter('requests'),
    // Each token costs money, and in an outage every instance could spend what is left.
    tokens: limiter('tokens', { onStoreError: 'deny', observers: [...observers, billing] }),
    everyone: limiter('everyone', { limit: 1000, window: '1s' }),
    exports: limiter('exports', { algorithm: 'concurrency', limit: 2 }),

    login: {
      address: sliding('login.address', { limit: 20, window: '15m' }),
      pair: sliding('login.pair', { limit: 5, window: '15m', blockFor: ['15m', '1h', '1d'] }),
      // `pair` lets one address fail at most 20 times an hour, so one address cannot lock the owner out.
      name: sliding('login.name', { limit: 50, window: '1h' }),
    },

    vendor: {
      requests: sliding('vendor.requests', { limit: 20, window: '1s' }),
      tokens: sliding('vendor.tokens', { limit: 200_000, window: '1m' }),
    },
  }
}
