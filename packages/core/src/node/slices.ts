import type { Decision } from '../limiter/decision.js'
import type { Rule } from '../policies/policy.js'

/** A slice is about this long at the policy's rate: short enough to look smooth, long enough for a timer. */
export const SLICE_MS = 20
/** So that a window's last slice wastes little, and a small bucket has room for a timer that is late. */
const LEAST_SLICES_PER_CAPACITY = 32
/** The most to take at once from an allowance that is lying unused. */
const LARGEST_SPARE_SLICE = 65_536

/** How many bytes to ask for next, given the `previous` answer if there was one. */
export function sliceSize(rules: readonly Rule[], previous: Decision | undefined): number {
  const sizes = rules.map(({ algorithm, limit, window, capacity }, index) => {
    const smooth = Math.floor(Math.min((limit * SLICE_MS) / window, capacity / LEAST_SLICES_PER_CAPACITY))
    // A large, slow quota would otherwise be spent a few bytes at a time.
    const spare = algorithm.spacesCalls ? 0 : (previous?.policies[index].remaining ?? 0)
    return Math.max(1, smooth, Math.min(spare, LARGEST_SPARE_SLICE))
  })
  return Math.min(...sizes)
}
