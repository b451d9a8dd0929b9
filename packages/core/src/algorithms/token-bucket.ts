import type { Algorithm, State, Terms } from './algorithm.js'
import { bucket, fitMs, type Overflow } from './bucket.js'

/** A pile of more calls than this is deep. */
const SHALLOW_CALLS = 10

/**
 * Admits a call that fits now, or will within `maxWait`, and holds it until it does.
 *
 * For refunds, picture the level as a pile of charges that drains from the bottom. A refund takes only what is still in
 * the pile. One from under later charges lowers those, so it moves the state's clock on as if that much had drained.
 */
export const tokenBucket: Algorithm<Overflow> = {
  ...bucket,

  waitMs: (state, terms, cost) => Math.max(0, fitMs(state, terms, cost) - terms.maxWait),

  delayMs: fitMs,

  refillMs: fitMs,

  // The receipt is when the charge was made, and how much must have drained in all for it to be gone.
  sign(state, terms) {
    state.used += drainedParts(state, terms)
    state.time = state.at
  },

  refund(state, terms, cost, receipt, charged = terms) {
    const { limit, window, capacity } = terms
    const drained = drainedParts(state, terms)
    // Either may fall short: the first counts refunds of later charges, and the second ignores what lay under this one.
    const byHeight = limit === charged.limit ? receipt.used - drained : 0
    const byAge = state.at >= receipt.time ? cost * window - (state.at - receipt.time) * limit : 0
    const undrained = Math.min(state.used, Math.max(byHeight, byAge))
    const later = state.used - undrained
    // Later calls that wait keep their times, so what they have queued on cannot be given out again.
    const queued = charged.maxWait > 0 ? Math.min(later, Math.max(0, state.used - capacity * window)) : 0
    const freed = Math.min(cost * window, undrained) - queued
    if (freed <= 0) return
    // Moving the clock also shortens the refunds of the charges underneath. From the middle of a deep pile those
    // losses would add up until a busy key was denied, so there it is done only to protect a queue.
    const deep = state.used > SHALLOW_CALLS * cost * window && byHeight > cost * window
    if (later > 0 && (!deep || charged.maxWait > 0)) state.time = (drained + freed) / limit
    state.used -= freed
  },
}

function drainedParts(state: State, { limit }: Terms): number {
  return Math.floor(state.time * limit + 0.5)
}
