import type { Receipt } from '../algorithms/algorithm.js'
import type { Awaitable } from '../awaitable.js'
import type { RuleSet } from '../policies/plans.js'
import type { Rule } from '../policies/policy.js'
import type { Booking, Ledger, Outcome } from '../stores/store.js'
import { LONGEST_TIMEOUT } from '../timer.js'

/** What a charge needs of the limiter that made it. */
export interface Books {
  readonly ledger: Ledger
  /** Called when some of a key's allowance has been given back. */
  onFreed(key: string): void
}

/** Two renewals may fail before a lease lapses. */
const RENEWALS_PER_LEASE = 3

/** What an admitted call was charged and holds, until it is settled and released. */
export class Charge implements Booking {
  readonly key: string
  readonly rules: readonly Rule[]
  readonly cost: number
  readonly hold: string
  readonly receipts: readonly Receipt[]
  readonly degraded: boolean
  /** The true cost, once it has been settled. */
  settledCost: number | undefined
  readonly #books: Books
  /** The rule under which something is still held. */
  #held: Rule | undefined
  #renewal: NodeJS.Timeout | undefined

  constructor(books: Books, key: string, plan: RuleSet, cost: number, hold: string, outcome: Outcome) {
    this.key = key
    this.rules = plan.rules
    this.cost = cost
    this.hold = hold
    this.receipts = plan.rules.map((_, index) => {
      const { generation, time, used } = outcome.readings[index]
      return { generation, time, used }
    })
    this.degraded = outcome.degraded
    this.#books = books
    if (plan.concurrency && cost > 0) this.#keepHolding(plan.concurrency)
  }

  get isHolding(): boolean {
    return this.#held !== undefined
  }

  async settle(cost: number): Promise<void> {
    if (this.settledCost !== undefined) return
    this.settledCost = cost
    if (cost > this.cost) await this.#books.ledger.settle(this, cost)
    else if (cost < this.cost) await this.#free(this.#books.ledger.settle(this, cost))
  }

  async release(): Promise<void> {
    const rule = this.#held
    if (rule === undefined) return
    this.#held = undefined
    this.stopRenewing()
    await this.#free(this.#books.ledger.release(this, rule))
  }

  /** Lets the hold lapse with its lease, unless it is released first. */
  stopRenewing(): void {
    clearInterval(this.#renewal)
  }

  #keepHolding(rule: Rule): void {
    const renew = async (): Promise<void> => {
      if (!(await this.#books.ledger.renew(this, rule))) this.stopRenewing()
    }
    this.#held = rule
    this.#renewal = setInterval(renew, Math.min(rule.lease / RENEWALS_PER_LEASE, LONGEST_TIMEOUT)).unref()
  }

  async #free(change: Awaitable<void>): Promise<void> {
    await change
    this.#books.onFreed(this.key)
  }
}
