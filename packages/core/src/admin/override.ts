import { invalidArgument, invalidOption } from '../errors.js'
import { checkOptionNames, printableName, wholeNumber } from '../options/checks.js'
import type { Duration } from '../options/duration.js'
import type { Plans } from '../policies/plans.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import { idOf } from './entries.js'

export interface OverrideNumbers {
  limit?: number | undefined
  /** Buckets only. Default: the policy's own `burst` if it sets one, else `limit`. */
  burst?: number | undefined
}

/** Whom an override is for. With neither `key` nor `plan`, it is for everyone. */
export interface OverrideScope {
  key?: string | undefined
  /** A name in `plans`, or `'base'` for the base policies. */
  plan?: string | undefined
  /** The policy's name. Required where a plan has several. */
  policy?: string | undefined
}

export interface OverrideOptions extends OverrideScope {
  /** It lapses after this long. Default: it stays until it is cleared. */
  for?: Duration | undefined
}

/** An override that is in force. */
export interface Override extends Readonly<OverrideScope & OverrideNumbers> {
  readonly setAt: Date
  /** Undefined if it stays until it is cleared. */
  readonly lapsesAt: Date | undefined
}

export const SCOPE_OPTIONS: readonly string[] = ['key', 'plan', 'policy']
export const LONGEST_KEY = 1024

export function checkNumbers(numbers: OverrideNumbers): OverrideNumbers {
  checkOptionNames(numbers, ['limit', 'burst'])
  const { limit, burst } = numbers
  if (limit === undefined && burst === undefined) throw invalidOption('limit', limit, 'give "limit", "burst" or both')
  return {
    limit: limit === undefined ? undefined : wholeNumber('limit', limit, 0),
    burst: burst === undefined ? undefined : wholeNumber('burst', burst, limit === 0 ? 0 : 1),
  }
}

export function checkScope({ key, plan, policy }: OverrideScope): OverrideScope {
  if (key !== undefined && (typeof key !== 'string' || key.length > LONGEST_KEY)) {
    throw invalidOption('key', key, `give text of up to ${LONGEST_KEY} characters, or leave it out`)
  }
  if (plan !== undefined && typeof plan !== 'string') throw invalidOption('plan', plan, "give a plan's name, or 'base'")
  return { key, plan, policy: policy === undefined ? undefined : printableName('policy', policy) }
}

export function scopeId({ key, plan, policy }: OverrideScope): string {
  return idOf(JSON.stringify([key, plan, policy]))
}

/** Refuses an override that would change nothing, or that leaves open which policy it means. */
export function checkReach(plans: Plans, { key, plan, policy }: OverrideScope, { burst }: OverrideNumbers): void {
  const reached = plans.all.filter(({ label }) => plan === undefined || label === plan)
  if (reached.length === 0)
    throw invalidOption('plan', plan, `give one of ${quoted(plans.all.map(({ label }) => label))}`)
  const rules = reached.flatMap(({ rules }) => rules)
  const several = reached.find(({ rules }) => rules.length > 1)
  if (policy === undefined && several) {
    const remedy = `the ${several.label} plan has several policies, so give one of ${namesOf(several.rules)}`
    throw invalidOption('policy', policy, remedy)
  }
  const changed = rules.filter(({ name }) => policy === undefined || name === policy)
  // A customer's own policies are not known until its call brings them.
  if (changed.length === 0 && key !== undefined && plan === undefined) return
  if (rules.length === 0) throw invalidArgument('plan', plan ?? 'base', 'it is unlimited, and has no policy to change')
  if (changed.length === 0) throw invalidOption('policy', policy, `give one of ${namesOf(rules)}`)
  if (burst !== undefined && !changed.some(isBucket)) {
    throw invalidOption(
      'burst',
      burst,
      `only a bucket has one, and this is a '${changed[0].algorithmName}'; give "limit"`,
    )
  }
}

export function namesRule({ policy }: OverrideScope, rule: Rule, plan: RuleSet): boolean {
  return policy === undefined ? plan.rules.length === 1 : policy === rule.name
}

/** The rule keeps its name and its usage. */
export function withNumbers(rule: Rule, numbers: OverrideNumbers): Rule {
  const { limit = rule.limit } = numbers
  const burst = (isBucket(rule) && numbers.burst) || rule.burst || limit
  return { ...rule, limit, capacity: limit === 0 ? 0 : burst, warmUp: limit === 0 ? 0 : rule.ownWarmUp }
}

function isBucket({ algorithm }: Rule): boolean {
  return algorithm.delayMs !== undefined
}

function namesOf(rules: readonly Rule[]): string {
  return quoted(rules.map(({ name }) => name))
}

function quoted(names: readonly string[]): string {
  return Array.from(new Set(names), (name) => `"${name}"`).join(', ')
}
