import type { Decision } from '@spillway/core'

/** A limiter's own call, with nothing wrapped around it, and how to read the result. */
export interface Decider {
  call(key: string): unknown
  /** A call that rejects with anything but an error is a denial too. */
  admitted(result: never): boolean
}

/** A decision of ours that the store had no part in would look fast. */
export function admittedByStore({ allowed, degraded }: Decision): boolean {
  if (degraded) throw new Error('A decision was made without the store')
  return allowed
}
