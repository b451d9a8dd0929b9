import type { Awaitable } from '../awaitable.js'
import type { Rule } from '../policies/policy.js'
import type { Breaker } from './breaker.js'

/** The key of a store's one method. Users cannot reach it, so the contract below is free to change. */
export const openLedger: unique symbol = Symbol('openLedger')

/** Where usage is kept. Make one with `memoryStore` or `redisStore`. */
export interface Store {
  [openLedger](limiterName: string): Ledger
}

/** The usage of every key under one limiter name. Each call is atomic. */
export interface Ledger {
  /** A ledger that can fail has one, and rejects when it does. A ledger without one is synchronous. */
  readonly breaker?: Breaker
  /** Asks every rule, and charges them all or none. */
  consume(key: string, rules: readonly Rule[], cost: number): Awaitable<Outcome>
  /** Asks every rule about a cost of 1, and writes nothing. */
  peek(key: string, rules: readonly Rule[]): Awaitable<Outcome>
  reset(key: string, rules: readonly Rule[]): Awaitable<void>
}

/** A ledger's answer. A synchronous ledger reuses it, so read it before the next call. */
export interface Outcome {
  /** One for each rule, in order. Any further ones mean nothing. */
  readonly readings: readonly Reading[]
  /** Whether it was decided without the store. */
  readonly degraded: boolean
}

/** One rule's answer, with the usage after the charge if there was one. */
export interface Reading {
  /** 0 if this rule admits the call. */
  readonly waitMs: number
  readonly delayMs: number
  readonly remaining: number
  readonly resetMs: number
}
