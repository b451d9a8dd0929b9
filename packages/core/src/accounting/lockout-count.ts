import { countdown } from '../algorithms/countdown.js'
import { BLOCK_RULE, type Rule } from '../policies/policy.js'
import type { Records } from './records.js'
import { Usage } from './usage.js'

/** The count is kept like a fixed window that ends when it is forgotten. Its `detail` is its `forgetAfter`. */
export const LOCKOUTS_RULE: Rule = { ...BLOCK_RULE, algorithm: countdown, usageId: 'lockouts' }

/** How many blocks a key has had from lists in `blockFor`. */
export class LockoutCount {
  readonly #usage = new Usage()
  readonly #records: Records

  constructor(records: Records) {
    this.#records = records
  }

  /**
   * The longest block that `earners` ask for, less `agoMs`. It counts as a further lockout if one of them has a list, unless the key
   * is blocked already: the lists then give the length that it has reached.
   */
  earn(earners: readonly Rule[], blockedMs: number, now: number, agoMs = 0): number {
    const count = this.#load(now)
    const step = blockedMs > 0 ? Math.max(0, count - 1) : count
    let longest = 0
    let forgetAfter = 0
    for (const { blockFor, lockouts } of earners) {
      longest = Math.max(longest, lockouts?.lengths[Math.min(step, lockouts.lengths.length - 1)] ?? blockFor)
      forgetAfter = Math.max(forgetAfter, lockouts?.forgetAfter ?? 0)
    }
    longest = Math.max(0, longest - agoMs)
    if (forgetAfter > 0) this.#save(step + 1, forgetAfter, Math.max(longest, blockedMs))
    else this.blockEndsIn(Math.max(longest, blockedMs), now)
    return longest
  }

  /** `forgetAfter` runs from the end of the key's last block, so the count follows when that end moves. */
  blockEndsIn(milliseconds: number, now: number): void {
    const count = this.#load(now)
    if (count > 0) this.#save(count, this.#usage.detail as number, milliseconds)
  }

  #load(now: number): number {
    const usage = this.#usage
    if (!this.#records.load(usage, LOCKOUTS_RULE) || !usage.catchUp(now)) usage.begin(LOCKOUTS_RULE, now)
    return usage.used
  }

  #save(count: number, forgetAfter: number, blockedMs: number): void {
    const usage = this.#usage
    usage.used = count
    usage.detail = forgetAfter
    usage.time = -(blockedMs + forgetAfter)
    this.#records.save(usage)
  }
}
