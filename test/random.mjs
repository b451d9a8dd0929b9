const MODULUS = 2_147_483_647

/** Numbers between 0 and 1, the same for each seed of 1 or more: the multiplicative generator of Park and Miller. */
export function seededFractions(seed) {
  let state = (seed * 7_654_321) % MODULUS
  return () => {
    state = (state * 48_271) % MODULUS
    return state / MODULUS
  }
}

/** The same as whole numbers, each below the `bound` that it is asked for. */
export function seededIntegers(seed) {
  const fraction = seededFractions(seed)
  return (bound) => Math.floor(fraction() * bound)
}
