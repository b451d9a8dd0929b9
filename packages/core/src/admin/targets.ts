// Which policies an override changes. A name can change with a deploy, so it remembers their usage ids.
import { invalidArgument, invalidOption } from '../errors.js'
import type { Plans } from '../policies/plans.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import { isNearMiss } from './near-miss.js'
import { isBucket, type OverrideNumbers, type OverrideScope, type Targets } from './override.js'
import type { OwnPolicy } from './own-policies.js'

type Aimed = OverrideScope & Targets

/** What a limiter knows of its policies. */
export interface Known {
  readonly limiterName: string
  readonly plans: Plans
  readonly own: readonly OwnPolicy[]
}

/** No rule has this usage id. */
const NONE = 'none'

/** The rule that the override changes in a plan. */
export function targetIn(override: Aimed, plan: RuleSet): Rule | undefined {
  if (!reaches(override, plan)) return undefined
  const { policy, usages = [], ownUsages = [] } = override
  const inPlan = plan.isCustom ? [] : usages.filter(([label]) => label === plan.label)
  if (inPlan.length > 0) return plan.rules.find((rule) => inPlan.some(([, usageId]) => usageId === rule.usageId))

  // It knew nothing of this plan. If it names none of its policies, one of them may still be of a kind that it was for.
  const usageIds = [
    ...(policy === undefined ? usages.map(([, usageId]) => usageId) : []),
    ...(plan.isCustom ? ownUsages : []),
  ]
  const alike = plan.rules.filter(({ usageId }) => usageIds.includes(usageId))
  return namedIn(override, plan) ?? (alike.length === 1 ? alike[0] : undefined)
}

/** The rule that the scope names in a plan as it is today. */
function namedIn(scope: OverrideScope, plan: RuleSet): Rule | undefined {
  if (!reaches(scope, plan)) return undefined
  const { rules } = plan
  return rules.find(({ name }) => (scope.policy === undefined ? rules.length === 1 : name === scope.policy))
}

export function usagesNamed(scope: OverrideScope, plans: Plans): [string, string][] {
  return plans.all.flatMap((plan): [string, string][] => {
    const rule = namedIn(scope, plan)
    return rule ? [[plan.label, rule.usageId]] : []
  })
}

export function targetsOf(scope: OverrideScope, { plans, own }: Known): Targets {
  const ownUsages = [...new Set(ownNamed(scope, own).map(({ usageId }) => usageId))]
  return { usages: usagesNamed(scope, plans), ownUsages: ownUsages.length > 0 ? ownUsages : undefined }
}

export function isInactive(override: Aimed, known: Known): boolean {
  if (known.plans.all.some((plan) => targetIn(override, plan))) return false
  if (!reachesOwnPlans(override)) return true
  if (override.ownUsages || override.usages?.length === 0 || ownNamed(override, known.own).length > 0) return false
  return override.usages !== undefined || override.policy === undefined || !mayBeOwn(override.policy, known)
}

/**
 * What is left of an override once `scope`, which has its key and plan, is set or cleared. That may be the name which a
 * deploy gave its policy. It is the same object if the two have nothing to do with each other.
 */
export function leftOf<Override extends Aimed>(
  override: Override,
  scope: OverrideScope,
  action: 'set' | 'clear',
  { plans, own }: Known,
): Override | undefined {
  const reached = plans.all.filter((plan) => targetIn(override, plan))
  const taken = reached.filter((plan) => targetIn(override, plan) === namedIn(scope, plan))
  const isRenamed =
    taken.some((plan) => namedIn(override, plan) !== namedIn(scope, plan)) ||
    ownNamed(scope, own).some(
      (policy) => override.ownUsages?.includes(policy.usageId) && ownNamed(override, [policy]).length === 0,
    )
  if (!isRenamed) return override
  if (action === 'clear' || taken.length === reached.length) return undefined
  const kept = override.usages?.filter(([label]) => !taken.some((plan) => plan.label === label)) ?? []
  return { ...override, usages: [...kept, ...taken.map(({ label }) => [label, NONE])] }
}

/** Refuses an override that would change nothing, or that leaves open which policy it means. */
export function checkReach(scope: OverrideScope, { burst }: OverrideNumbers, known: Known): void {
  const { plan, policy } = scope
  const { all } = known.plans
  const reached = all.filter((ruleSet) => reaches(scope, ruleSet))
  if (reached.length === 0) throw invalidOption('plan', plan, `give one of ${quoted(all.map(({ label }) => label))}`)
  const several = reached.find(({ rules }) => rules.length > 1)
  if (policy === undefined && several) {
    const remedy = `the ${several.label} plan has several policies, so give one of ${namesOf(several.rules)}`
    throw invalidOption('policy', policy, remedy)
  }
  const rules = reached.flatMap(({ rules }) => rules)
  const changed = reached.flatMap((ruleSet) => namedIn(scope, ruleSet) ?? [])
  if (changed.length === 0 && reachesOwnPlans(scope)) {
    if (policy === undefined || mayBeOwn(policy, known)) return
    const names = namesOf([...rules, ...known.own.slice(0, 20)])
    throw invalidOption('policy', policy, `give one of ${names}, or a customer's own policy once a call has brought it`)
  }
  if (rules.length === 0) throw invalidArgument('plan', plan ?? 'base', 'it is unlimited, and has no policy to change')
  if (changed.length === 0) throw invalidOption('policy', policy, `give one of ${namesOf(rules)}`)
  if (burst !== undefined && !changed.some(isBucket)) {
    const remedy = `only a bucket has one, and this is a '${changed[0].algorithmName}'; give "limit"`
    throw invalidOption('burst', burst, remedy)
  }
}

export function reachesOwnPlans({ key, plan }: OverrideScope): boolean {
  return key !== undefined && plan === undefined
}

function reaches(scope: OverrideScope, { label, isCustom }: RuleSet): boolean {
  return isCustom ? reachesOwnPlans(scope) : scope.plan === undefined || scope.plan === label
}

function ownNamed(scope: OverrideScope, own: readonly OwnPolicy[]): OwnPolicy[] {
  if (!reachesOwnPlans(scope)) return []
  return own.filter(({ name, alone }) => (scope.policy === undefined ? alone : name === scope.policy))
}

/**
 * A customer's own policies are not known until its call brings them. So a new name is believed if calls have brought
 * others, or if none of the limiter's policies has a name that it could stand for. A misspelling never is.
 */
function mayBeOwn(policy: string, { limiterName, plans, own }: Known): boolean {
  if (own.some(({ name }) => name === policy)) return true
  const rules = plans.all.flatMap(({ rules }) => rules)
  const digits = (text: string): string => text.replace(/\D/g, '')
  // "500-per-day" is no misspelling of "100-per-day".
  if ([...rules, ...own].some(({ name }) => digits(name) === digits(policy) && isNearMiss(policy, name))) return false
  return own.length > 0 || rules.every(({ name }) => name === limiterName)
}

function namesOf(policies: readonly { readonly name: string }[]): string {
  return quoted(policies.map(({ name }) => name))
}

function quoted(names: readonly string[]): string {
  return Array.from(new Set(names), (name) => `"${name}"`).join(', ')
}
