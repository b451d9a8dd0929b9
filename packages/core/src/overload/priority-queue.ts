/** Items by priority, and by age among equals. It can also tell its oldest. */
export class PriorityQueue<Item extends { readonly priority: number }> {
  /** The next to go is last. */
  readonly #byTurn: Item[] = []
  readonly #byAge = new Set<Item>()

  get size(): number {
    return this.#byTurn.length
  }

  get next(): Item | undefined {
    return this.#byTurn.at(-1)
  }

  /** The newest of the least important. */
  get last(): Item | undefined {
    return this.#byTurn[0]
  }

  get oldest(): Item | undefined {
    return this.#byAge.values().next().value
  }

  add(item: Item): void {
    this.#byTurn.splice(
      this.#countWhile((priority) => priority < item.priority),
      0,
      item,
    )
    this.#byAge.add(item)
  }

  /** Returns false if it was not there. */
  delete(item: Item): boolean {
    if (!this.#byAge.delete(item)) return false
    const lastOfEquals = this.#countWhile((priority) => priority <= item.priority) - 1
    this.#byTurn.splice(this.#byTurn.lastIndexOf(item, lastOfEquals), 1)
    return true
  }

  #countWhile(test: (priority: number) => boolean): number {
    let low = 0
    let high = this.#byTurn.length
    while (low < high) {
      const middle = (low + high) >> 1
      if (test(this.#byTurn[middle].priority)) low = middle + 1
      else high = middle
    }
    return low
  }
}
