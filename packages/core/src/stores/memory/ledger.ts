import { BLOCK_RULE, type Rule } from '../../policies/policy.js'
import type { Clock } from '../clock.js'
import type { Booking, Ledger, Outcome } from '../store.js'
import { sharesUsage } from './cells.js'
import type { Eviction } from './eviction.js'
import type { KeyHash } from './key-hash.js'
import { shortcut } from './shortcut.js'
import type { Table } from './table.js'
import { Usage } from './usage.js'

/** One limiter name's view of a memory store. It is its own outcome, so that a call allocates nothing. */
export class MemoryLedger implements Ledger, Outcome {
  readonly degraded = false
  readonly readings: Usage[] = [new Usage()]
  allowed = false
  blockedMs = 0
  readonly #block = new Usage()
  readonly #table: Table
  readonly #eviction: Eviction
  readonly #hash: KeyHash
  readonly #clock: Clock

  constructor(table: Table, eviction: Eviction, hash: KeyHash, clock: Clock) {
    this.#table = table
    this.#eviction = eviction
    this.#hash = hash
    this.#clock = clock
  }

  consume(key: string, rules: readonly Rule[], cost: number, hold: string): Outcome {
    const now = this.#clock()
    this.#hash.update(key)
    if (rules.length !== 1 || !this.#shortcut(rules[0], cost, now)) this.#askAndCharge(rules, cost, hold, now)
    return this
  }

  #shortcut(rule: Rule, cost: number, now: number): boolean {
    const cell = this.#find(rule)
    const usage = this.readings[0]
    if (cell === 0 || this.#mayBeBlocked() || !shortcut(this.#table.cells, cell, rule, cost, now, usage)) return false
    this.allowed = usage.waitMs === 0
    this.blockedMs = 0
    return true
  }

  #askAndCharge(rules: readonly Rule[], cost: number, hold: string, now: number): void {
    this.#reserveReadings(rules)
    if (this.#loadBlock(now)) this.#save(this.#block)
    let allowed = this.blockedMs === 0
    let blockFor = 0
    for (let index = 0; index < rules.length; index++) {
      const usage = this.readings[index]
      if (this.#load(usage, rules[index], now)) this.#save(usage)
      const carriedOver = usage.adopt(rules[index])
      usage.ask(cost)
      // The wait that a denial names holds only if the bucket drains by the new terms from now on.
      if (carriedOver && cost > 0 && cost <= usage.rule.capacity) this.#save(usage)
      if (usage.waitMs === 0) continue
      allowed = false
      blockFor = Math.max(blockFor, usage.rule.blockFor)
      if (usage.cell !== 0) this.#table.cells.markDenied(usage.cell)
    }
    if (blockFor > 0 && this.blockedMs === 0) this.#impose(blockFor, now)

    for (let index = 0; index < rules.length; index++) {
      const usage = this.readings[index]
      if (allowed && cost > 0) {
        usage.rule.algorithm.charge(usage, usage.rule, cost, hold)
        this.#save(usage)
      }
      usage.measure()
    }
    this.allowed = allowed
  }

  peek(key: string, rules: readonly Rule[]): Outcome {
    const now = this.#start(key, rules)
    this.#loadBlock(now)
    rules.forEach((rule, index) => {
      const usage = this.readings[index]
      this.#load(usage, rule, now)
      usage.adopt(rule)
      usage.ask(1)
      usage.measure()
    })
    return this
  }

  settle({ key, rules, cost: charged, receipts }: Booking, cost: number): void {
    const now = this.#start(key, rules)
    rules.forEach((rule, index) => {
      if (rule.lease > 0 || rule.capacity === 0) return
      const usage = this.readings[index]
      this.#load(usage, rule, now)
      if (cost > charged) {
        rule.algorithm.charge(usage, usage.rule, cost - charged, '')
        this.#save(usage)
      } else if (usage.generation === receipts[index].generation) {
        // If the plan has changed since, take it that the charge drained at the faster rate.
        const terms = rule.limit >= usage.rule.limit ? rule : { ...usage.rule, maxWait: rule.maxWait }
        rule.algorithm.refund?.(usage, terms, charged - cost, receipts[index])
        this.#save(usage)
      }
    })
  }

  renew({ key, hold }: Booking, rule: Rule): boolean {
    return this.#tend(key, rule, (usage) => rule.algorithm.renew?.(usage, rule, hold)) === true
  }

  release({ key, hold }: Booking, rule: Rule): void {
    this.#tend(key, rule, (usage) => rule.algorithm.release?.(usage, hold))
  }

  block(key: string, milliseconds: number): void {
    this.#impose(milliseconds, this.#start(key, []))
  }

  reset(key: string, rules: readonly Rule[]): void {
    this.#hash.update(key)
    for (const rule of [...rules, BLOCK_RULE]) {
      const cell = this.#find(rule)
      if (cell !== 0) this.#table.remove(cell)
    }
  }

  /** Makes `key` the one that the other methods work on. Returns the time. */
  #start(key: string, rules: readonly Rule[]): number {
    const now = this.#clock()
    this.#hash.update(key)
    this.#reserveReadings(rules)
    return now
  }

  #reserveReadings(rules: readonly Rule[]): void {
    while (this.readings.length < rules.length) this.readings.push(new Usage())
  }

  #mayBeBlocked(): boolean {
    return this.#table.hasBlocks && this.#find(BLOCK_RULE) !== 0
  }

  /** Changes the key's holds, if it has any. */
  #tend<Result>(key: string, rule: Rule, change: (usage: Usage) => Result): Result | undefined {
    const now = this.#start(key, [rule])
    const usage = this.readings[0]
    this.#load(usage, rule, now)
    if (usage.used === 0) return undefined
    const result = change(usage)
    this.#save(usage)
    return result
  }

  /** Fills in `blockedMs`. Returns whether the clock has stepped back since the block was stored. */
  #loadBlock(now: number): boolean {
    this.blockedMs = 0
    if (!this.#mayBeBlocked()) return false
    const steppedBack = this.#load(this.#block, BLOCK_RULE, now)
    this.blockedMs = BLOCK_RULE.algorithm.lifeMs(this.#block, BLOCK_RULE)
    return steppedBack
  }

  #impose(milliseconds: number, now: number): void {
    const usage = this.#block
    this.#load(usage, BLOCK_RULE, now)
    BLOCK_RULE.algorithm.charge(usage, BLOCK_RULE, milliseconds, '')
    usage.denied = true
    this.#table.hasBlocks = true
    this.#save(usage)
    this.blockedMs = BLOCK_RULE.algorithm.lifeMs(usage, BLOCK_RULE)
  }

  #find(rule: Rule): number {
    return this.#table.find(this.#hash.high, this.#hash.low, rule)
  }

  /** Returns whether the clock has stepped back since the usage was stored. */
  #load(usage: Usage, rule: Rule, now: number): boolean {
    usage.cell = this.#find(rule)
    if (usage.cell !== 0) {
      this.#table.cells.read(usage.cell, usage)
      const steppedBack = now < usage.at
      if (usage.catchUp(now)) return steppedBack
    }
    usage.begin(rule, now)
    return false
  }

  #save(usage: Usage): void {
    const { cells } = this.#table
    // Making room for one of the key's cells may have removed another that had expired, and even reused it.
    if (usage.cell === 0 || !sharesUsage(cells.rule(usage.cell), usage.rule)) {
      usage.cell = this.#eviction.insert(this.#hash.high, this.#hash.low, usage.at)
    }
    cells.write(usage.cell, usage)
    this.#eviction.trim(usage.cell, usage.at)
  }
}
