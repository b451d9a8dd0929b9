import type { Rule } from '../policies/policy.js'
import type { Outcome } from '../stores/store.js'
import { checkCost } from './arguments.js'
import type { Charge } from './charge.js'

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
 * Where a key stands. `policy`, `limit`, `remaining` and `resetMs` are those of the tightest policy: on a denial
 * the one with the longest wait, else the one with the least remaining.
 */
export interface Standing {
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
  /** Whether it would have been denied but for `dryRun`. */
  readonly wouldDeny: boolean
}

/** The answer to a call. */
export interface Decision extends Standing {
  /** Replaces the charge with the true cost, once. On a denial it does nothing. It never rejects because of the store. */
  readonly settle: (cost: number) => Promise<void>
  /** Gives back what a `concurrency` policy holds. A second call does nothing. It never rejects. */
  readonly release: () => Promise<void>
}

/** The inside of a decision. Only its data is enumerable, so it logs, spreads and serializes as plain data. */
export class Ruling implements Decision {
  declare readonly allowed: boolean
  declare readonly retryAfterMs: number
  declare readonly delayMs: number
  declare readonly policy: string
  declare readonly limit: number
  declare readonly remaining: number
  declare readonly resetMs: number
  declare readonly policies: readonly PolicyUsage[]
  declare readonly degraded: boolean
  declare readonly wouldDeny: boolean
  readonly #charge: Charge | undefined
  readonly #uncounted: boolean

  static chargeOf(decision: Decision): Charge | undefined {
    return #charge in decision ? decision.#charge : undefined
  }

  static isCounted(decision: Decision): boolean {
    return !(decision.degraded && #uncounted in decision && decision.#uncounted)
  }

  constructor(limiter: { name: string; dryRun: boolean }, rules: readonly Rule[], outcome: Outcome, charge?: Charge) {
    const { readings, blockedMs } = outcome
    const policies = new Array<PolicyUsage>(rules.length)
    let tightest = 0
    let delayMs = 0
    for (let index = 0; index < rules.length; index++) {
      const { waitMs, remaining, resetMs } = readings[index]
      policies[index] = {
        name: rules[index].name,
        allowed: waitMs === 0,
        limit: rules[index].capacity,
        remaining,
        resetMs,
      }
      const other = readings[tightest]
      if (waitMs > other.waitMs || (other.waitMs === 0 && remaining < other.remaining)) tightest = index
      delayMs = Math.max(delayMs, readings[index].delayMs)
    }

    const waitMs = rules.length > 0 ? readings[tightest].waitMs : 0
    const shown = blockedMs > 0 ? underBlock(policies, blockedMs) : policies
    const usage = shown[tightest] ?? unlimited(limiter.name, blockedMs)
    const denied = waitMs > 0 || blockedMs > 0
    this.allowed = !denied || limiter.dryRun
    this.retryAfterMs = this.allowed ? 0 : Math.max(waitMs, blockedMs)
    this.delayMs = denied || limiter.dryRun ? 0 : delayMs
    this.policy = usage.name
    this.limit = usage.limit
    this.remaining = usage.remaining
    this.resetMs = usage.resetMs
    this.policies = shown
    this.degraded = outcome.degraded
    this.wouldDeny = denied && limiter.dryRun
    this.#charge = charge
    this.#uncounted = outcome.uncounted === true
  }

  // Getters, so that they work when taken off the decision and yet cost nothing until they are wanted.
  get settle(): Decision['settle'] {
    return async (cost) => {
      checkCost(cost)
      await this.#charge?.settle(cost)
    }
  }

  get release(): Decision['release'] {
    return async () => this.#charge?.release()
  }
}

/** What an admitted call was charged. */
export const chargeOf: (decision: Decision) => Charge | undefined = Ruling.chargeOf

/** False if `onStoreError` admitted or denied the call outright, so that the decision's numbers mean nothing. */
export const isCounted: (decision: Decision) => boolean = Ruling.isCounted

/** A block leaves nothing under any policy. It is laid on those that deny the call themselves, or else on all. */
function underBlock(policies: readonly PolicyUsage[], blockedMs: number): PolicyUsage[] {
  const oneDenies = policies.some((policy) => !policy.allowed)
  return policies.map((policy) => ({
    ...policy,
    allowed: oneDenies && policy.allowed,
    remaining: 0,
    resetMs: Math.max(policy.resetMs, blockedMs),
  }))
}

function unlimited(name: string, blockedMs: number): Omit<PolicyUsage, 'allowed'> {
  const limit = Number.POSITIVE_INFINITY
  return { name, limit, remaining: blockedMs > 0 ? 0 : limit, resetMs: blockedMs }
}
