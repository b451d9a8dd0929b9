import type { Algorithm, State, Terms } from './algorithm.js'
import type { Gaps } from './gaps.js'

/**
 * What did not fit when a key moved to a smaller bucket. It counts again if the key moves back, or a client could
 * empty a large bucket by calling a route with a small one. `limit` is the larger bucket's rate. If that is 10 a second
 * and the level is draining at 2, the overflow drains at 8, and at 10 once the level is empty. The gaps that refunds left follow.
 */
export type Overflow = readonly [parts: number, limit: number, ...gaps: Gaps] | undefined

/**
 * What the token bucket and the leaky bucket share. `used` is the level, in parts: a unit is `window` parts, and
 * `limit` parts drain each millisecond. All are whole numbers, so no fraction is ever lost.
 */
export const bucket = {
  isBucket: true,

  advance(state, { limit }, elapsed) {
    const drained = Math.min(state.used, elapsed * limit)
    state.used -= drained
    if (!state.detail) return
    const [parts, sharedLimit, ...gaps] = state.detail
    state.detail = overflow(parts + drained - elapsed * Math.max(limit, sharedLimit), sharedLimit, gaps, state.time)
  },

  carryOver(state, from, to) {
    // The gaps were timed at the slower rate, so new charges would seem to lie before them.
    if (state.detail && to.limit > from.limit) state.detail = overflow(state.detail[0], state.detail[1], [], state.time)
    if (to.capacity === from.capacity) return to.limit !== from.limit
    const [parts, limit, ...gaps] = state.detail ?? [0, 0]
    // Queued calls and debts stay in the level, or each move would make room for more. A limit of 0 could not drain them.
    const debt = to.limit > 0 ? Math.max(0, state.used - from.capacity * to.window) : 0
    const total = state.used + parts
    state.used = Math.min(total, to.capacity * to.window + debt)
    state.detail = overflow(total - state.used, Math.max(limit, from.limit), gaps, state.time)
    return true
  },

  charge(state, { window }, cost) {
    state.used += cost * window
  },

  // Never past the capacity, or a key would be shut out for longer than its own calls could bring about.
  chargeLate(state, { limit, window, capacity }, charges) {
    let undrained = 0
    for (const { units, lifeMs } of charges) undrained = Math.min(undrained + units * window, lifeMs * limit)
    state.used = Math.max(state.used, Math.min(state.used + undrained, capacity * window))
  },

  usedUnits: (state, { window }) => Math.ceil(state.used / window),

  remaining: (state, { capacity, window }) => capacity - Math.ceil(state.used / window),

  resetMs: (state, { limit }) => drainMs(state.used, limit),

  lifeMs({ used, detail }, { limit }) {
    return Math.max(drainMs(used, limit), detail ? drainMs(used + detail[0], Math.max(limit, detail[1])) : 0)
  },
} satisfies Partial<Algorithm<Overflow>>

/** The time until `cost` fits in the bucket. */
export function fitMs(state: State, terms: Terms, cost: number): number {
  return drainMs(state.used - (terms.capacity - cost) * terms.window, terms.limit)
}

export function drainMs(parts: number, limit: number): number {
  return parts > 0 ? Math.ceil(parts / limit) : 0
}

export function overflow(parts: number, limit: number, gaps: Gaps, time: number): Overflow {
  if (parts > 0) return [parts, limit, ...gaps]
  return gaps.length > 0 && gaps[0] + gaps[1] > time ? [0, 0, ...gaps] : undefined
}
