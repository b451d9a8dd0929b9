import type { LateCharge, Receipt } from '../algorithms/algorithm.js'
import { hasLockouts } from '../policies/block-for.js'
import { BLOCK_RULE, type Rule } from '../policies/policy.js'
import { LOCKOUTS_RULE, LockoutCount } from './lockout-count.js'
import type { Records } from './records.js'
import type { StoredTerms, StoreResult } from './result.js'
import { Usage } from './usage.js'
import { WarmUp, warmUpRule } from './warm-up.js'

/** One key's part in a call that charges several. */
export interface AccountantCall {
  readonly accountant: Accountant
  readonly rules: readonly Rule[]
  readonly cost: number
  readonly slotId: string
  readonly now: number
}

/** Charges every accountant or none. Each then holds its own result. No two may have the same records. */
export function consumeTogether(calls: readonly AccountantCall[]): void {
  for (const { accountant, rules, cost, now } of calls) accountant.ask(rules, cost, now)
  const allowed = calls.every(({ accountant }) => accountant.allowed)
  for (const { accountant, rules, cost, slotId } of calls) accountant.finish(rules, allowed ? cost : 0, slotId)
}

/**
 * The procedure that every store follows, over one key's records: age them, ask each rule, and charge all or none.
 * It is its own result, so that a call allocates nothing.
 */
export class Accountant implements StoreResult {
  readonly degraded = false
  readonly ruleResults: Usage[] = [new Usage()]
  allowed = false
  blockedMs = 0
  readonly #block = new Usage()
  readonly #records: Records
  #lockoutCount: LockoutCount | undefined

  constructor(records: Records) {
    this.#records = records
  }

  consume(rules: readonly Rule[], cost: number, slotId: string, now: number): void {
    this.ask(rules, cost, now)
    this.finish(rules, this.allowed ? cost : 0, slotId)
  }

  /** The first half of `consume`: it decides, and starts the block that a denial earns. */
  ask(rules: readonly Rule[], cost: number, now: number): void {
    const records = this.#records
    this.#makeRoomFor(rules)
    if (this.#loadBlock(now)) records.save(this.#block)
    let allowed = this.blockedMs === 0
    let earners: Rule[] | undefined
    for (let index = 0; index < rules.length; index++) {
      const usage = this.ruleResults[index]
      if (this.#load(usage, rules[index], now)) records.save(usage)
      const carriedOver = usage.adopt(rules[index])
      usage.ask(cost)
      if (usage.rule.warmUp > 0) new WarmUp(records, usage.rule, now).ask(usage, cost, true)
      // The wait that a denial names holds only if a bucket drains by the new terms from now on. A call too large has none.
      if (carriedOver && cost > 0 && (cost <= usage.rule.capacity || !usage.rule.algorithm.carryOver))
        records.save(usage)
      if (usage.waitMs === 0) continue
      allowed = false
      records.noteDenial?.(usage)
      if (usage.rule.blockFor > 0 && this.blockedMs === 0) earners = [...(earners ?? []), usage.rule]
    }
    if (earners) this.penalize(rules, earners, now)
    this.allowed = allowed
  }

  /** The second half: it charges `cost`, which is 0 after a denial, and works out what is left. */
  finish(rules: readonly Rule[], cost: number, slotId: string): void {
    for (let index = 0; index < rules.length; index++) {
      const usage = this.ruleResults[index]
      if (cost > 0) {
        usage.rule.algorithm.charge(usage, usage.rule, cost, slotId)
        this.#records.save(usage)
      }
      usage.measure()
      if (usage.rule.warmUp > 0) new WarmUp(this.#records, usage.rule, usage.at).finish(usage, cost)
    }
  }

  /** Asks every rule about `cost`, and saves nothing. */
  peek(rules: readonly Rule[], cost: number, now: number): void {
    this.#makeRoomFor(rules)
    this.#loadBlock(now)
    this.allowed = this.blockedMs === 0
    rules.forEach((rule, index) => {
      const usage = this.ruleResults[index]
      this.#load(usage, rule, now)
      usage.adopt(rule)
      usage.ask(cost)
      usage.measure()
      if (rule.warmUp > 0) {
        const warmUp = new WarmUp(this.#records, rule, now)
        warmUp.ask(usage, cost, false)
        warmUp.finish(usage, 0)
      }
      if (usage.waitMs > 0) this.allowed = false
    })
  }

  /** Charges `change` more, or refunds it if it is negative. */
  settle(rules: readonly Rule[], receipts: readonly Receipt[], change: number, now: number): void {
    const usage = this.ruleResults[0]
    rules.forEach((rule, index) => {
      if (rule.algorithm.takesSlots) return
      this.#load(usage, rule, now)
      if (rule.capacity === 0 && !usage.hasGrant) return
      const { used } = usage
      if (change > 0) {
        rule.algorithm.charge(usage, usage.rule, change, '')
        this.#records.save(usage)
      } else if (usage.generation === receipts[index].generation) {
        // If the plan has changed since, take it that the charge drained at the faster rate.
        const terms = rule.limit >= usage.rule.limit ? rule : { ...usage.rule, maxWait: rule.maxWait }
        rule.algorithm.refund?.(usage, terms, -change, receipts[index], usage.rule.capacity < rule.capacity)
        this.#records.save(usage)
      }
      if (rule.warmUp > 0 && usage.used !== used) new WarmUp(this.#records, rule, now).add(usage.used - used)
    })
  }

  /** Charges what was admitted without the store. Returns the usage after that. */
  chargeLate(rule: Rule, charges: readonly LateCharge[], now: number): Receipt {
    const usage = this.ruleResults[0]
    this.#load(usage, rule, now)
    usage.adopt(rule)
    rule.algorithm.chargeLate?.(usage, rule, charges)
    this.#records.save(usage)
    return usage
  }

  /** For each rule, the numbers that the key's usage was last saved with. It saves nothing. */
  storedTerms(rules: readonly Rule[], now: number): (StoredTerms | undefined)[] {
    const usage = this.ruleResults[0]
    return rules.map((rule) => {
      this.#load(usage, rule, now)
      const { limit, capacity, algorithm } = usage.rule
      const lifeMs = algorithm.lifeMs(usage, usage.rule)
      return lifeMs > 0 ? { limit, capacity, lifeMs } : undefined
    })
  }

  /** Opens the rule's window if it is not open, unless it takes units back. */
  grant(rule: Rule, units: number, now: number): void {
    const usage = this.ruleResults[0]
    this.#load(usage, rule, now)
    rule.algorithm.grant?.(usage, units)
    this.#records.save(usage)
  }

  /** Returns false if the slot is gone. */
  renew(rule: Rule, slotId: string, now: number): boolean {
    return this.#changeSlots(rule, now, (usage) => rule.algorithm.renew?.(usage, rule, slotId)) === true
  }

  release(rule: Rule, slotId: string, now: number): void {
    this.#changeSlots(rule, now, (usage) => rule.algorithm.release?.(usage, slotId))
  }

  /** Never shortens a block. */
  block(milliseconds: number, now: number): void {
    this.#saveBlock(milliseconds, now)
    this.#lockouts.blockEndsIn(this.blockedMs, now)
  }

  /** Starts the block that `earners`, which are some of the plan's `rules`, ask for. */
  penalize(rules: readonly Rule[], earners: readonly Rule[], now: number): void {
    if (hasLockouts(rules)) this.lockOut(earners, 0, now)
    else this.#saveBlock(Math.max(...earners.map(({ blockFor }) => blockFor)), now)
  }

  /** Starts what is left of the block that `earners` asked for `agoMs` ago, and counts it if one of them has a list. */
  lockOut(earners: readonly Rule[], agoMs: number, now: number): void {
    this.#loadBlock(now)
    this.#saveBlock(this.#lockouts.earn(earners, this.blockedMs, now, agoMs), now)
  }

  /** Ends the block now, if there is one. The count of lockouts stays. */
  unblock(now: number): void {
    this.#loadBlock(now)
    if (this.blockedMs === 0) return
    this.#lockouts.blockEndsIn(0, now)
    this.#records.remove(BLOCK_RULE)
  }

  /** Forgets the block and the count of lockouts too. */
  reset(rules: readonly Rule[]): void {
    for (const rule of [...rules, BLOCK_RULE, LOCKOUTS_RULE]) this.#records.remove(rule)
    for (const rule of rules) if (rule.algorithm.isBucket) this.#records.remove(warmUpRule(rule))
  }

  get #lockouts(): LockoutCount {
    this.#lockoutCount ??= new LockoutCount(this.#records)
    return this.#lockoutCount
  }

  #saveBlock(milliseconds: number, now: number): void {
    const usage = this.#block
    this.#load(usage, BLOCK_RULE, now)
    BLOCK_RULE.algorithm.charge(usage, BLOCK_RULE, milliseconds, '')
    usage.denied = true
    this.#records.save(usage)
    this.blockedMs = BLOCK_RULE.algorithm.lifeMs(usage, BLOCK_RULE)
  }

  #makeRoomFor(rules: readonly Rule[]): void {
    while (this.ruleResults.length < rules.length) this.ruleResults.push(new Usage())
  }

  #changeSlots<Result>(rule: Rule, now: number, change: (usage: Usage) => Result): Result | undefined {
    const usage = this.ruleResults[0]
    this.#load(usage, rule, now)
    if (usage.used === 0) return undefined
    const result = change(usage)
    this.#records.save(usage)
    return result
  }

  /** Fills in `blockedMs`. Returns whether the clock has stepped back since the block was saved. */
  #loadBlock(now: number): boolean {
    this.blockedMs = 0
    if (!this.#records.has(BLOCK_RULE)) return false
    const steppedBack = this.#load(this.#block, BLOCK_RULE, now)
    this.blockedMs = BLOCK_RULE.algorithm.lifeMs(this.#block, BLOCK_RULE)
    return steppedBack
  }

  /** Ages the usage to `now`. Returns whether the clock has stepped back since it was saved. */
  #load(usage: Usage, rule: Rule, now: number): boolean {
    if (this.#records.load(usage, rule)) {
      const steppedBack = now < usage.at
      if (usage.catchUp(now)) return steppedBack
    }
    usage.begin(rule, now)
    return false
  }
}
