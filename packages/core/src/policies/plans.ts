import { LRUCache } from 'lru-cache'
import { invalidArgument, invalidOption, show } from '../errors.js'
import { checkOptionNames } from '../options/checks.js'
import { warnOnce } from '../warnings.js'
import { BaseWindow, needsWindow } from './base-window.js'
import { KnownPlans, MAX_CUSTOM_PLANS } from './known-plans.js'
import { warnOfLikelyMistakes } from './likely-mistakes.js'
import { claimName } from './names.js'
import { compilePolicy, POLICY_OPTIONS, type Policy, type Rule } from './policy.js'
import { RuleSet } from './rule-set.js'
import { hasTallies, talliesOf } from './tallies.js'

/** One policy, or a list of them that is all-or-nothing. An empty list is unlimited. */
export type Plan = Policy | readonly Policy[]

/** The name of one of the limiter's `plans`, a customer's own limits, or nothing for the base policies. */
export type PlanChoice = string | Plan | null | undefined

/** Fills in other defaults, or refuses what makes no sense, for a limiter with a special use. */
export type PolicyFilter = (policy: Policy, path: string) => Policy

const CUSTOM_PATH = 'plan'

/** A limiter's base policies and named plans. */
export class Plans {
  readonly base: RuleSet
  /** Hears of each customer's own plan that is new to this limiter. */
  onCustomPlan: ((plan: RuleSet) => void) | undefined
  readonly #limiterName: string
  readonly #named = new Map<string, RuleSet>()
  readonly #filter: PolicyFilter | undefined
  /** Undefined while the base itself is compiled. */
  readonly #baseWindow: BaseWindow | undefined
  readonly #spelledOut: { base: Plan; plans: Record<string, Plan> }
  #custom: LRUCache<string, RuleSet> | undefined
  #known: KnownPlans | undefined

  constructor(limiterName: string, base: Plan, named: Readonly<Record<string, Plan>> = {}, filter?: PolicyFilter) {
    if (Object.prototype.toString.call(named) !== '[object Object]') {
      throw invalidOption('plans', named, 'give an object such as { free: { limit: 10 }, pro: { limit: 100 } }')
    }
    this.#limiterName = limiterName
    this.#filter = filter
    const compiled = this.#compile('base', base, Array.isArray(base) ? 'policies' : '')
    this.base = compiled.ruleSet
    this.#baseWindow = new BaseWindow([compiled.spelledOut].flat(), this.base.rules)
    const plans = Object.entries(named).map(([name, plan]) => {
      const { ruleSet, spelledOut } = this.#compile(name, plan, `plans.${name}`)
      this.#named.set(name, ruleSet)
      return [name, spelledOut]
    })
    this.#spelledOut = { base: compiled.spelledOut, plans: Object.fromEntries(plans) }
  }

  get all(): RuleSet[] {
    return [this.base, ...this.#named.values()]
  }

  /** The policies with all that the base and the filter gave them, from which any limiter gets the same rules. */
  asWritten(): { base: Plan; plans: Record<string, Plan> } {
    return this.#spelledOut
  }

  has(choice: PlanChoice): boolean {
    return typeof choice === 'string' && this.#named.has(choice)
  }

  resolve(choice: PlanChoice): RuleSet {
    if (choice === undefined || choice === null) return this.base
    if (typeof choice === 'string') return this.#named.get(choice) ?? this.#unknown(choice)
    if (typeof choice === 'object') return this.#customPlan(choice)
    throw invalidArgument('plan', choice, "give a plan's name, a policy or a list of policies")
  }

  /** One rule for each usage that the base policies, the named plans and `choice` can charge, with its tallies. */
  everyUsage(choice: PlanChoice): Rule[] {
    const rules = [...this.all, this.resolve(choice)].flatMap((ruleSet) => ruleSet.rules)
    const tallies: Rule[] = rules.filter(hasTallies).flatMap((rule) => Object.values(talliesOf(rule)))
    return [...new Map([...rules, ...tallies].map((rule) => [rule.usageId, rule])).values()]
  }

  #unknown(name: string): RuleSet {
    if (this.#named.size > 0 && name !== this.base.label) {
      const known = [...this.#named.keys()].join(', ')
      const message = `Limiter "${this.#limiterName}" has no plan ${show(name)}, so its base policies apply.`
      warnOnce(this, 'SPILLWAY_UNKNOWN_PLAN', `${message} Add it to "plans", or use exactly one of: ${known}.`)
    }
    return this.base
  }

  #customPlan(plan: Plan): RuleSet {
    this.#known ??= new KnownPlans()
    let ruleSet = this.#known.get(plan)
    if (ruleSet === undefined) {
      ruleSet = this.#compileCustom(plan)
      this.#known.set(plan, ruleSet)
    }
    return ruleSet
  }

  /** Two spellings of one plan get the same object. */
  #compileCustom(plan: Plan): RuleSet {
    const compiled = this.#compile('custom', plan, CUSTOM_PATH).ruleSet
    const signature = JSON.stringify(compiled.rules)
    this.#custom ??= new LRUCache({ maxSize: MAX_CUSTOM_PLANS, sizeCalculation: () => 1 })
    const known = this.#custom.get(signature)
    if (known === undefined) this.#custom.set(signature, compiled)
    if (known === undefined) this.onCustomPlan?.(compiled)
    return known ?? compiled
  }

  #compile(label: string, plan: Plan, path: string): { ruleSet: RuleSet; spelledOut: Plan } {
    const isList = Array.isArray(plan)
    const policies: readonly Policy[] = isList ? Array.from(plan) : [plan]
    const pathOf = (index: number): string => (isList ? `${path}[${index}]` : path)
    const spelledOut = policies.map((policy, index) => this.#spellOut(policy, pathOf(index)))
    const defaultName = isList ? undefined : this.#limiterName
    const compiled = spelledOut.map((policy, index) => compilePolicy(policy, pathOf(index), defaultName))
    const rules = isList ? this.#asList(policies, compiled, pathOf) : compiled
    for (const [index, policy] of policies.entries()) warnOfLikelyMistakes(this, policy, pathOf(index))
    const ruleSet = new RuleSet({ label, isCustom: path === CUSTOM_PATH }, rules)
    return { ruleSet, spelledOut: isList ? spelledOut : spelledOut[0] }
  }

  #spellOut(policy: Policy, path: string): Policy {
    checkOptionNames(policy, POLICY_OPTIONS, path)
    const windowed = this.#baseWindow?.lendTo(policy, path) ?? policy
    return this.#filter?.(windowed, path) ?? windowed
  }

  /** Refuses rules that would share usage or a name, and numbers the default names that repeat. */
  #asList(policies: readonly Policy[], rules: readonly Rule[], pathOf: (index: number) => string): Rule[] {
    const taken = new Set<string>()
    rules.forEach(({ name, usageId, window }, index) => {
      const first = rules.findIndex((other) => other.usageId === usageId)
      if (first < index) {
        const [borrower, other] = policies[index].window === undefined ? [index, first] : [first, index]
        if (this.#baseWindow && window > 0 && policies[borrower].window === undefined) {
          throw needsWindow(pathOf(borrower), `with the base's window it would share usage with ${pathOf(other)}`)
        }
        const remedy = `it would share usage with ${pathOf(first)}; keep the tighter, or change its algorithm or window`
        throw invalidOption(pathOf(index), policies[index], remedy)
      }
      if (policies[index].name !== undefined && claimName(name, taken) !== name) {
        throw invalidOption(`${pathOf(index)}.name`, name, 'give each policy in a list a name of its own')
      }
    })
    return rules.map((rule, index) =>
      policies[index].name === undefined ? { ...rule, name: claimName(rule.name, taken) } : rule,
    )
  }
}
