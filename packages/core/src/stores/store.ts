import type { Payment, PaymentReceipt } from '../accounting/payment.js'
import type { Answer } from '../accounting/remember.js'
import type { StoredTerms, StoreResult } from '../accounting/result.js'
import type { Awaitable } from '../awaitable.js'
import { sharedName } from '../copies.js'
import type { Rule } from '../policies/policy.js'
import type { AdminHost } from './admin-host.js'
import type { Clock } from './clock.js'
import type { SharedState } from './outage/shared-state.js'
import type { Reservation } from './reservation.js'

// The keys of a store's methods. Users cannot reach them, so the contract below is free to change.
export const openLedger: unique symbol = Symbol.for(sharedName('openLedger'))
export const openAdmin: unique symbol = Symbol.for(sharedName('openAdmin'))

/** Where usage is kept. Make one with `memoryStore`, `customStore` or a package such as `@spillway/redis`. */
export interface Store {
  /**
   * Sends all that this process owes a shared store, and stops its limiters' timers. Call it before you close the client,
   * which it leaves open. It waits `timeout` at most for a store that is down, and never rejects.
   */
  close(): Promise<void>
  [openLedger](limiterName: string): LocalLedger | SharedLedger
  /** Always the same object. Only a limiter with `admin` calls this, so it loads its code now. `bareMemoryStore` has none. */
  [openAdmin]?(): AdminHost
}

/** The usage of every key under one limiter name. Each call is atomic. */
export interface Ledger {
  /** Asks every rule, and charges them all or none. `slotId` names the call if a rule takes slots, and is else empty. */
  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult>
  /** Asks every rule about `cost`, and writes nothing. */
  peek(key: string, rules: readonly Rule[], cost: number): Awaitable<StoreResult>
  /** Charges or refunds the difference between the reservation's cost and `cost`. */
  settle(reservation: Charge, cost: number): Awaitable<void>
  /** Answers false if the slot is known to be gone. */
  renew(reservation: Reservation, rule: Rule): Awaitable<boolean>
  release(reservation: Reservation, rule: Rule): Awaitable<void>
  /** Adds units to a fixed window until it ends, and opens it if need be. Negative units take back only what was added. */
  grant(key: string, rule: Rule, units: number): Awaitable<void>
  /** Never shortens a block. */
  block(key: string, milliseconds: number): Awaitable<void>
  /** Starts the block that `earners`, which are some of the plan's `rules`, ask for, as their denial would. */
  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Awaitable<void>
  /** Ends the block now, if there is one. The count of lockouts stays. */
  unblock(key: string): Awaitable<void>
  /** Forgets the block and the count of lockouts too. */
  reset(key: string, rules: readonly Rule[]): Awaitable<void>
}

/** What a ledger needs of a reservation to settle it. */
export type Charge = Pick<Reservation, 'key' | 'rules' | 'cost' | 'receipts'> &
  Partial<Pick<Reservation, 'degraded' | 'owed'>>

/** A ledger in this process. It answers without a promise, and never fails. */
export interface LocalLedger extends Ledger {
  readonly shared: false
  readonly group: LedgerGroup
  readonly clock: Clock
  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): StoreResult
  peek(key: string, rules: readonly Rule[], cost: number): StoreResult
  renew(reservation: Reservation, rule: Rule): boolean
  /** Replaces what it knows of the key with a shared store's answer. */
  remember(key: string, answer: Answer): void
}

/**
 * A ledger in another process, which rejects when it fails. A call that it rejected leaves no charge behind, unless the
 * reply was lost. A `settle` or `release` that it rejected is sent again once the store is back.
 */
export interface SharedLedger extends Ledger {
  readonly shared: true
  /** The limiter's name. */
  readonly name: string
  /** Undefined if the store's keys are spread over servers. */
  readonly group: LedgerGroup | undefined
  readonly state: SharedState
  /** Set if the store refuses `prefetch`: the reason and the remedy. */
  readonly whyNoPrefetch?: string
  /** Takes a payment once, however often it is tried. Unlike `settle`, it is not sent again unasked. */
  pay(key: string, payment: Payment): Promise<PaymentReceipt>
  /** For each rule, nothing if the key has no such usage. The command needs it, so a store with `admin` has it. */
  storedTerms?(key: string, rules: readonly Rule[]): Promise<(StoredTerms | undefined)[]>
  /** Why the node that has the key is down, while it is. */
  outageOf(key: string): Error | undefined
}

/** Ledgers that can charge several keys in one atomic call. */
export interface LedgerGroup {
  /** Charges every key or none, and answers for each. A key that denies starts its block. No key may come twice. */
  consumeAll(calls: readonly LedgerCall[]): Awaitable<readonly StoreResult[]>
}

/** The arguments of one `consume`, on a ledger of the group. */
export interface LedgerCall {
  readonly ledger: Ledger
  readonly key: string
  readonly rules: readonly Rule[]
  readonly cost: number
  readonly slotId: string
}
