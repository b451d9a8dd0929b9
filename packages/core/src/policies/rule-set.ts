import type { Rule } from './policy.js'
import { hasTallies, talliesOf } from './tallies.js'

/** A plan that has been checked. Equal plans are one object, so it can key a cache. */
export class RuleSet {
  /** What events call it: a name in `plans`, `'custom'` or `'base'`. */
  readonly label: string
  /** Whether these are a customer's own policies. */
  readonly isCustom: boolean
  readonly rules: readonly Rule[]
  /** The rule that takes slots. There is one at most, since two would share usage. */
  readonly concurrency: Rule | undefined
  /** The plan before an operator's override changed it. */
  readonly asWritten: RuleSet
  /** The same rules, but that a denial blocks nobody. */
  readonly lenient: RuleSet
  #undelayed: RuleSet | undefined
  #underCount: RuleSet | undefined
  #counted: RuleSet | undefined

  constructor({ label, isCustom }: Pick<RuleSet, 'label' | 'isCustom'>, rules: readonly Rule[], asWritten?: RuleSet) {
    this.label = label
    this.isCustom = isCustom
    this.rules = rules
    this.concurrency = rules.find((rule) => rule.algorithm.takesSlots)
    this.asWritten = asWritten ?? this
    const blocks = rules.some((rule) => rule.blockFor > 0)
    this.lenient = blocks ? this.#with({ blockFor: 0, lockouts: undefined }, asWritten?.lenient) : this
  }

  /** The same rules, but that they deny a call rather than delay it. */
  get undelayed(): RuleSet {
    this.#undelayed ??= this.#with({ maxWait: 0 }, this.asWritten === this ? undefined : this.asWritten.undelayed)
    return this.#undelayed
  }

  /**
   * What a request under `count` is charged to. A denial blocks nobody, and the `admitted` tallies follow the rules.
   * Overrides apply to the plan with its blocks, whose form this then is.
   */
  get underCount(): RuleSet {
    if (this.#underCount === undefined) {
      const tallies = this.rules.filter(hasTallies).map((rule) => talliesOf(rule).admitted)
      this.#underCount =
        tallies.length === 0 ? this.lenient : new RuleSet(this, [...this.lenient.rules, ...tallies], this.asWritten)
    }
    return this.#underCount
  }

  /** The `counted` tallies alone. */
  get counted(): RuleSet {
    this.#counted ??= new RuleSet(
      this,
      this.rules.filter(hasTallies).map((rule) => talliesOf(rule).counted),
    )
    return this.#counted
  }

  /** The same form of `overridden`, which is `asWritten` with a key's overrides. */
  formOf(overridden: RuleSet): RuleSet {
    return this.rules.at(-1)?.isTally ? overridden.underCount : overridden
  }

  /** For two forms of one plan. */
  hasNumbersOf({ rules }: RuleSet): boolean {
    return this.rules.every(
      ({ limit, capacity }, index) => limit === rules[index].limit && capacity === rules[index].capacity,
    )
  }

  #with(terms: Partial<Rule>, asWritten: RuleSet | undefined): RuleSet {
    const rules = this.rules.map((rule) => ({ ...rule, ...terms }))
    return new RuleSet(this, rules, asWritten)
  }
}
