import { LRUCache } from 'lru-cache'
import { invalidArgument, invalidOption, show } from '../errors.js'
import { checkOptionNames } from '../options/checks.js'
import { warnOnce } from '../warnings.js'
import { KnownPlans, MAX_CUSTOM_PLANS } from './known-plans.js'
import { warnOfLikelyMistakes } from './likely-mistakes.js'
import { claimName } from './names.js'
import { compilePolicy, POLICY_OPTIONS, type Policy, type Rule } from './policy.js'
import { RuleSet } from './rule-set.js'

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
  readonly #limiterName: string
  readonly #named = new Map<string, RuleSet>()
  readonly #filter: PolicyFilter | undefined
  readonly #given: { readonly base: Plan; readonly named: Readonly<Record<string, Plan>> }
  #custom: LRUCache<string, RuleSet> | undefined
  #known: KnownPlans | undefined

  constructor(limiterName: string, base: Plan, named: Readonly<Record<string, Plan>> = {}, filter?: PolicyFilter) {
    if (Object.prototype.toString.call(named) !== '[object Object]') {
      throw invalidOption('plans', named, 'give an object such as { free: { limit: 10 }, pro: { limit: 100 } }')
    }
    this.#limiterName = limiterName
    this.#filter = filter
    this.#given = { base, named }
    this.base = this.#compile('base', base, Array.isArray(base) ? 'policies' : '', [])
    for (const [name, plan] of Object.entries(named)) this.#named.set(name, this.#compile(name, plan, `plans.${name}`))
  }

  get all(): RuleSet[] {
    return [this.base, ...this.#named.values()]
  }

  /** The policies from which a limiter without a filter would get the same rules. */
  asWritten(): { base: Plan; plans: Record<string, Plan> } {
    const filter = (policy: Policy): Policy => this.#filter?.(policy, '') ?? policy
    const filtered = (plan: Plan): Plan => (Array.isArray(plan) ? plan.map(filter) : filter(plan as Policy))
    const { base, named } = this.#given
    const plans = Object.fromEntries(Object.entries(named).map(([name, plan]) => [name, filtered(plan)]))
    return { base: filtered(base), plans }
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

  /** One rule for each usage that the base policies, the named plans and `choice` can charge. */
  everyUsage(choice: PlanChoice): Rule[] {
    const rules = [...this.all, this.resolve(choice)].flatMap((ruleSet) => ruleSet.rules)
    return [...new Map(rules.map((rule) => [rule.usageId, rule])).values()]
  }

  #unknown(name: string): RuleSet {
    if (this.#named.size > 0) {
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
    const compiled = this.#compile('custom', plan, CUSTOM_PATH)
    const signature = JSON.stringify(compiled.rules)
    this.#custom ??= new LRUCache({ max: MAX_CUSTOM_PLANS })
    const known = this.#custom.get(signature)
    if (known === undefined) this.#custom.set(signature, compiled)
    return known ?? compiled
  }

  #compile(label: string, plan: Plan, path: string, base = this.base.rules): RuleSet {
    const compile: Compile = (policy, at, defaultName) => {
      checkOptionNames(policy, POLICY_OPTIONS, at)
      return compilePolicy(this.#filter?.(policy, at) ?? policy, at, defaultName)
    }
    const isList = Array.isArray(plan)
    const policies: readonly Policy[] = isList ? plan : [plan]
    const rules = isList ? compileList(policies, path, compile) : [compile(policies[0], path, this.#limiterName)]
    warnOfLikelyMistakes(this, { policies, rules, pathOf: (index) => (isList ? `${path}[${index}]` : path) }, base)
    return new RuleSet({ label, isCustom: path === CUSTOM_PATH }, rules)
  }
}

type Compile = typeof compilePolicy

function compileList(policies: readonly Policy[], path: string, compile: Compile): Rule[] {
  const rules = Array.from(policies, (policy, index) => compile(policy, `${path}[${index}]`))
  const taken = new Set<string>()
  rules.forEach(({ name, usageId }, index) => {
    const first = rules.findIndex((other) => other.usageId === usageId)
    if (first < index) {
      const remedy = `it would share usage with ${path}[${first}]; keep the tighter, or change its algorithm or window`
      throw invalidOption(`${path}[${index}]`, policies[index], remedy)
    }
    if (policies[index].name !== undefined && claimName(name, taken) !== name) {
      throw invalidOption(`${path}[${index}].name`, name, 'give each policy in a list a name of its own')
    }
  })
  return rules.map((rule, index) =>
    policies[index].name === undefined ? { ...rule, name: claimName(rule.name, taken) } : rule,
  )
}
