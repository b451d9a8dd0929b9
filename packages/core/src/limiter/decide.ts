import type { RuleResult, StoreResult } from '../accounting/result.js'
import { sharedByCopies, sharedName } from '../copies.js'
import type { Rule } from '../policies/policy.js'
import type { Reservation } from '../stores/reservation.js'
import { checkCost } from './arguments.js'
import type { Decision, PolicyUsage, Standing } from './decision.js'
import { renewalOf } from './renewal.js'

const NO_PARTS: Decision['parts'] = Object.freeze({})

// Each copy of the core has a class of its own, so only a decision's own methods can read its private fields.
const RESERVATION: unique symbol = Symbol.for(sharedName('reservation'))
const REFILL_MS: unique symbol = Symbol.for(sharedName('refillMs'))

interface Decider {
  readonly name: string
  readonly dryRun: boolean
  /** Its store's, if that is in this process or is a test's. */
  readonly clock?: (() => number) | undefined
}

/** The inside of a decision. Only its data is enumerable, so it logs, spreads and serializes as plain data. */
class LimiterDecision implements Decision {
  declare readonly allowed: boolean
  declare readonly retryAfterMs: number
  declare readonly delayMs: number
  declare readonly blockedMs: number
  declare readonly policy: string
  declare readonly limit: number
  declare readonly remaining: number
  declare readonly resetMs: number
  declare readonly policies: readonly PolicyUsage[]
  declare readonly degraded: boolean
  declare readonly wouldDeny: boolean
  readonly #reservation: Reservation | undefined
  /** One for each policy. A lone policy's stands bare, which spares most calls an array. */
  readonly #refillMs: number | readonly number[];

  [RESERVATION](): Reservation | undefined {
    return this.#reservation
  }

  [REFILL_MS](policyIndex: number): number {
    const refillMs = this.#refillMs
    return typeof refillMs === 'number' ? refillMs : refillMs[policyIndex]
  }

  constructor(
    policies: readonly PolicyUsage[],
    tightest: Omit<PolicyUsage, 'allowed' | 'used'>,
    waitMs: number,
    delayMs: number,
    blockedMs: number,
    refillMs: number | readonly number[],
    degraded: boolean,
    dryRun: boolean,
    reservation: Reservation | undefined,
  ) {
    this.allowed = waitMs === 0 || dryRun
    this.retryAfterMs = dryRun ? 0 : waitMs
    this.delayMs = waitMs === 0 && !dryRun ? delayMs : 0
    this.blockedMs = blockedMs
    this.policy = tightest.name
    this.limit = tightest.limit
    this.remaining = tightest.remaining
    this.resetMs = tightest.resetMs
    this.policies = policies
    this.degraded = degraded
    this.wouldDeny = waitMs !== 0 && dryRun
    this.#reservation = reservation
    this.#refillMs = refillMs
  }

  // Getters, so that they work when taken off the decision and yet cost nothing until they are wanted.
  get settle(): Decision['settle'] {
    return async (cost) => {
      checkCost(cost)
      await this.#reservation?.settle(cost)
    }
  }

  get parts(): Decision['parts'] {
    return NO_PARTS
  }

  get release(): Decision['release'] {
    return async () => this.#reservation?.release()
  }
}

/** What an admitted call was charged. */
export function reservationOf(decision: Decision): Reservation | undefined {
  return (decision as Partial<LimiterDecision>)[RESERVATION]?.()
}

/**
 * The time until a policy has more to give: until its `remaining` next rises, or 0 if it is full. If the policy
 * denies the call or the key is blocked, it is that wait. A copy of a decision knows only `resetMs`, and gives that.
 */
export function refillMsOf(decision: Standing, policyIndex: number): number {
  return (decision as Partial<LimiterDecision>)[REFILL_MS]?.(policyIndex) ?? decision.policies[policyIndex].resetMs
}

const uncounted = sharedByCopies('uncounted', () => new WeakSet<Decision>())

/** False if `onStoreError` admitted or denied the call outright, so that the decision's numbers mean nothing. */
export function isCounted(decision: Decision): boolean {
  return !decision.degraded || !uncounted.has(decision)
}

const admittedUnits = sharedByCopies('admittedUnits', () => new WeakMap<Decision, readonly number[]>())

/** Under `count`, the sum of each `admitted` tally after this call. */
export function admittedUnitsOf(decision: Decision): readonly number[] {
  return admittedUnits.get(decision) ?? []
}

export function decide(
  limiter: Decider,
  rules: readonly Rule[],
  result: StoreResult,
  reservation?: Reservation,
): Decision {
  if (rules.length !== 1 || result.blockedMs > 0 || result.degraded) return weigh(limiter, rules, result, reservation)
  // Most calls have nothing to weigh, and this much is small enough for V8 to inline.
  const ruleResult = result.ruleResults[0]
  const usage = usageOf(rules[0], ruleResult, limiter)
  return new LimiterDecision(
    [usage],
    usage,
    ruleResult.waitMs,
    ruleResult.delayMs,
    0,
    ruleResult.waitMs === 0 ? ruleResult.refillMs : refillOf(ruleResult),
    false,
    limiter.dryRun,
    reservation,
  )
}

const UNLIMITED: StoreResult = { ruleResults: [], allowed: true, blockedMs: 0, degraded: false }

/** The decision for a call that no store was asked about. */
export function unlimitedDecision(limiter: Decider): Decision {
  return weigh(limiter, [], UNLIMITED)
}

function weigh(limiter: Decider, charged: readonly Rule[], result: StoreResult, reservation?: Reservation): Decision {
  const { name, dryRun } = limiter
  const { ruleResults, blockedMs, degraded } = result
  const rules = charged.at(-1)?.isTally ? charged.filter(({ isTally }) => !isTally) : charged
  let tightest = 0
  let waitMs = blockedMs
  let delayMs = 0
  for (let index = 0; index < rules.length; index++) {
    const ruleResult = ruleResults[index]
    if (isTighter(ruleResult, ruleResults[tightest])) tightest = index
    waitMs = Math.max(waitMs, ruleResult.waitMs)
    delayMs = Math.max(delayMs, ruleResult.delayMs)
  }
  const usages = rules.map((rule, index) => usageOf(rule, ruleResults[index], limiter))
  const policies = blockedMs > 0 ? underBlock(usages, blockedMs) : usages
  const usage = policies[tightest] ?? unlimited(name, blockedMs)
  const refillMs = rules.map((_, index) => refillOf(ruleResults[index], blockedMs))
  const decision = new LimiterDecision(
    policies,
    usage,
    waitMs,
    delayMs,
    blockedMs,
    refillMs,
    degraded,
    dryRun,
    reservation,
  )
  if (result.uncounted) uncounted.add(decision)
  if (rules !== charged && reservation) {
    admittedUnits.set(
      decision,
      ruleResults.slice(rules.length, charged.length).map(({ usedUnits }) => usedUnits),
    )
  }
  return decision
}

function usageOf(rule: Rule, result: RuleResult, limiter: Decider): PolicyUsage {
  const { waitMs, usedUnits: used, remaining, resetMs } = result
  const { name, capacity: limit, calendar } = rule
  const allowed = waitMs === 0
  if (!calendar) return { name, allowed, limit, used, remaining, resetMs }
  // Adding it to the object afterwards would take as long as the rest of a call in memory.
  const renewsAt = renewalOf(calendar, -result.time, (limiter.clock ?? Date.now)())
  return { name, allowed, limit, used, remaining, resetMs, renewsAt }
}

function refillOf({ waitMs, remaining, refillMs }: RuleResult, blockedMs = 0): number {
  if (waitMs > 0 && waitMs < Number.POSITIVE_INFINITY) return Math.max(waitMs, blockedMs)
  // What a block hides is there again as soon as it ends.
  return blockedMs > 0 && remaining > 0 ? blockedMs : Math.max(refillMs, blockedMs)
}

function isTighter(ruleResult: RuleResult, other: RuleResult): boolean {
  return ruleResult.waitMs > other.waitMs || (other.waitMs === 0 && ruleResult.remaining < other.remaining)
}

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

function unlimited(name: string, blockedMs: number): Omit<PolicyUsage, 'allowed' | 'used'> {
  const limit = Number.POSITIVE_INFINITY
  return { name, limit, remaining: blockedMs > 0 ? 0 : limit, resetMs: blockedMs }
}
