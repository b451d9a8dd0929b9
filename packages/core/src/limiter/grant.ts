import { invalidArgument } from '../errors.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'

export function checkUnits(units: unknown): number {
  if (Number.isSafeInteger(units)) return units as number
  throw invalidArgument('units', units, 'give a whole number, or a negative one to take a grant back')
}

/** The fixed window that a grant is for: the one named `policy`, or the plan's only one. */
export function ruleToGrant({ rules, label }: RuleSet, policy: unknown): Rule {
  const windows = rules.filter(({ algorithm }) => algorithm.grant)
  if (windows.length === 0) {
    const remedy = `give a "plan" that has one, or set "algorithm" to 'fixed-window'`
    throw invalidArgument('plan', label, `a grant needs a fixed window, and this plan has none; ${remedy}`)
  }
  const chosen = policy === undefined ? windows : windows.filter(({ name }) => name === policy)
  if (chosen.length === 1) return chosen[0]
  const names = windows.map(({ name }) => `"${name}"`).join(', ')
  const cause = policy === undefined ? 'several fixed windows' : 'no fixed window of that name'
  throw invalidArgument('policy', policy, `the ${label} plan has ${cause}, so set "policy" to one of ${names}`)
}
