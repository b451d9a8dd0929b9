import type { Algorithm } from './algorithm.js'
import { countdown } from './countdown.js'

/** A key's block, kept like any usage: a window that is full. Its cost is the milliseconds to last, at least. */
export const block: Algorithm = {
  ...countdown,

  charge(state, _terms, milliseconds) {
    state.time = Math.min(state.time, -milliseconds)
    state.used = 1
  },
}
