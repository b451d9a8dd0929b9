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
    state.detail.subtract(receipt.time, cost)
    state.used -= cost
  },

  remaining: (state, { limit }) => limit - state.used,

  lifeMs: (state, { window }) => (state.used > 0 ? state.detail.newestTime + window - state.time : 0),

  fromJSON: Log.fromJSON,
}
