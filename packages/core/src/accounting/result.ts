import type { Receipt } from '../algorithms/algorithm.js'

/** A store's answer about one key. A memory store reuses it, so read it before the next call. */
export interface StoreResult {
  /** One for each rule, in order. Any further ones mean nothing. */
  readonly ruleResults: readonly RuleResult[]
  /** After a call that charges: whether this key, on its own, admits it. */
  readonly allowed: boolean
  /** What is left of the key's block; 0 if it has none. */
  readonly blockedMs: number
  /** Whether it was decided without the store. */
  readonly degraded: boolean
  /** Whether it rests on no count at all, so that its numbers mean nothing. */
  readonly uncounted?: boolean
}

/** One rule's answer, with the usage after the charge if there was one. */
export interface RuleResult extends Receipt {
  /** 0 if this rule admits the call. */
  readonly waitMs: number
  readonly delayMs: number
  /** Whole units charged, rounded up. `used` is in the algorithm's own measure. */
  readonly usedUnits: number
  readonly remaining: number
  readonly resetMs: number
  /** The time until `remaining` next rises; 0 if it is full. */
  readonly refillMs: number
  /** The state's detail, unless it is a log or slots. */
  readonly detail?: unknown
}

/** What a store knows of the policy that last wrote a usage. */
export interface StoredTerms {
  readonly limit: number
  readonly capacity: number
  /** The time until the usage has ended. */
  readonly lifeMs: number
}
