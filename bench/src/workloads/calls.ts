import type { Decider } from '../contenders/memory.js'

/** Measures once, and returns the figure. */
export type Round = () => Promise<number>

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

export function checkAdmitted(admitted: number, expected: number): void {
  if (admitted !== expected) throw new Error(`${admitted} calls were admitted, not ${expected}`)
}
