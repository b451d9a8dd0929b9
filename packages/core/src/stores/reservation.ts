import type { StoreResult } from '../accounting/result.js'
import type { Receipt } from '../algorithms/algorithm.js'
import { type Awaitable, isPending } from '../awaitable.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import { Lease } from './lease.js'
import type { Owed } from './outage/stand-in.js'
import type { Ledger } from './store.js'

/** What a reservation needs of the limiter that made it. */
export interface ReservationOwner {
  readonly ledger: Ledger
  settled(reservation: Reservation, cost: number): void
  refunded(reservation: Reservation, units: number): void
  released(reservation: Reservation): void
}

const NO_RECEIPT: Receipt = { generation: 0, time: 0, used: 0 }

/**
 * What an admitted call was charged, until it is settled and released.
 *
 * Every admitted call makes one, so it is kept to one allocation: it is its own first receipt, and its fields are
 * declared and not defined, which spares V8 setting each twice.
 */
export class Reservation implements Receipt {
  declare readonly key: string
  declare readonly plan: RuleSet
  declare readonly cost: number
  declare readonly slotId: string
  declare readonly degraded: boolean
  /** Set if the store has yet to be told of the charge, or was told afterwards. */
  declare readonly owed: Owed | undefined
  declare readonly generation: number
  declare readonly time: number
  declare readonly used: number
  /** The true cost, once it has been settled. */
  declare settledCost: number | undefined
  /** Set while something is held. */
  declare lease: Lease | undefined
  /** Its settlement and release, once they are on their way to a shared store. Most reservations never get the field. */
  declare sending: Promise<unknown> | undefined
  declare private readonly owner: ReservationOwner
  declare private readonly laterReceipts: readonly Receipt[] | undefined

  constructor(
    owner: ReservationOwner,
    key: string,
    plan: RuleSet,
    cost: number,
    slotId: string,
    result: StoreResult & { readonly owed?: Owed | undefined },
  ) {
    const { ruleResults, degraded } = result
    const { rules, concurrency } = plan
    const first = rules.length > 0 ? ruleResults[0] : NO_RECEIPT
    this.key = key
    this.plan = plan
    this.cost = cost
    this.slotId = slotId
    this.degraded = degraded
    this.owed = degraded ? result.owed : undefined
    this.generation = first.generation
    this.time = first.time
    this.used = first.used
    this.settledCost = undefined
    this.owner = owner
    this.laterReceipts = rules.length > 1 ? ruleResults.slice(1, rules.length).map(receiptOf) : undefined
    this.lease = concurrency && cost > 0 ? new Lease(owner.ledger, this, concurrency) : undefined
  }

  get rules(): readonly Rule[] {
    return this.plan.rules
  }

  get receipts(): readonly Receipt[] {
    return [receiptOf(this), ...(this.laterReceipts ?? [])]
  }

  /** Observers hear of it unless it is `silent`. */
  async settle(cost: number, silent = false): Promise<void> {
    if (this.settledCost !== undefined) return
    this.settledCost = cost
    if (cost !== this.cost) await this.send(this.owner.ledger.settle(this, cost))
    if (cost < this.cost) this.owner.refunded(this, this.cost - cost)
    if (!silent) this.owner.settled(this, cost)
  }

  /** Takes back a charge that the caller never heard of. */
  async cancel(): Promise<void> {
    await Promise.all([this.settle(0, true), this.release()])
  }

  async release(): Promise<void> {
    const { lease } = this
    if (lease === undefined) return
    this.lease = undefined
    await this.send(lease.release())
    this.owner.released(this)
  }

  private send(sent: Awaitable<void>): Awaitable<void> {
    if (isPending(sent)) this.sending = Promise.allSettled([this.sending, sent])
    return sent
  }
}

function receiptOf({ generation, time, used }: Receipt): Receipt {
  return { generation, time, used }
}
