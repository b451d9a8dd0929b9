/** Numbers between 0 and 1. */
export type Random = () => number

const MODULUS = 2_147_483_647

/** The generator of Park and Miller. `seed` is 1 or more. */
export function seeded(seed: number): Random {
  let state = (seed * 7_654_321) % MODULUS
  return () => {
    state = (state * 48_271) % MODULUS
    return state / MODULUS
  }
}
