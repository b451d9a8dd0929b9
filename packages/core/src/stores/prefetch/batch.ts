import type { RuleResult, StoreResult } from '../../accounting/result.js'
import type { Receipt } from '../../algorithms/algorithm.js'
import { elapsedNow } from '../../elapsed.js'
import type { Rule } from '../../policies/policy.js'
import type { Failover } from '../outage/failover.js'
import type { Charge } from '../store.js'

const LONGEST_LIFE_MS = 1000

/** When a batch was asked for, which is no later than the store charged it. */
export interface Moment {
  readonly real: number
  /** By the store's test clock, if it has one. */
  readonly test: number | undefined
}

/**
 * Units of one key that the store has charged, for this process to spend. They count as so many calls of cost 1, made
 * at once: each has its own receipt, so that refunds of several never take back more than the batch still weighs.
 */
export class Batch {
  readonly #ledger: Failover
  readonly #key: string
  readonly #rules: readonly Rule[]
  readonly #size: number
  readonly #charged: readonly RuleResult[]
  readonly #askedAt: Moment
  readonly #lifeMs: number
  readonly #cancelEnd: () => void
  /** The size, less what has been refunded. */
  #held: number
  #spent = 0

  constructor(ledger: Failover, { key, rules, cost }: Omit<Charge, 'receipts'>, result: StoreResult, askedAt: Moment) {
    this.#ledger = ledger
    this.#key = key
    this.#rules = rules
    this.#size = cost
    this.#held = cost
    this.#charged = result.ruleResults
    this.#askedAt = askedAt
    const windowsLeftMs = rules.map(
      (rule, index) => rule.algorithm.windowLeftMs?.(rule, this.#charged[index].resetMs) ?? LONGEST_LIFE_MS,
    )
    this.#lifeMs = Math.min(LONGEST_LIFE_MS, ...windowsLeftMs)
    const leftMs = Math.max(0, Math.ceil(askedAt.real + this.#lifeMs - elapsedNow()))
    this.#cancelEnd = ledger.state.alarms.after(leftMs, () => this.end())
    ledger.state.batches.add(this)
  }

  /** Undefined if the batch has ended, or has too little left. */
  spend(cost: number, now: number): StoreResult | undefined {
    const ageMs = this.#ageMs(now)
    if (cost > this.#held - this.#spent || ageMs >= this.#lifeMs || ageMs < 0) return undefined
    this.#spent += cost
    const ruleResults = this.#rules.map((_, index) => this.#resultAfter(this.#spent, index, Math.floor(ageMs)))
    return { ruleResults, allowed: true, blockedMs: 0, degraded: false }
  }

  /** Takes back `units` of a call, to spend them again. Returns false unless that call was paid from this batch. */
  takeBack({ generation, time }: Receipt, units: number): boolean {
    const [charged] = this.#charged
    if (generation !== charged.generation || time !== charged.time || units > this.#spent) return false
    this.#spent -= units
    return true
  }

  /** Refunds all but `units`, and what has been spent. */
  shrinkTo(units: number): void {
    const held = this.#held
    this.#held = Math.min(held, Math.max(units, this.#spent))
    if (this.#held === held) return
    const receipts = this.#rules.map((_, index) => this.#resultAfter(held, index, 0))
    void this.#ledger.settle({ key: this.#key, rules: this.#rules, cost: held - this.#held, receipts }, 0)
  }

  end(): void {
    this.#cancelEnd()
    this.#ledger.state.batches.delete(this)
    this.shrinkTo(0)
    this.#held = 0
    this.#spent = 0
  }

  /** A store's clock is in whole milliseconds, so its moment may be up to one earlier than it seems. */
  #ageMs(now: number): number {
    const { real, test } = this.#askedAt
    if (test === undefined) return now - real + 1
    return now - real < LONGEST_LIFE_MS ? (this.#ledger.state.clock?.() as number) - test : LONGEST_LIFE_MS
  }

  /** The answer that the store would have given, had it charged only `units` of the batch. */
  #resultAfter(units: number, index: number, ageMs: number): RuleResult {
    const rule = this.#rules[index]
    const { usedUnits, remaining, resetMs, refillMs, generation, time, used } = this.#charged[index]
    const unspent = this.#size - units
    return {
      waitMs: 0,
      delayMs: 0,
      usedUnits: usedUnits - unspent,
      remaining: remaining + unspent,
      resetMs: Math.max(1, resetMs - ageMs),
      refillMs: Math.max(1, refillMs - ageMs),
      generation,
      time,
      used: used - unspent * (rule.algorithm.unitSize?.(rule) as number),
    }
  }
}
