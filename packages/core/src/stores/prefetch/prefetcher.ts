import { LRUCache } from 'lru-cache'
import type { StoreResult } from '../../accounting/result.js'
import { type Awaitable, andThen, isPending } from '../../awaitable.js'
import type { Rule } from '../../policies/policy.js'
import type { Failover } from '../outage/failover.js'
import type { Reservation } from '../reservation.js'
import type { Ledger } from '../store.js'
import { Supply } from './supply.js'

/** Past this, the key that was called longest ago is forgotten. */
const MAX_KEYS = 10_000
/** A longer key counts for more than one. */
const KEY_CHARACTERS = 200

/** Stands in front of a failover. It charges busy keys a batch ahead, and then admits their calls without the store. */
export class Prefetcher implements Ledger {
  readonly #ledger: Failover
  // Bounded by size, since with `max` it would take room for every key at once.
  readonly #supplies = new LRUCache<string, Supply>({
    maxSize: MAX_KEYS * KEY_CHARACTERS,
    sizeCalculation: (_, key) => Math.max(key.length, KEY_CHARACTERS),
    dispose: (supply) => supply.close(),
  })

  constructor(ledger: Failover) {
    this.#ledger = ledger
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    const taken = this.take(key, rules, cost)
    if (isPending(taken)) return taken.then((result) => result ?? this.#askStore(key, rules, cost, slotId))
    return taken ?? this.#askStore(key, rules, cost, slotId)
  }

  /** Pays for a call from a batch. Undefined means that the store must decide it, and `note` should hear the answer. */
  take(key: string, rules: readonly Rule[], cost: number): Awaitable<StoreResult | undefined> {
    const supply = this.#supplies.get(key)
    if (supply === undefined || cost === 0 || this.#ledger.state.closed) return undefined
    if (supply.rules === rules) return supply.take(cost)
    // The key has another plan now, or an override.
    this.#supplies.delete(key)
    return undefined
  }

  note(key: string, rules: readonly Rule[], cost: number, result: StoreResult): void {
    let supply = this.#supplies.peek(key)
    if (supply === undefined && result.allowed && rules.length > 0 && rules.every(canChargeAhead)) {
      supply = new Supply(this.#ledger, key, rules)
      this.#supplies.set(key, supply)
    }
    if (supply?.rules === rules) supply.note(cost, result)
  }

  /** Undoes a `take` whose call another part denied. Returns the answer as it stands without that call. */
  putBack(key: string, rules: readonly Rule[], cost: number, taken: StoreResult): StoreResult {
    const receipts = taken.ruleResults
    const supply = this.#supplies.peek(key)
    if (supply?.rules !== rules || !supply.putBack(receipts[0], cost))
      void this.#ledger.settle({ key, rules, cost, receipts }, 0)
    const ruleResults = receipts.map((result) => ({
      ...result,
      usedUnits: result.usedUnits - cost,
      remaining: result.remaining + cost,
    }))
    return { ...taken, ruleResults }
  }

  settle(reservation: Reservation, cost: number): Awaitable<void> {
    const supply = reservation.degraded ? undefined : this.#supplies.peek(reservation.key)
    if (supply?.rules !== reservation.rules || !supply.settle(reservation, cost))
      return this.#ledger.settle(reservation, cost)
  }

  peek(key: string, rules: readonly Rule[], cost: number): Awaitable<StoreResult> {
    return this.#ledger.peek(key, rules, cost)
  }

  renew(reservation: Reservation, rule: Rule): Awaitable<boolean> {
    return this.#ledger.renew(reservation, rule)
  }

  release(reservation: Reservation, rule: Rule): Awaitable<void> {
    return this.#ledger.release(reservation, rule)
  }

  unblock(key: string): Promise<void> {
    return this.#ledger.unblock(key)
  }

  block(key: string, milliseconds: number): Promise<void> {
    return this.#withoutBatch(key, () => this.#ledger.block(key, milliseconds))
  }

  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    return this.#withoutBatch(key, () => this.#ledger.penalize(key, rules, earners))
  }

  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#withoutBatch(key, () => this.#ledger.grant(key, rule, units))
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    return this.#withoutBatch(key, () => this.#ledger.reset(key, rules))
  }

  #askStore(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    return andThen(this.#ledger.consume(key, rules, cost, slotId), (result) => {
      this.note(key, rules, cost, result)
      return result
    })
  }

  /** Calls that were on their way may have started another batch by the time that the order is carried out. */
  #withoutBatch(key: string, order: () => Promise<void>): Promise<void> {
    this.#supplies.delete(key)
    return order().finally(() => this.#supplies.delete(key))
  }
}

/** A delay, a block and a warm-up each depend on the single call, so the store must see it. */
function canChargeAhead({ algorithm, delaysOrBlocks, warmUp }: Rule): boolean {
  return algorithm.unitSize !== undefined && !delaysOrBlocks && warmUp === 0
}
