import type { Decider } from '../contenders/decider.js'

/** Measures once, and returns the figure. */
export type Round = () => Promise<number>

/** Short, so that every contender has its turn before the machine's speed drifts. */
export const ROUND_MS = 25

/** Makes `calls` calls and returns how many were admitted. */
export function callSync({ call, admitted }: Decider, nextKey: () => string, calls: number): number {
  let count = 0
  for (let made = 0; made < calls; made++) if (admitted(call(nextKey()) as never)) count++
  return count
}

export async function callAwaited({ call, admitted }: Decider, nextKey: () => string, calls: number): Promise<number> {
  let count = 0
  for (let made = 0; made < calls; made++) {
    try {
      if (admitted((await call(nextKey())) as never)) count++
    } catch (denial) {
      if (denial instanceof Error) throw denial
    }
  }
  return count
}

/** A round of `calls` calls, of which `expected` must be admitted. Its figure is nanoseconds a call. */
export function timed(calls: number, expected: number, work: () => number | Promise<number>): Round {
  return async () => {
    const start = performance.now()
    const admitted = await work()
    const nanoseconds = ((performance.now() - start) * 1e6) / calls
    checkAdmitted(admitted, expected)
    return nanoseconds
  }
}

/** Repeats such a round for `ROUND_MS`, and gives the mean. */
export function repeated(part: Round): Round {
  return async () => {
    const end = performance.now() + ROUND_MS
    let [sum, parts] = [0, 0]
    for (; parts === 0 || performance.now() < end; parts++) sum += await part()
    return sum / parts
  }
}

/** Makes at least `calls` calls, `inFlight` at a time, all of which must be admitted. */
export async function callInParallel(
  decider: Decider,
  nextKey: () => string,
  calls: number,
  inFlight: number,
): Promise<void> {
  const each = Math.ceil(calls / inFlight)
  const lane = async (): Promise<void> => checkAdmitted(await callAwaited(decider, nextKey, each), each)
  await Promise.all(Array.from({ length: inFlight }, lane))
}

/** Keeps `inFlight` calls under way for `ms`, and waits for the last of them. All must be admitted. */
export async function callFor(
  { call, admitted }: Decider,
  nextKey: () => string,
  ms: number,
  inFlight: number,
): Promise<{ calls: number; nanosecondsEach: number }> {
  const start = performance.now()
  let calls = 0
  let over = false
  async function lane(): Promise<void> {
    while (!over) {
      if (!admitted((await call(nextKey())) as never)) throw new Error('A call was denied')
      // Reading the clock at every call would show in the fastest rows.
      if (++calls % 16 === 0) over = performance.now() - start >= ms
    }
  }
  await Promise.all(Array.from({ length: inFlight }, lane))
  return { calls, nanosecondsEach: ((performance.now() - start) * 1e6) / calls }
}

export function checkAdmitted(admitted: number, expected: number): void {
  if (admitted !== expected) throw new Error(`${admitted} calls were admitted, not ${expected}`)
}
