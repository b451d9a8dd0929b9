import type { Rule } from '../../policies/policy.js'
import type { Clock } from '../clock.js'
import type { Ledger, Outcome } from '../store.js'
import type { Eviction } from './eviction.js'
import type { KeyHash } from './key-hash.js'
import type { Table } from './table.js'
import { Usage } from './usage.js'

/** One limiter name's view of a memory store. It is its own outcome, so that a call allocates nothing. */
export class MemoryLedger implements Ledger, Outcome {
  readonly degraded = false
  readonly readings: Usage[] = []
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

  consume(key: string, rules: readonly Rule[], cost: number): Outcome {
    const now = this.#start(key, rules)
    let allowed = true
    for (let index = 0; index < rules.length; index++) {
      const usage = this.readings[index]
      if (this.#load(usage, rules[index], now)) this.#save(usage)
      const carriedOver = usage.adopt(rules[index])
      usage.ask(cost)
      // The wait that a denial names holds only if the bucket drains by the new terms from now on.
      if (carriedOver && cost > 0 && cost <= usage.rule.capacity) this.#save(usage)
      if (usage.waitMs === 0) continue
      allowed = false
      if (usage.cell !== 0) this.#table.cells.markDenied(usage.cell)
    }

    for (let index = 0; index < rules.length; index++) {
      const usage = this.readings[index]
      if (allowed && cost > 0) {
        usage.rule.algorithm.charge(usage, usage.rule, cost)
        this.#save(usage)
      }
      usage.measure()
    }
    return this
  }

  peek(key: string, rules: readonly Rule[]): Outcome {
    const now = this.#start(key, rules)
    rules.forEach((rule, index) => {
      const usage = this.readings[index]
      this.#load(usage, rule, now)
      usage.adopt(rule)
      usage.ask(1)
      usage.measure()
    })
    return this
  }

  reset(key: string, rules: readonly Rule[]): void {
    this.#hash.update(key)
    for (const rule of rules) {
      const cell = this.#find(rule)
      if (cell !== 0) this.#table.remove(cell)
    }
  }

  /** Makes `key` the one that the other methods work on. Returns the time. */
  #start(key: string, rules: readonly Rule[]): number {
    const now = this.#clock()
    this.#hash.update(key)
    while (this.readings.length < rules.length) this.readings.push(new Usage())
    return now
  }

  #find(rule: Rule): number {
    return this.#table.find(this.#hash.high, this.#hash.low, rule.usageId)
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
    if (usage.cell === 0 || cells.rule(usage.cell)?.usageId !== usage.rule.usageId) {
      usage.cell = this.#eviction.insert(this.#hash.high, this.#hash.low, usage.at)
    }
    cells.write(usage.cell, usage)
  }
}
