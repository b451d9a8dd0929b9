import { Usage } from '../../accounting/usage.js'
import { warnOnce } from '../../warnings.js'
import type { Table } from './table.js'

// What a cell is worth keeping: the share of its allowance that is used, from 0 to 1, or one of these.
const EXPIRED = -1
const PROTECTED = 2

/** A table this small is not worth sweeping until it is full, and is cheap to sample well. */
const SMALL_TABLE = 1024
const SWEEP_WHILE_GROWING = 2
const SWEEP_WHEN_FULL = 4
/** A prime, so that stepping by it visits every cell before any twice. */
const STRIDE = 2_654_435_761

/** Keeps a table within `maxKeys` and `maxBytes`, with a little work on each write and no timer. */
export class Eviction {
  readonly #table: Table
  readonly #maxKeys: number
  readonly #maxBytes: number
  readonly #usage = new Usage()
  #swept = 0
  #newest = 0
  /** The last cell to be inserted for another key than the newest cell's. */
  #secondNewest = 0

  constructor(table: Table, maxKeys: number, maxBytes: number) {
    this.#table = table
    this.#maxKeys = maxKeys
    this.#maxBytes = maxBytes
  }

  /** A new cell for the key with this hash. Expired cells, that key's included, may be removed to make room. */
  insert(high: number, low: number, now: number): number {
    const table = this.#table
    if (!table.cells.hasFree && table.cells.end > SMALL_TABLE) this.#sweep(SWEEP_WHILE_GROWING, now)
    if (table.keyCount >= this.#maxKeys && table.firstOfKey(high, low) === 0) {
      this.#sweep(SWEEP_WHEN_FULL, now)
      if (table.keyCount >= this.#maxKeys) this.#removeKey(this.#cheapest(now, this.#newest))
    }
    if (!this.#belongsTo(this.#newest, high, low)) this.#secondNewest = this.#newest
    this.#newest = table.insert(high, low)
    return this.#newest
  }

  /** Brings the table back within `maxBytes` after `written`, a cell, was stored. Even that cell's key may go. */
  trim(written: number, now: number): void {
    if (this.#table.bytes > this.#maxBytes) this.#shrink(written, now)
  }

  #shrink(written: number, now: number): void {
    const table = this.#table
    const high = table.cells.high(written)
    const low = table.cells.low(written)
    this.#sweep(SWEEP_WHEN_FULL, now)
    while (table.bytes > this.#maxBytes) {
      const cell = this.#nextToGo(high, low, now)
      if (this.#keyWorth(cell, now) !== EXPIRED) this.#warn()
      this.#removeKey(cell)
    }
  }

  /**
   * The key in use, which has this hash, is spared: if it could evict itself, it might never reach its limit. It goes
   * only if it is the last, or if it fills half the store and would displace a protected key that is worth more.
   */
  #nextToGo(high: number, low: number, now: number): number {
    const table = this.#table
    const inUse = table.firstOfKey(high, low)
    if (inUse !== 0 && table.keyCount === 1) return inUse
    const newest = this.#belongsTo(this.#newest, high, low) ? this.#secondNewest : this.#newest
    const other = this.#cheapest(now, newest, inUse)
    let bytes = 0
    for (let cell = inUse; cell !== 0; cell = table.nextOfKey(cell)) bytes += table.cells.bytesOfDetail(cell)
    if (bytes * 2 <= this.#maxBytes) return other
    const worth = this.#keyWorth(other, now)
    return worth >= PROTECTED && worth > this.#keyWorth(inUse, now) ? inUse : other
  }

  #warn(): void {
    warnOnce(
      this,
      'SPILLWAY_MEMORY_FULL',
      `A memory store has reached "maxBytes" (${this.#maxBytes}) and is evicting keys, which then start afresh. ` +
        `Raise "maxBytes". If you use 'sliding-window', an algorithm that keeps no log, such as 'sliding-window-counter', takes less.`,
    )
  }

  #sweep(count: number, now: number): void {
    const { cells } = this.#table
    for (let step = 0; step < count; step++) {
      const cell = this.#swept + 1 < cells.end ? this.#swept + 1 : 1
      this.#swept = cell
      if (cells.rule(cell) !== undefined && !this.#load(cell, now)) this.#table.remove(cell)
    }
  }

  /** A cell of the key that is worth least among a sample. It is never the key of `spared`, a cell. */
  #cheapest(now: number, newest: number, spared = 0): number {
    const { cells } = this.#table
    const count = cells.end - 1
    const stride = STRIDE % count
    const newestWorth = this.#mayGo(newest, spared) ? this.#keyWorth(newest, now) : PROTECTED
    let position = Math.floor(Math.random() * count)
    let cheapest = 0
    let least = Number.POSITIVE_INFINITY
    for (let sampled = 0; sampled < samplesWanted(least, newestWorth, count); ) {
      position = (position + stride) % count
      if (!this.#mayGo(position + 1, spared)) continue
      sampled++
      const worth = this.#keyWorth(position + 1, now)
      if (worth < least) {
        least = worth
        cheapest = position + 1
      }
    }
    // In a table of little but protected keys, a flood of new ones takes turns in one place.
    return least >= PROTECTED && newestWorth < PROTECTED ? newest : cheapest
  }

  #mayGo(cell: number, spared: number): boolean {
    const { cells } = this.#table
    if (cells.rule(cell) === undefined) return false
    return spared === 0 || !this.#belongsTo(cell, cells.high(spared), cells.low(spared))
  }

  #belongsTo(cell: number, high: number, low: number): boolean {
    const { cells } = this.#table
    return cells.low(cell) === low && cells.high(cell) === high
  }

  #keyWorth(member: number, now: number): number {
    const table = this.#table
    let worth = EXPIRED
    for (let cell = this.#firstOfSameKey(member); cell !== 0; cell = table.nextOfKey(cell)) {
      if (!this.#load(cell, now)) continue
      const usage = this.#usage
      usage.measure()
      // A key that loses a grant is worse off than a new one, and its share used may be below 0.
      if (usage.hasGrant) {
        worth = Math.max(worth, PROTECTED + 1)
        continue
      }
      const protection = usage.denied || usage.rule.lease > 0 ? PROTECTED : 0
      worth = Math.max(worth, 1 - usage.remaining / Math.max(1, usage.rule.capacity) + protection)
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
