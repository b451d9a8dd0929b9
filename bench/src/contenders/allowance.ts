import type { AlgorithmName, Policy } from '@spillway/core'
import { RELEASED, WITH_ADMIN, WITH_PREFETCH } from './names.js'

/** What each key may spend, in terms that every contender has. */
export interface Allowance {
  readonly limit: number
  readonly windowMs: number
  /** Whether a bucket refills at `limit` a window, as in a real service. */
  readonly refills?: boolean
}

/** More than any run spends. */
export const AMPLE: Allowance = { limit: 1_000_000_000, windowMs: 3_600_000 }
/** Spent by a key's first call. */
export const ONE_CALL: Allowance = { limit: 1, windowMs: 3_600_000 }

/** Unless it `refills`, a bucket drains one unit a window. At `limit` a window it would be empty, and so cheaper, at every call. */
export function policyOf(contender: string, { limit, windowMs, refills }: Allowance): Policy {
  const algorithm = [RELEASED, WITH_ADMIN, WITH_PREFETCH].includes(contender) ? 'token-bucket' : contender
  const policy = { algorithm: algorithm as AlgorithmName, limit, window: windowMs }
  if (refills) return policy
  if (algorithm === 'token-bucket') return { ...policy, limit: 1, burst: limit }
  return algorithm === 'leaky-bucket' ? { ...policy, limit: 1, burst: limit, maxWait: limit * windowMs } : policy
}
