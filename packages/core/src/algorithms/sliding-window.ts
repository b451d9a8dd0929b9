import type { Algorithm } from './algorithm.js'
import { Log } from './log.js'

/** Counts exactly the cost admitted less than a window ago, from a log of it. */
export const slidingWindow: Algorithm<Log> = {
  begin(state) {
    state.detail = new Log()
  },

  advance(state, { window }) {
    state.used = state.detail.costAfter(state.time - window)
  },

  waitMs: (state, { limit, window }, cost) =>
    state.used + cost <= limit ? 0 : state.detail.timeLeaving(limit - cost) + window - state.time,

  charge(state, { window }, cost) {
    state.detail.add(state.time, cost)
    state.detail.dropThrough(state.time - window)
    state.used += cost
  },

  refund(state, { window }, cost, receipt) {
    if (receipt.time <= state.time - window) return
    // A log that was resumed from answers may have less at that time.
    const units = Math.min(cost, state.detail.costAfter(receipt.time - 1) - state.detail.costAfter(receipt.time))
    if (units > 0) state.detail.subtract(receipt.time, units)
    state.used -= units
  },

  chargeLate(state, { window }, charges) {
    for (const { units, agoMs } of charges) {
      state.detail.insert(state.time - agoMs, units)
      state.used += units
    }
    state.detail.dropThrough(state.time - window)
  },

  // An answer tells the total, and the times of the oldest and the newest entry. What others were charged since the
  // last answer is taken to be as new as it can be.
  resume(state, { limit, window }, { time, used, resetMs, refillMs }, cost) {
    const log = state.detail
    const earlier = used - cost
    // More than a reply's delay: the store's log began at another time than this copy, as after an outage.
    if (Math.abs(time - state.time) > window / 32) log.shift(time - state.time)
    log.dropThrough(time - window)
    if (log.costAfter(time - window) > earlier) log.dropThrough(log.timeLeaving(earlier))
    const known = log.costAfter(time - window)
    const oldest = known === 0 && refillMs > 0 ? Math.min(earlier, 1 + Math.max(0, used - limit)) : 0
    if (oldest > 0) log.insert(time + refillMs - window, oldest)
    if (used > known + oldest) log.insert(time + resetMs - window, used - known - oldest)
    state.time = time
    state.used = used
  },

  remaining: (state, { limit }) => limit - state.used,

  lifeMs: (state, { window }) => (state.used > 0 ? state.detail.newestTime + window - state.time : 0),

  fromJSON: Log.fromJSON,
}
