import type { Plans } from '../policies/plans.js'
import { describeTerms, type Rule } from '../policies/policy.js'
import type { OverrideScope } from './override.js'
import { usagesNamed } from './targets.js'

/** A default name, such as "100-per-day" or "5-concurrent-2", and what it says of the window. */
const DEFAULT_NAME = /^\d+-(per-.+?|concurrent)(?:-\d+)?$/

/**
 * What an override was set for, if it has no record of that, as those of the release c0ebefd have not. `candidates` are
 * the policies under which it may have been set, the likeliest first. It is undefined if nothing tells.
 */
export function inferUsages(
  scope: OverrideScope,
  candidates: readonly Plans[],
  plans: Plans,
): [string, string][] | undefined {
  const byPlan = new Map(candidates.toReversed().flatMap((candidate) => usagesNamed(scope, candidate)))
  const usages = byPlan.size > 0 ? [...byPlan] : byDefaultName(scope, plans)
  return usages.length > 0 ? usages : undefined
}

function byDefaultName({ key, plan, policy = '' }: OverrideScope, plans: Plans): [string, string][] {
  const window = DEFAULT_NAME.exec(policy)?.[1]
  const usages = plans.all.flatMap(({ label, rules }): [string, string][] => {
    const alike = rules.filter((rule) => windowInName(rule) === window)
    return alike.length === 1 && (plan === undefined || plan === label) ? [[label, alike[0].usageId]] : []
  })
  // The name does not tell which of several plans had it. For one key that is no matter, since it is on one of them.
  return key !== undefined || usages.length === 1 ? usages : []
}

function windowInName(rule: Rule): string {
  return describeTerms(rule).replace(/^\d+-/, '')
}
