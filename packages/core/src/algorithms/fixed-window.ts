import type { Algorithm, Terms } from './algorithm.js'

/** Counts cost until the window ends. The state's clock counts up to that end, which is its zero. */
export const fixedWindow: Algorithm = {
  windowLeftMs: (_terms, resetMs) => resetMs,

  begin(state, terms, now) {
    state.time = -windowLeft(terms, now)
  },

  advance(state) {
    if (state.time >= 0) state.used = 0
  },

  // An aligned window that ended ahead of the calendar would leave room for an extra one before the boundary.
  steppedBack(state, terms, now) {
    if (terms.align) state.time = Math.min(state.time, -windowLeft(terms, now))
  },

  waitMs: (state, terms, cost) => (state.used + cost <= terms.limit ? 0 : -state.time),

  charge(state, _terms, cost) {
    state.used += cost
  },

  refund(state, _terms, cost) {
    state.used -= cost
  },

  remaining: (state, terms) => terms.limit - state.used,

  lifeMs: (state) => (state.used > 0 ? -state.time : 0),
}

/** How long a window that opens at `now` lasts. */
function windowLeft({ align, monthly, window }: Terms, now: number): number {
  if (monthly) return monthLeft(now)
  return align ? window - (now % window) : window
}

function monthLeft(now: number): number {
  const date = new Date(now)
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1) - now
}
