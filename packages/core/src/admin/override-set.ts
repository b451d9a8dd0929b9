import { RuleSet } from '../policies/rule-set.js'
import { namesRule, type Override, withNumbers } from './override.js'

/** The overrides in force at one moment, and what they make of each plan. It never changes. */
export class OverrideSet {
  readonly list: readonly Override[]
  /** When the first of them lapses. */
  readonly lapsesAt: number
  readonly #forAll: Layers
  readonly #byKey = new Map<string, Layers>()

  constructor(list: readonly Override[]) {
    this.list = list
    this.lapsesAt = Math.min(...list.map(({ lapsesAt }) => lapsesAt?.getTime() ?? Number.POSITIVE_INFINITY))
    const ranked = list.toSorted((one, other) => rank(other) - rank(one))
    this.#forAll = new Layers(ranked.filter(({ key }) => key === undefined))
    const keyed = new Map<string, Override[]>()
    for (const override of ranked) {
      if (override.key !== undefined) keyed.set(override.key, [...(keyed.get(override.key) ?? []), override])
    }
    for (const [key, own] of keyed) this.#byKey.set(key, new Layers([...own, ...this.#forAll.overrides]))
  }

  apply(key: string, plan: RuleSet): RuleSet {
    if (this.list.length === 0) return plan.asWritten
    return (this.#byKey.get(key) ?? this.#forAll).apply(plan.asWritten)
  }
}

/** A key's override beats a plan's, which beats everyone's. Among equals, one that names its policy wins. */
function rank({ key, plan, policy }: Override): number {
  return (key === undefined ? 0 : 4) + (plan === undefined ? 0 : 2) + (policy === undefined ? 0 : 1)
}

/** The overrides that may reach a key, the strongest first. */
class Layers {
  readonly overrides: readonly Override[]
  /** Stores know a plan by its identity, so each is made once. */
  readonly #applied = new WeakMap<RuleSet, RuleSet>()

  constructor(overrides: readonly Override[]) {
    this.overrides = overrides
  }

  apply(plan: RuleSet): RuleSet {
    let applied = this.#applied.get(plan)
    if (applied === undefined) {
      const reaching = this.overrides.filter((override) => reaches(override, plan))
      const rules = plan.rules.map((rule) => {
        const override = reaching.find((scope) => namesRule(scope, rule, plan))
        return override ? withNumbers(rule, override) : rule
      })
      applied = rules.every((rule, index) => rule === plan.rules[index]) ? plan : new RuleSet(plan, rules, plan)
      this.#applied.set(plan, applied)
    }
    return applied
  }
}

function reaches({ key, plan }: Override, { label, isCustom }: RuleSet): boolean {
  return isCustom ? key !== undefined && plan === undefined : plan === undefined || plan === label
}
