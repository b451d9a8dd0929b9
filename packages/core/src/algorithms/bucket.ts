import type { Algorithm, State, Terms } from './algorithm.js'

/**
 * What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
 * `limit` parts drain each millisecond. All are whole numbers, so no fraction is ever lost.
 */
export const bucket = {
  advance(state, { limit }, elapsed) {
    state.used = Math.max(0, state.used - elapsed * limit)
  },

  carryOver(state, from, to) {
    if (to.capacity < from.capacity) state.used = Math.min(state.used, to.capacity * to.window)
    return to.capacity !== from.capacity || to.limit !== from.limit
  },

  charge(state, { window }, cost) {
    state.used += cost * window
  },

  remaining: (state, { capacity, window }) => capacity - Math.ceil(state.used / window),

  lifeMs: (state, terms) => drainMs(state.used, terms),
} satisfies Partial<Algorithm>

/** The time until `cost` fits in the bucket. */
export function fitMs(state: State, terms: Terms, cost: number): number {
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms)
}

function drainMs(parts: number, { limit }: Terms): number {
  return parts > 0 ? Math.ceil(parts / limit) : 0
}
