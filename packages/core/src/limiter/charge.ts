import type { Receipt } from '../algorithms/algorithm.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { Booking, Ledger, Outcome } from '../stores/store.js'
import { Lease } from './lease.js'

/** What a charge needs of the limiter that made it. */
export interface Books {
  readonly ledger: Ledger
  refunded(charge: Charge, units: number): void
  released(charge: Charge): void
}

const NO_RECEIPT: Receipt = { generation: 0, time: 0, used: 0 }

/**
 * What an admitted call was charged, until it is settled and released.
 *
 * Every admitted call makes one, so it is kept to one allocation: it is its own first receipt, and its fields are
 * declared and not defined, which spares V8 setting each twice.
 */
export class Charge implements Booking, Receipt {
  declare readonly key: string
  declare readonly rules: readonly Rule[]
  declare readonly cost: number
  declare readonly hold: string
  declare readonly degraded: boolean
  declare readonly generation: number
  declare readonly time: number
  declare readonly used: number
  /** The true cost, once it has been settled. */
  declare settledCost: number | undefined
  /** Set while something is held. */
  declare lease: Lease | undefined
  declare private readonly books: Books
  declare private readonly laterReceipts: readonly Receipt[] | undefined

  constructor(books: Books, key: string, plan: RuleSet, cost: number, hold: string, { readings, degraded }: Outcome) {
    const { rules, concurrency } = plan
    const first = rules.length > 0 ? readings[0] : NO_RECEIPT
    this.key = key
    this.rules = rules
    this.cost = cost
    this.hold = hold
    this.degraded = degraded
    this.generation = first.generation
    this.time = first.time
    this.used = first.used
    this.settledCost = undefined
    this.books = books
    this.laterReceipts = rules.length > 1 ? readings.slice(1, rules.length).map(receiptOf) : undefined
    this.lease = concurrency && cost > 0 ? new Lease(books.ledger, this, concurrency) : undefined
  }

  get receipts(): readonly Receipt[] {
    return [receiptOf(this), ...(this.laterReceipts ?? [])]
  }

  async settle(cost: number): Promise<void> {
    if (this.settledCost !== undefined) return
    this.settledCost = cost
    if (cost !== this.cost) await this.books.ledger.settle(this, cost)
    if (cost < this.cost) this.books.refunded(this, this.cost - cost)
  }

  async release(): Promise<void> {
    const { lease } = this
    if (lease === undefined) return
    this.lease = undefined
    await lease.release()
    this.books.released(this)
  }
}

function receiptOf({ generation, time, used }: Receipt): Receipt {
  return { generation, time, used }
}
