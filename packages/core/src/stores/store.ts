import type { Receipt } from '../algorithms/algorithm.js'
import type { Awaitable } from '../awaitable.js'
import type { Rule } from '../policies/policy.js'
import type { Breaker } from './breaker.js'

/** The key of a store's one method. Users cannot reach it, so the contract below is free to change. */
export const openLedger: unique symbol = Symbol('openLedger')

/** Where usage is kept. Make one with `memoryStore` or `redisStore`. */
export interface Store {
  [openLedger](limiterName: string): Ledger | SharedLedger
}

/** The usage of every key under one limiter name. Each call is atomic. */
export interface Ledger {
  /** Asks every rule, and charges them all or none. `hold` names the call if a rule holds, and is empty otherwise. */
  consume(key: string, rules: readonly Rule[], cost: number, hold: string): Awaitable<Outcome>
  /** Asks every rule about a cost of 1, and writes nothing. */
  peek(key: string, rules: readonly Rule[]): Awaitable<Outcome>
  /** Charges or refunds the difference between the booking's cost and `cost`. */
  settle(booking: Booking, cost: number): Awaitable<void>
  /** Answers false if the hold is known to be gone. */
  renew(booking: Booking, rule: Rule): Awaitable<boolean>
  release(booking: Booking, rule: Rule): Awaitable<void>
  /** Never shortens a block. */
  block(key: string, milliseconds: number): Awaitable<void>
  /** Forgets the block too. */
  reset(key: string, rules: readonly Rule[]): Awaitable<void>
}

/**
 * A ledger in another process, which rejects when it fails. A call that it rejected leaves no charge behind, unless the
 * reply was lost. A `settle` or `release` that it rejected is sent again once the store is back.
 */
export interface SharedLedger extends Ledger {
  readonly breaker: Breaker
  /** Where to count during an outage. */
  readonly fallback: Store
  /** Why the node that holds the key is down, while it is. */
  outageOf(key: string): Error | undefined
}

/** An admitted call. */
export interface Booking {
  readonly key: string
  readonly rules: readonly Rule[]
  readonly cost: number
  readonly hold: string
  /** One for each rule. */
  readonly receipts: readonly Receipt[]
  readonly degraded: boolean
}

/** A ledger's answer. A synchronous ledger reuses it, so read it before the next call. */
export interface Outcome {
  /** One for each rule, in order. Any further ones mean nothing. */
  readonly readings: readonly Reading[]
  /** After `consume`: whether the call was admitted. */
  readonly allowed: boolean
  /** What is left of the key's block; 0 if it has none. */
  readonly blockedMs: number
  /** Whether it was decided without the store. */
  readonly degraded: boolean
  /** Whether it rests on no count at all, so that its numbers mean nothing. */
  readonly uncounted?: boolean
}

/** One rule's answer, with the usage after the charge if there was one. */
export interface Reading extends Receipt {
  /** 0 if this rule admits the call. */
  readonly waitMs: number
  readonly delayMs: number
  readonly remaining: number
  readonly resetMs: number
  /** The time until `remaining` next rises; 0 if time alone won't raise it. An uncounted outcome has none. */
  readonly refillMs?: number
}
