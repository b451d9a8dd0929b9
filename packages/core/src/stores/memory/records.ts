import type { Records } from '../../accounting/records.js'
import type { Usage } from '../../accounting/usage.js'
import { BLOCK_RULE, type Rule } from '../../policies/policy.js'
import type { Eviction } from './eviction.js'
import { KeyHash, type Secret } from './key-hash.js'
import type { Table } from './table.js'

/** The cells of the key that was last hashed. A usage's `place` is its cell. */
export class MemoryRecords implements Records {
  readonly hash: KeyHash
  readonly #table: Table
  readonly #eviction: Eviction

  constructor(table: Table, eviction: Eviction, secret: Secret) {
    this.hash = new KeyHash(secret)
    this.#table = table
    this.#eviction = eviction
  }

  find(rule: Rule): number {
    return this.#table.find(this.hash.high, this.hash.low, rule)
  }

  has(rule: Rule): boolean {
    return rule === BLOCK_RULE ? this.mayBeBlocked() : this.find(rule) !== 0
  }

  mayBeBlocked(): boolean {
    return this.#table.hasBlocks && this.find(BLOCK_RULE) !== 0
  }

  load(usage: Usage, rule: Rule): boolean {
    usage.place = this.find(rule)
    if (usage.place !== 0) this.#table.cells.read(usage.place, usage)
    return usage.place !== 0
  }

  save(usage: Usage): void {
    if (!this.#stillHasCell(usage)) usage.place = this.#eviction.insert(this.hash.high, this.hash.low, usage.at)
    if (usage.rule === BLOCK_RULE) this.#table.hasBlocks = true
    this.#table.cells.write(usage.place, usage)
    this.#eviction.trim(usage.place, usage.at)
  }

  remove(rule: Rule): void {
    const cell = this.find(rule)
    if (cell !== 0) this.#table.remove(cell)
  }

  noteDenial(usage: Usage): void {
    if (this.#stillHasCell(usage)) this.#table.cells.markDenied(usage.place)
  }

  /** Making room for one of a call's cells may have removed another, and even reused it. */
  #stillHasCell({ place, rule }: Usage): boolean {
    return place !== 0 && this.#table.cells.seek(place, this.hash.high, this.hash.low, rule) === place
  }
}
