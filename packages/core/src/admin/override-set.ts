import { RuleSet } from '../policies/rule-set.js'
import { namesRule, type Override, type OverrideScope, withNumbers } from './override.js'

/** The overrides in force, and what they make of each plan. */
export class OverrideSet {
  /** None lapses before this time. */
  lapsesAt: number = Number.POSITIVE_INFINITY
  /** By key, the strongest first. Those for every key are under `undefined`. */
  readonly #byKey = new Map<string | undefined, Override[]>()
  readonly #layers = new Map<string | undefined, Layers>()

  constructor(overrides: readonly Override[]) {
    for (const override of overrides) this.replace(override, override)
  }

  get list(): Override[] {
    return [...this.#byKey.values()].flat()
  }

  /** Without an `override`, it removes the one with that scope. */
  replace({ key, plan, policy }: OverrideScope, override: Override | undefined): void {
    const kept = this.#byKey.get(key)?.filter((other) => other.plan !== plan || other.policy !== policy) ?? []
    if (override) kept.push(override)
    kept.sort((one, other) => rank(other) - rank(one))
    if (kept.length > 0) this.#byKey.set(key, kept)
    else this.#byKey.delete(key)
    if (key === undefined) this.#layers.clear()
    else this.#layers.delete(key)
    this.lapsesAt = Math.min(this.lapsesAt, override?.lapsesAt?.getTime() ?? Number.POSITIVE_INFINITY)
  }

  apply(key: string, { asWritten }: RuleSet): RuleSet {
    if (this.#byKey.size === 0) return asWritten
    return this.#layersOf(this.#byKey.has(key) ? key : undefined).apply(asWritten)
  }

  #layersOf(key: string | undefined): Layers {
    let layers = this.#layers.get(key)
    if (layers === undefined) {
      layers = new Layers([...new Set([key, undefined])].flatMap((scope) => this.#byKey.get(scope) ?? []))
      this.#layers.set(key, layers)
    }
    return layers
  }
}

/** A plan's override beats one for every plan. Among equals, one that names its policy wins. */
function rank({ plan, policy }: Override): number {
  return (plan === undefined ? 0 : 2) + (policy === undefined ? 0 : 1)
}

/** The overrides that may reach a key, the strongest first. */
class Layers {
  readonly #overrides: readonly Override[]
  /** Stores know a plan by its identity, so each is made once. */
  readonly #applied = new WeakMap<RuleSet, RuleSet>()

  constructor(overrides: readonly Override[]) {
    this.#overrides = overrides
  }

  apply(plan: RuleSet): RuleSet {
    let applied = this.#applied.get(plan)
    if (applied === undefined) {
      const reaching = this.#overrides.filter((override) => reaches(override, plan))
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
