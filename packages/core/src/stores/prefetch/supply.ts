import type { StoreResult } from '../../accounting/result.js'
import type { Receipt } from '../../algorithms/algorithm.js'
import type { Awaitable } from '../../awaitable.js'
import { elapsedNow } from '../../elapsed.js'
import type { Rule } from '../../policies/policy.js'
import type { Failover } from '../outage/failover.js'
import type { Reservation } from '../reservation.js'
import { Batch } from './batch.js'
import { RecentSpend } from './recent-spend.js'

/** The most that a batch may be of what remains. */
const LARGEST_SHARE = 0.05
/** A batch asks for less, since others have spent some since the last answer. */
const ASKED_SHARE = 0.04
/** A batch costs a charge and perhaps a refund, so it must stand for more calls than two. */
const LEAST_CALLS = 3

/** Keeps one key supplied with batches under one plan, while the key is busy and has plenty left. */
export class Supply {
  readonly rules: readonly Rule[]
  readonly #ledger: Failover
  readonly #key: string
  readonly #spend = new RecentSpend()
  /** As of the store's last answer. */
  #remaining = 0
  #batch: Batch | undefined
  #fetching: Promise<void> | undefined
  /** The part of the batch on its way that no call waits for yet. */
  #unclaimed = 0
  #closed = false

  constructor(ledger: Failover, key: string, rules: readonly Rule[]) {
    this.#ledger = ledger
    this.#key = key
    this.rules = rules
  }

  /** Pays for a call from a batch. Undefined means that the store must decide it. */
  take(cost: number): Awaitable<StoreResult | undefined> {
    const now = elapsedNow()
    const result = this.#pay(cost, now)
    if (result) return result
    this.#fetching ??= this.#fetchIfWorthIt(cost, now)
    if (this.#fetching === undefined || cost > this.#unclaimed) return undefined
    this.#unclaimed -= cost
    return this.#fetching.then(() => this.#pay(cost, elapsedNow()))
  }

  /** Learns from a call that the store decided. */
  note(cost: number, result: StoreResult): void {
    const counts = result.allowed && !result.degraded
    this.#remaining = counts ? this.#remainingIn(result) : 0
    if (counts) this.#spend.add(cost, elapsedNow())
  }

  /** Settles a call against the batch. Returns false if the store must do it. */
  settle(reservation: Reservation, cost: number): boolean {
    if (cost > reservation.cost) return this.#pay(cost - reservation.cost, elapsedNow()) !== undefined
    return this.#batch?.takeBack(reservation, reservation.cost - cost) ?? false
  }

  /** Takes back a call that was never admitted, and so is no spend. Returns false if the store must refund it. */
  putBack(receipt: Receipt, cost: number): boolean {
    this.#spend.remove(cost)
    return this.#batch?.takeBack(receipt, cost) ?? false
  }

  /** Refunds the batch, and the one on its way. */
  close(): void {
    this.#closed = true
    this.#batch?.end()
  }

  #pay(cost: number, now: number): StoreResult | undefined {
    const result = this.#batch?.spend(cost, now)
    if (result) this.#spend.add(cost, now)
    return result
  }

  #fetchIfWorthIt(cost: number, now: number): Promise<void> | undefined {
    // What is left of the last batch must not keep this call out.
    this.#batch?.end()
    this.#batch = undefined
    const size = Math.min(this.#spend.total(now), Math.floor(this.#remaining * ASKED_SHARE))
    if (size < cost * LEAST_CALLS || !this.#ledger.isInStep(this.#key)) return undefined
    const askedAt = { real: now, test: this.#ledger.state.clock?.() }
    const charge = { key: this.#key, rules: this.rules, cost: size }
    this.#unclaimed = size
    this.#remaining = 0
    return this.#ledger.chargeAhead(this.#key, this.rules, size).then(
      (result) => {
        this.#fetching = undefined
        if (!result.allowed) return
        this.#remaining = this.#remainingIn(result)
        this.#batch = new Batch(this.#ledger, charge, result, askedAt)
        if (this.#closed) this.#batch.end()
        else this.#batch.shrinkTo(Math.floor((this.#remaining + size) * LARGEST_SHARE))
      },
      () => {
        this.#fetching = undefined
      },
    )
  }

  #remainingIn({ ruleResults }: StoreResult): number {
    let least = ruleResults[0].remaining
    for (let index = 1; index < this.rules.length; index++) least = Math.min(least, ruleResults[index].remaining)
    return least
  }
}
