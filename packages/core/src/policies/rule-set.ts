import type { Rule } from './policy.js'

/** A plan that has been checked. Equal plans are one object, so it can key a cache. */
export class RuleSet {
  /** What events call it: a name in `plans`, `'custom'` or `'base'`. */
  readonly label: string
  readonly rules: readonly Rule[]
  /** The rule that takes slots. There is one at most, since two would share usage. */
  readonly concurrency: Rule | undefined
  /** The same rules, but that a denial blocks nobody. */
  readonly lenient: RuleSet
  #undelayed: RuleSet | undefined

  constructor(label: string, rules: readonly Rule[]) {
    this.label = label
    this.rules = rules
    this.concurrency = rules.find((rule) => rule.algorithm.takesSlots)
    const blocks = rules.some((rule) => rule.blockFor > 0)
    this.lenient = blocks
      ? new RuleSet(
          label,
          rules.map((rule) => ({ ...rule, blockFor: 0, lockouts: undefined })),
        )
      : this
  }

  /** The same rules, but that they deny a call rather than delay it. */
  get undelayed(): RuleSet {
    this.#undelayed ??= new RuleSet(
      this.label,
      this.rules.map((rule) => ({ ...rule, maxWait: 0 })),
    )
    return this.#undelayed
  }
}
