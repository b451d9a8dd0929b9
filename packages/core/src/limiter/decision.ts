import type { Rule } from '../policies/policy.js'
import type { Outcome } from '../stores/store.js'

/** Where a key stands under one policy. */
export interface PolicyUsage {
  readonly name: string
  /** Whether this policy, on its own, admits the call. */
  readonly allowed: boolean
  /** The capacity: `burst` for a bucket. */
  readonly limit: number
  /** The whole units left, never negative. */
  readonly remaining: number
  /** The time until the key is as good as new. */
  readonly resetMs: number
}

/**
 * The answer to a call. `policy`, `limit`, `remaining` and `resetMs` are those of the tightest policy: on a denial
 * the one with the longest wait, else the one with the least remaining.
 */
export interface Decision {
  readonly allowed: boolean
  /** 0 if allowed; else the least wait after which the same call is admitted, or `Infinity` if it never can be. */
  readonly retryAfterMs: number
  /** How long an admitted call must wait before it goes on. */
  readonly delayMs: number
  readonly policy: string
  readonly limit: number
  readonly remaining: number
  readonly resetMs: number
  /** Each policy, in the order given. */
  readonly policies: readonly PolicyUsage[]
  /** Whether it was decided without the store, by `onStoreError`. */
  readonly degraded: boolean
}

export function decide(limiterName: string, rules: readonly Rule[], { readings, degraded }: Outcome): Decision {
  const policies = new Array<PolicyUsage>(rules.length)
  let tightest: PolicyUsage | undefined
  let retryAfterMs = 0
  let delayMs = 0

  for (let index = 0; index < rules.length; index++) {
    const { waitMs, remaining, resetMs } = readings[index]
    const usage = { name: rules[index].name, allowed: waitMs === 0, limit: rules[index].capacity, remaining, resetMs }
    policies[index] = usage
    if (tightest === undefined || waitMs > retryAfterMs || (retryAfterMs === 0 && remaining < tightest.remaining)) {
      tightest = usage
      retryAfterMs = waitMs
    }
    delayMs = Math.max(delayMs, readings[index].delayMs)
  }

  const allowed = retryAfterMs === 0
  return {
    allowed,
    retryAfterMs,
    delayMs: allowed ? delayMs : 0,
    policy: tightest?.name ?? limiterName,
    limit: tightest?.limit ?? Number.POSITIVE_INFINITY,
    remaining: tightest?.remaining ?? Number.POSITIVE_INFINITY,
    resetMs: tightest?.resetMs ?? 0,
    policies,
    degraded,
  }
}
