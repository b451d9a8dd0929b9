import type { Algorithm } from './algorithm.js'
import { Slots } from './slots.js'

/** Nobody knows when a holder will let go. */
const GUESSED_WAIT_MS = 1000
/** In a state that was resumed from answers, the id of one slot that stands for those of all other processes. */
const OTHERS = 'others'

/** Counts the cost that is held: from a call until its release, or until its lease lapses. */
export const concurrency: Algorithm<Slots> = {
  takesSlots: true,

  begin(state) {
    state.detail = new Slots()
  },

  advance(state) {
    state.used = state.detail.costAfter(state.time)
  },

  waitMs: (state, { limit }, cost) => (state.used + cost <= limit ? 0 : GUESSED_WAIT_MS),

  charge(state, { lease }, cost, slotId) {
    // A slot may be handed over again after an outage.
    state.used -= state.detail.remove(slotId, state.time)
    state.detail.add(slotId, cost, state.time + lease)
    state.detail.sweep(state.time)
    state.used += cost
  },

  renew(state, { lease }, slotId) {
    state.detail.sweep(state.time)
    return state.detail.extend(slotId, state.time, state.time + lease)
  },

  release(state, slotId) {
    state.used -= state.detail.remove(slotId, state.time)
    state.detail.sweep(state.time)
  },

  resume(state, terms, { used }, cost, slotId) {
    state.used -= state.detail.remove(OTHERS, state.time)
    if (cost > 0) this.charge(state, terms, cost, slotId)
    if (used > state.used) this.charge(state, terms, used - state.used, OTHERS)
  },

  remaining: (state, { limit }) => limit - state.used,

  resetMs: () => 0,

  lifeMs: (state) => (state.used > 0 ? state.detail.latest - state.time : 0),

  fromJSON: Slots.fromJSON,
}
