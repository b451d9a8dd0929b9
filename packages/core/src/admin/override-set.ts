import { RuleSet } from '../policies/rule-set.js'
import { type OverrideScope, type StoredOverride, withNumbers } from './override.js'
import { targetIn } from './targets.js'

/** The overrides in force, and what they make of each plan. */
export class OverrideSet {
  /** None lapses before this time. */
  lapsesAt: number = Number.POSITIVE_INFINITY
  /** By key, the strongest first. Those for every key are under `undefined`. */
  readonly #byKey = new Map<string | undefined, StoredOverride[]>()
  readonly #layers = new Map<string | undefined, Layers>()

  constructor(overrides: readonly StoredOverride[]) {
    for (const override of overrides) this.replace(override, override)
  }

  get list(): StoredOverride[] {
    return [...this.#byKey.values()].flat()
  }

  /** Those with this key and plan, whatever their policy. */
  beside({ key, plan }: OverrideScope): StoredOverride[] {
    return this.#byKey.get(key)?.filter((override) => override.plan === plan) ?? []
  }

  /** Without an `override`, it removes the one with that scope. */
  replace({ key, plan, policy }: OverrideScope, override: StoredOverride | undefined): void {
    const kept = this.#byKey.get(key)?.filter((other) => other.plan !== plan || other.policy !== policy) ?? []
    if (override) kept.push(override)
    kept.sort((one, other) => rank(other) - rank(one) || other.entry.writtenAt - one.entry.writtenAt)
    if (kept.length > 0) this.#byKey.set(key, kept)
    else this.#byKey.delete(key)
    if (key === undefined) this.#layers.clear()
    else this.#layers.delete(key)
    this.lapsesAt = Math.min(this.lapsesAt, override?.entry.expiresAt ?? Number.POSITIVE_INFINITY)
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

/** A plan's override beats one for every plan. Among equals, one that names its policy wins, and then the later one. */
function rank({ plan, policy }: OverrideScope): number {
  return (plan === undefined ? 0 : 2) + (policy === undefined ? 0 : 1)
}

/** The overrides that may reach a key, the strongest first. */
class Layers {
  readonly #overrides: readonly StoredOverride[]
  /** Stores know a plan by its identity, so each is made once. */
  readonly #applied = new WeakMap<RuleSet, RuleSet>()

  constructor(overrides: readonly StoredOverride[]) {
    this.#overrides = overrides
  }

  apply(plan: RuleSet): RuleSet {
    // The work is apart, since its closures' variables would otherwise be allocated on every call.
    return this.#applied.get(plan) ?? this.#applyAnew(plan)
  }

  #applyAnew(plan: RuleSet): RuleSet {
    const targets = this.#overrides.map((override) => targetIn(override, plan))
    const rules = plan.rules.map((rule) =>
      targets.includes(rule) ? withNumbers(rule, this.#overrides[targets.indexOf(rule)]) : rule,
    )
    const applied = targets.some(Boolean) ? new RuleSet(plan, rules, plan) : plan
    this.#applied.set(plan, applied)
    return applied
  }
}
