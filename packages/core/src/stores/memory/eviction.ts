import type { Table } from './table.js'
import { Usage } from './usage.js'

// What a cell is worth keeping: the share of its allowance that is used, from 0 to 1, or one of these.
const EXPIRED = -1
const PROTECTED = 2

/** A table this small is not worth sweeping until it is full, and is cheap to sample well. */
const SMALL_TABLE = 1024
const SWEEP_WHILE_GROWING = 2
const SWEEP_WHEN_FULL = 4
/** A prime, so that stepping by it visits every cell before any twice. */
const STRIDE = 2_654_435_761

/** Keeps a table within `maxKeys`, with a little work on each insert and no timer. */
export class Eviction {
  readonly #table: Table
  readonly #maxKeys: number
  readonly #usage = new Usage()
  #swept = 0
  #newest = 0

  constructor(table: Table, maxKeys: number) {
    this.#table = table
    this.#maxKeys = maxKeys
  }

  /** A new cell for the key with this hash. Expired cells, that key's included, may be removed to make room. */
  insert(high: number, low: number, now: number): number {
    const table = this.#table
    if (!table.cells.hasFree && table.cells.end > SMALL_TABLE) this.#sweep(SWEEP_WHILE_GROWING, now)
    if (table.keyCount >= this.#maxKeys && table.firstOfKey(high, low) === 0) {
      this.#sweep(SWEEP_WHEN_FULL, now)
      if (table.keyCount >= this.#maxKeys) this.#removeKey(this.#cheapest(now))
    }
    this.#newest = table.insert(high, low)
    return this.#newest
  }

  #sweep(count: number, now: number): void {
    const { cells } = this.#table
    for (let step = 0; step < count; step++) {
      const cell = this.#swept + 1 < cells.end ? this.#swept + 1 : 1
      this.#swept = cell
      if (cells.rule(cell) !== undefined && !this.#load(cell, now)) this.#table.remove(cell)
    }
  }

  /** A cell of the key that is worth least among a sample. */
  #cheapest(now: number): number {
    const { cells } = this.#table
    const count = cells.end - 1
    const stride = STRIDE % count
    const newestWorth = cells.rule(this.#newest) ? this.#keyWorth(this.#newest, now) : PROTECTED
    let position = Math.floor(Math.random() * count)
    let cheapest = 0
    let least = Number.POSITIVE_INFINITY
    for (let sampled = 0; sampled < samplesWanted(least, newestWorth, count); ) {
      position = (position + stride) % count
      if (cells.rule(position + 1) === undefined) continue
      sampled++
      const worth = this.#keyWorth(position + 1, now)
      if (worth < least) {
        least = worth
        cheapest = position + 1
      }
    }
    // In a table of little but protected keys, a flood of new ones takes turns in one place.
    return least >= PROTECTED && newestWorth < PROTECTED ? this.#newest : cheapest
  }

  #keyWorth(member: number, now: number): number {
    const table = this.#table
    let worth = EXPIRED
    for (let cell = this.#firstOfSameKey(member); cell !== 0; cell = table.nextOfKey(cell)) {
      if (!this.#load(cell, now)) continue
      const usage = this.#usage
      usage.measure()
      const protection = usage.denied || usage.rule.lease > 0 ? PROTECTED : 0
      worth = Math.max(worth, 1 - usage.remaining / usage.rule.capacity + protection)
    }
    return worth
  }

  #removeKey(member: number): void {
    let cell = this.#firstOfSameKey(member)
    while (cell !== 0) {
      const next = this.#table.nextOfKey(cell)
      this.#table.remove(cell)
      cell = next
    }
  }

  #firstOfSameKey(cell: number): number {
    const { cells } = this.#table
    return this.#table.firstOfKey(cells.high(cell), cells.low(cell))
  }

  /** Returns whether the cell has any usage left. */
  #load(cell: number, now: number): boolean {
    this.#table.cells.read(cell, this.#usage)
    return this.#usage.catchUp(now)
  }
}

/** How many keys to look at, given the `least` that one has been worth so far. */
function samplesWanted(least: number, newestWorth: number, cellCount: number): number {
  if (least === EXPIRED) return 0
  if (least >= PROTECTED) return 64
  // A key worth no more than the newest will do, which keeps a flood cheap.
  return least <= newestWorth && cellCount > SMALL_TABLE ? 2 : 12
}
