import type { Algorithm } from './algorithm.js'
import { bucket, drainMs, fitMs, type Overflow, overflow } from './bucket.js'
import { gapsAfter, withGap } from './gaps.js'

/** Admits a call that fits now, or will within `maxWait`, and holds it until it does. */
export const tokenBucket: Algorithm<Overflow> = {
  ...bucket,

  unitSize: ({ window }) => window,

  waitMs: (state, terms, cost) => Math.max(0, fitMs(state, terms, cost) - terms.maxWait),

  delayMs: fitMs,

  refillMs: fitMs,

  refund(state, { limit, window, capacity, maxWait }, cost, receipt, movedDown) {
    const [parts, sharedLimit, ...gaps] = state.detail ?? [0, 0]
    // What a larger bucket was charged comes off its overflow first.
    const setAside = movedDown ? parts : 0
    const rate = movedDown ? Math.max(limit, sharedLimit) : limit
    const total = state.used + setAside
    const ignoredMs = gapsAfter(gaps, receipt.time + drainMs(receipt.used, rate))
    const undrained = Math.min(total, Math.max(0, receipt.used - (state.time - receipt.time - ignoredMs) * rate))
    // Later calls that wait keep their times, so what they have queued on cannot be given out again.
    const queued = maxWait > 0 ? Math.max(0, total - Math.max(undrained, capacity * window)) : 0
    const refunded = Math.max(0, Math.min(cost * window, undrained) - queued)
    state.used = Math.min(state.used, total - refunded)

    const jumpMs = total > undrained || ignoredMs > 0 ? Math.floor(refunded / rate) : 0
    state.time += jumpMs
    const start = receipt.time + drainMs(receipt.used - refunded, rate)
    const gapsLeft = jumpMs > 0 ? withGap(gaps, start, jumpMs, state.time) : gaps
    state.detail = overflow(parts - Math.min(setAside, refunded), sharedLimit, gapsLeft, state.time)
  },
}
