import type { Rule } from '../../policies/policy.js'
import { Cells } from './cells.js'

/** A chain costs 4 bytes, and each step along one is a likely cache miss. */
const CHAINS_PER_CELL = 2
/** A cell's own 40 bytes, with its share of the chains and of its page's lists. */
const CELL_BYTES = 68

/**
 * Finds cells by the hash of their key. All the cells of a key lie on one chain.
 *
 * It grows by linear hashing: each new cell splits a chain or two, so there is never a pause to rehash.
 */
export class Table {
  readonly cells = new Cells()
  /** How many different keys have cells. */
  keyCount = 0
  /** Whether a block was ever stored. Until then, no call has to look for one. */
  hasBlocks = false
  #cellCount = 0
  /** The first cell of each chain. */
  #heads = new Int32Array(16)
  /** Chains below this have been split in the current doubling, and use one more bit of the hash. */
  #nextToSplit = 0
  #mask = 7

  /** About how much memory the cells in use take, with their logs and slots. A key's text is never kept. */
  get bytes(): number {
    return this.#cellCount * CELL_BYTES + this.cells.detailBytes
  }

  firstOfKey(high: number, low: number): number {
    return this.cells.seek(this.#heads[this.#chain(low)], high, low)
  }

  nextOfKey(cell: number): number {
    const { cells } = this
    return cells.seek(cells.next(cell), cells.high(cell), cells.low(cell))
  }

  /** The key's cell for the usage that `rule` charges. */
  find(high: number, low: number, rule: Rule): number {
    return this.cells.seek(this.#heads[this.#chain(low)], high, low, rule)
  }

  insert(high: number, low: number): number {
    if (this.firstOfKey(high, low) === 0) this.keyCount++
    this.#cellCount++
    while (this.#cellCount * CHAINS_PER_CELL > this.#mask + 1 + this.#nextToSplit) this.#split()
    const cell = this.cells.allocate(high, low)
    this.#push(cell)
    return cell
  }

  remove(cell: number): void {
    const { cells } = this
    const high = cells.high(cell)
    const low = cells.low(cell)
    const chain = this.#chain(low)
    let before = this.#heads[chain]
    if (before === cell) this.#heads[chain] = cells.next(cell)
    else {
      while (cells.next(before) !== cell) before = cells.next(before)
      cells.link(before, cells.next(cell))
    }
    cells.free(cell)
    this.#cellCount--
    if (this.firstOfKey(high, low) === 0) this.keyCount--
  }

  #chain(low: number): number {
    const chain = low & this.#mask
    return chain < this.#nextToSplit ? low & (this.#mask * 2 + 1) : chain
  }

  #push(cell: number): void {
    const chain = this.#chain(this.cells.low(cell))
    this.cells.link(cell, this.#heads[chain])
    this.#heads[chain] = cell
  }

  #split(): void {
    if (this.#heads.length === this.#mask + 1) {
      const heads = new Int32Array(this.#heads.length * 2)
      heads.set(this.#heads)
      this.#heads = heads
    }
    let cell = this.#heads[this.#nextToSplit]
    this.#heads[this.#nextToSplit++] = 0
    if (this.#nextToSplit > this.#mask) {
      this.#mask = this.#mask * 2 + 1
      this.#nextToSplit = 0
    }
    while (cell !== 0) {
      const next = this.cells.next(cell)
      this.#push(cell)
      cell = next
    }
  }
}
