import type { Algorithm, State, Terms } from './algorithm.js'

/**
 * What did not fit when a key moved to a smaller bucket. It goes on draining at the larger one's rate and counts
 * again if the key moves back, or a client could empty a large bucket by calling a route with a small one.
 */
export type Overflow = readonly [parts: number, limit: number] | undefined

/**
 * What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
 * `limit` parts drain each millisecond. All are whole numbers, so no fraction is ever lost.
 */
export const bucket = {
  advance(state, { limit }, elapsed) {
    state.used = Math.max(0, state.used - elapsed * limit)
    if (state.detail) state.detail = overflow(state.detail[0] - elapsed * state.detail[1], state.detail[1])
  },

  carryOver(state, from, to) {
    if (to.capacity === from.capacity) return to.limit !== from.limit
    const [parts, limit] = state.detail ?? [0, 0]
    const total = state.used + parts
    const fits = Math.min(total, to.capacity * to.window)
    state.used = to.capacity < from.capacity ? fits : Math.max(state.used, fits)
    state.detail = overflow(total - state.used, Math.max(limit, from.limit))
    return true
  },

  charge(state, { window }, cost) {
    state.used += cost * window
  },

  remaining: (state, { capacity, window }) => capacity - Math.ceil(state.used / window),

  resetMs: (state, { limit }) => drainMs(state.used, limit),

  lifeMs: (state, { limit }) => Math.max(drainMs(state.used, limit), state.detail ? drainMs(...state.detail) : 0),
} satisfies Partial<Algorithm<Overflow>>

/** The time until `cost` fits in the bucket. */
export function fitMs(state: State, terms: Terms, cost: number): number {
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
}

export function drainMs(parts: number, limit: number): number {
  return parts > 0 ? Math.ceil(parts / limit) : 0
}

function overflow(parts: number, limit: number): Overflow {
  return parts > 0 ? [parts, limit] : undefined
}
