/**
 * What has been taken off a log's entries since their running totals were written, by the entry's index. It is a
 * Fenwick tree that sums toward the end: node `n` holds the entries from `n` on, as many as the lowest bit of `n`.
 */
export class Refunds {
  count = 0
  /** No entry at this index or later has a refund. */
  end = 0
  /** Entry 0 is node 1. */
  #sums = new Float64Array(0)

  get bytes(): number {
    return this.#sums.byteLength
  }

  add(index: number, cost: number): void {
    this.end = Math.max(this.end, index + 1)
    if (this.end >= this.#sums.length) {
      const grown = new Float64Array(this.end * 2)
      grown.set(this.#sums)
      this.#sums = grown
    }
    for (let node = index + 1; node > 0; node -= node & -node) this.#sums[node] += cost
    this.count++
  }

  /** The sum for the entry at `index` and all later ones. */
  from(index: number): number {
    let sum = 0
    for (let node = index + 1; node <= this.end; node += node & -node) sum += this.#sums[node]
    return sum
  }
}
