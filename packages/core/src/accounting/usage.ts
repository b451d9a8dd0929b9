import type { State } from '../algorithms/algorithm.js'
import type { Rule } from '../policies/policy.js'
import type { RuleResult } from './result.js'

let lastGeneration = 0

function nextGeneration(): number {
  lastGeneration = (lastGeneration + 1) % 2 ** 30
  return lastGeneration
}

/** A working copy of one record. An accountant keeps a few and reuses them, so a call allocates none. */
export class Usage implements State, RuleResult {
  /** Where the store found the record, for the store's own use. */
  place = 0
  /** The rule that last wrote it, whose terms it ages by. */
  rule!: Rule
  generation = 0
  /** The wall clock when it was last brought up to date. */
  at = 0
  time = 0
  used = 0
  detail: unknown
  /** Whether the key has been denied since this usage began. */
  denied = false

  waitMs = 0
  delayMs = 0
  usedUnits = 0
  remaining = 0
  resetMs = 0
  refillMs = 0

  begin(rule: Rule, now: number): void {
    this.rule = rule
    this.generation = nextGeneration()
    this.at = now
    this.time = 0
    this.used = 0
    this.detail = undefined
    this.denied = false
    rule.algorithm.begin?.(this, rule, now)
  }

  /** Ages the usage to `now`. Returns whether any is left. */
  catchUp(now: number): boolean {
    const { rule } = this
    const elapsed = Math.max(0, now - this.at)
    if (now < this.at) rule.algorithm.steppedBack?.(this, rule, now, this.at - now)
    this.at = now
    this.time += elapsed
    rule.algorithm.advance(this, rule, elapsed)
    return this.used > 0 || rule.algorithm.lifeMs(this, rule) > 0
  }

  /** Puts the usage under `rule`. Returns whether that must be stored even if nothing is charged. */
  adopt(rule: Rule): boolean {
    const previous = this.rule
    if (previous === rule) return false
    this.rule = rule
    // The command reads a customer's own limit from the record, so a denial under a lower one must leave that there.
    // A higher one waits for the next charge, or two limits in turn would write on every denial.
    return rule.algorithm.carryOver?.(this, previous, rule) ?? rule.limit < previous.limit
  }

  get hasGrant(): boolean {
    return (this.rule.algorithm.granted?.(this) ?? 0) > 0
  }

  /** Fills in the wait and the delay for a call of `cost`. */
  ask(cost: number): void {
    const { rule } = this
    this.delayMs = 0
    if (cost === 0) this.waitMs = 0
    // Only a grant makes room for more than the capacity, and waiting brings no grant.
    else if (cost > rule.capacity && cost > rule.algorithm.remaining(this, rule)) this.waitMs = Number.POSITIVE_INFINITY
    else {
      this.waitMs = rule.algorithm.waitMs(this, rule, cost)
      this.delayMs = rule.algorithm.delayMs?.(this, rule, cost) ?? 0
    }
  }

  /** Fills in what is left. */
  measure(): void {
    const { rule } = this
    const { algorithm } = rule
    this.usedUnits = algorithm.usedUnits?.(this, rule) ?? this.used
    this.remaining = Math.max(0, algorithm.remaining(this, rule))
    this.resetMs = (algorithm.resetMs ?? algorithm.lifeMs)(this, rule)
    const refills = this.resetMs > 0 && this.remaining < rule.capacity
    this.refillMs = refills ? (algorithm.refillMs ?? algorithm.waitMs)(this, rule, this.remaining + 1) : 0
  }
}
