import type { Algorithm } from './algorithm.js'
import { bucket, drainMs, fitMs, type Overflow } from './bucket.js'

/** Holds each call until the level ahead of it has drained, so that calls go on at a constant rate. */
export const leakyBucket: Algorithm<Overflow> = {
  ...bucket,

  spacesCalls: true,

  waitMs: (state, terms, cost) => Math.max(fitMs(state, terms, cost), bucket.resetMs(state, terms) - terms.maxWait),

  delayMs: bucket.resetMs,

  remaining(state, terms) {
    const withinMaxWait = Math.floor((terms.maxWait * terms.limit - state.used) / terms.window) + 1
    return Math.min(bucket.remaining(state, terms), withinMaxWait)
  },

  refillMs(state, terms, units) {
    const highestLevel = terms.maxWait * terms.limit - (units - 1) * terms.window
    return highestLevel < 0 ? 0 : Math.max(fitMs(state, terms, units), drainMs(state.used - highestLevel, terms.limit))
  },
}
