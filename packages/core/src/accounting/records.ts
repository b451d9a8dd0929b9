import type { Rule } from '../policies/policy.js'
import type { Usage } from './usage.js'

/** One key's records, as a store keeps them: one for each usage that has been charged. */
export interface Records {
  /** Whether the key has a record for the rule's usage. */
  has(rule: Rule): boolean
  /** Copies that record into `usage`, as it was saved. Returns false if there is none. */
  load(usage: Usage, rule: Rule): boolean
  save(usage: Usage): void
  remove(rule: Rule): void
  /** The usage has denied a call. A store that evicts keeps such a key longest. */
  noteDenial?(usage: Usage): void
}
