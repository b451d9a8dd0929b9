import type { Algorithm, Terms } from './algorithm.js'

/** A count that lasts until an end, which is the zero of the state's clock. Fixed windows, blocks and lockouts build on it. */
export const countdown: Algorithm = {
  windowLeftMs: (_terms, resetMs) => resetMs,

  begin(state, terms, now) {
    state.time = -windowLeft(terms, now)
  },

  advance(state) {
    if (state.time >= 0) state.used = 0
  },

  // An aligned window that ended ahead of the calendar would leave room for an extra one before the boundary.
  // Periods differ in length, so after a step of more than one, the next boundary has to do.
  steppedBack(state, terms, now, stepMs) {
    if (!terms.align) return
    if (terms.calendar && stepMs >= terms.window) state.time = Math.min(state.time, -windowLeft(terms, now))
    else state.time -= stepMs % terms.window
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
function windowLeft({ align, calendar, window }: Terms, now: number): number {
  if (calendar) return calendar.endAt(now) - now
  return align ? window - (now % window) : window
}
