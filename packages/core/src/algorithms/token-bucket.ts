import type { Algorithm } from './algorithm.js'
import { bucket, fitMs, type Overflow } from './bucket.js'

/** Admits a call that fits now, or will within `maxWait`, and holds it until it does. */
export const tokenBucket: Algorithm<Overflow> = {
  ...bucket,

  unitSize: ({ window }) => window,

  waitMs: (state, terms, cost) => Math.max(0, fitMs(state, terms, cost) - terms.maxWait),

  delayMs: fitMs,

  refillMs: fitMs,

  refund(state, { limit, window, capacity, maxWait }, cost, receipt) {
    const undrained = Math.min(state.used, Math.max(0, receipt.used - (state.time - receipt.time) * limit))
    // Later calls that wait keep their times, so what they have queued on cannot be given out again.
    const queued = maxWait > 0 ? Math.max(0, state.used - Math.max(undrained, capacity * window)) : 0
    state.used -= Math.max(0, Math.min(cost * window, undrained) - queued)
  },
}
