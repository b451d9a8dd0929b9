import type { Algorithm } from './algorithm.js'
import { bucket, fitMs, type Overflow } from './bucket.js'

/** Admits a call that fits now, or will within `maxWait`, and holds it until it does. */
export const tokenBucket: Algorithm<Overflow> = {
  ...bucket,

  waitMs: (state, terms, cost) => Math.max(0, fitMs(state, terms, cost) - terms.maxWait),

  delayMs: fitMs,

  refillMs: fitMs,

  refund(state, { limit, window }, cost, receipt) {
    const undrained = Math.max(0, receipt.used - (state.time - receipt.time) * limit)
    state.used -= Math.min(cost * window, undrained, state.used)
  },
}
