import type { Algorithm } from './algorithm.js'
import { fixedWindow } from './fixed-window.js'

/** A key's block, kept like any usage: a window that is full. Its cost is the milliseconds to last, at least. */
export const block: Algorithm = {
  ...fixedWindow,

  charge(state, _terms, milliseconds) {
    state.time = Math.min(state.time, -milliseconds)
    state.used = 1
  },
}
