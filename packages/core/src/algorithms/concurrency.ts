import type { Algorithm } from './algorithm.js'
import { Holds } from './holds.js'

/** Nobody knows when a holder will let go. */
const GUESSED_WAIT_MS = 1000

/** Counts the cost that is held: from a call until its release, or until its lease lapses. */
export const concurrency: Algorithm<Holds> = {
  begin(state) {
    state.detail = new Holds()
  },

  advance(state) {
    state.used = state.detail.costAfter(state.time)
  },

  waitMs: (state, { limit }, cost) => (state.used + cost <= limit ? 0 : GUESSED_WAIT_MS),

  charge(state, { lease }, cost, hold) {
    state.detail.add(hold, cost, state.time + lease)
    state.detail.sweep(state.time)
    state.used += cost
  },

  renew(state, { lease }, hold) {
    state.detail.sweep(state.time)
    return state.detail.extend(hold, state.time, state.time + lease)
  },

  release(state, hold) {
    state.used -= state.detail.remove(hold, state.time)
    state.detail.sweep(state.time)
  },

  remaining: (state, { limit }) => limit - state.used,

  resetMs: () => 0,

  lifeMs: (state) => (state.used > 0 ? state.detail.latest - state.time : 0),
}
