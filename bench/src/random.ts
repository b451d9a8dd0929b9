/** Numbers between 0 and 1. */
export type Random = () => number

const MODULUS = 2_147_483_647

/** Small seeds give unlike numbers from the start. `seed` is 1 or more. */
export function seeded(seed: number): Random {
  return randomFrom((seed * 7_654_321) % MODULUS)
}

/** The generator of Park and Miller. */
export function randomFrom(firstState: number): Random {
  let state = firstState
  return () => {
    state = (state * 48_271) % MODULUS
    return state / MODULUS
  }
}
