import type { Algorithm, State, Terms } from './algorithm.js'

/**
 * Estimates a sliding window from two aligned ones: `used` counts the current window and `detail` the previous.
 * The state's clock starts at a window's edge.
 */
export const slidingWindowCounter: Algorithm<number> = {
  windowLeftMs: ({ window }, resetMs) => resetMs - window,

  begin(state, { window }, now) {
    state.time = now % window
    state.detail = 0
  },

  advance(state, { window }, elapsed) {
    const passed = windowsSince(state, window, state.time - elapsed)
    if (passed === 0) return
    state.detail = passed === 1 ? state.used : 0
    state.used = 0
  },

  waitMs(state, terms, cost) {
    const { limit, window } = terms
    const left = windowLeft(state, terms)
    const room = limit - state.used - cost
    // With no room beside the current count, that count must first become the previous one and fade.
    if (room < 0) return left + window - Math.floor(((limit - cost) * window) / state.used)
    return state.detail * left <= room * window ? 0 : left - Math.floor((room * window) / state.detail)
  },

  charge(state, _terms, cost) {
    state.used += cost
  },

  refund(state, { window }, cost, receipt) {
    const passed = windowsSince(state, window, receipt.time)
    if (passed === 0) state.used -= cost
    else if (passed === 1) state.detail -= cost
  },

  chargeLate(state, { window }, charges) {
    for (const { units, agoMs } of charges) {
      const passed = windowsSince(state, window, state.time - agoMs)
      if (passed === 0) state.used += units
      else if (passed === 1) state.detail += units
    }
  },

  usedUnits,

  remaining: (state, terms) => terms.limit - usedUnits(state, terms),

  lifeMs(state, terms) {
    if (state.used > 0) return windowLeft(state, terms) + terms.window
    return state.detail > 0 ? windowLeft(state, terms) : 0
  },
}

function usedUnits(state: State<number>, terms: Terms): number {
  return state.used + Math.ceil((state.detail * windowLeft(state, terms)) / terms.window)
}

function windowLeft(state: State, { window }: Terms): number {
  return window - (state.time % window)
}

function windowsSince(state: State, window: number, time: number): number {
  return Math.floor(state.time / window) - Math.floor(time / window)
}
