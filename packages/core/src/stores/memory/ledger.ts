import { Accountant, consumeTogether } from '../../accounting/accountant.js'
import { type Answer, remember } from '../../accounting/remember.js'
import type { StoreResult } from '../../accounting/result.js'
import type { Rule } from '../../policies/policy.js'
import type { Clock } from '../clock.js'
import type { Reservation } from '../reservation.js'
import type { Charge, LedgerCall, LedgerGroup, LocalLedger } from '../store.js'
import type { Cells } from './cells.js'
import type { MemoryRecords } from './records.js'
import { shortcut } from './shortcut.js'

/** One limiter name's view of a memory store. */
export class MemoryLedger implements LocalLedger {
  /** Nothing can come between the steps of a call in this process, so all memory stores are one group. */
  static readonly #group: LedgerGroup = {
    consumeAll(calls) {
      const opened = calls.map((call) => ({ ...call, ...(call.ledger as MemoryLedger).#open(call, calls) }))
      consumeTogether(opened)
      return opened.map(({ accountant }) => accountant)
    },
  }

  readonly shared = false
  readonly group: LedgerGroup = MemoryLedger.#group
  readonly clock: Clock
  readonly #cells: Cells
  readonly #records: MemoryRecords
  readonly #accountant: Accountant
  readonly #newRecords: () => MemoryRecords

  constructor(cells: Cells, newRecords: () => MemoryRecords, clock: Clock) {
    this.#cells = cells
    this.#records = newRecords()
    this.#accountant = new Accountant(this.#records)
    this.#newRecords = newRecords
    this.clock = clock
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): StoreResult {
    const now = this.clock()
    const accountant = this.#accountantOf(key)
    if (rules.length !== 1 || !this.#shortcut(rules[0], cost, now)) accountant.consume(rules, cost, slotId, now)
    return accountant
  }

  #shortcut(rule: Rule, cost: number, now: number): boolean {
    const accountant = this.#accountant
    const usage = accountant.ruleResults[0]
    const cell = this.#records.find(rule)
    if (cell === 0 || this.#records.mayBeBlocked() || !shortcut(this.#cells, cell, rule, cost, now, usage)) return false
    accountant.allowed = usage.waitMs === 0
    accountant.blockedMs = 0
    return true
  }

  peek(key: string, rules: readonly Rule[], cost: number): StoreResult {
    const now = this.clock()
    this.#accountantOf(key).peek(rules, cost, now)
    return this.#accountant
  }

  settle({ key, rules, cost: charged, receipts }: Charge, cost: number): void {
    const now = this.clock()
    this.#accountantOf(key).settle(rules, receipts, cost - charged, now)
  }

  renew({ key, slotId }: Reservation, rule: Rule): boolean {
    const now = this.clock()
    return this.#accountantOf(key).renew(rule, slotId, now)
  }

  release({ key, slotId }: Reservation, rule: Rule): void {
    const now = this.clock()
    this.#accountantOf(key).release(rule, slotId, now)
  }

  block(key: string, milliseconds: number): void {
    const now = this.clock()
    this.#accountantOf(key).block(milliseconds, now)
  }

  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): void {
    const now = this.clock()
    this.#accountantOf(key).penalize(rules, earners, now)
  }

  unblock(key: string): void {
    const now = this.clock()
    this.#accountantOf(key).unblock(now)
  }

  grant(key: string, rule: Rule, units: number): void {
    const now = this.clock()
    this.#accountantOf(key).grant(rule, units, now)
  }

  reset(key: string, rules: readonly Rule[]): void {
    this.#accountantOf(key).reset(rules)
  }

  remember(key: string, answer: Answer): void {
    const now = this.clock()
    remember(this.#records, this.#accountantOf(key).ruleResults[0], answer, now)
  }

  /** The ledger's one accountant, pointed at `key`. */
  #accountantOf(key: string): Accountant {
    this.#records.hash.update(key)
    return this.#accountant
  }

  /** A ledger that has several keys in one call needs a further accountant for each. */
  #open(call: LedgerCall, calls: readonly LedgerCall[]): { accountant: Accountant; now: number } {
    const now = this.clock()
    if (calls.find(({ ledger }) => ledger === this) === call) return { accountant: this.#accountantOf(call.key), now }
    const records = this.#newRecords()
    records.hash.update(call.key)
    return { accountant: new Accountant(records), now }
  }
}
