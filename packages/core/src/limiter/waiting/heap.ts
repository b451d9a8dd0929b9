/** A binary heap whose items know their place, so that any of them can be moved or removed. */
export class Heap<Item extends { place: number }> {
  readonly #items: Item[] = []
  readonly #before: (one: Item, other: Item) => boolean

  constructor(before: (one: Item, other: Item) => boolean) {
    this.#before = before
  }

  get first(): Item | undefined {
    return this.#items[0]
  }

  /** Adds an item whose `place` is -1, or moves one that has changed. */
  update(item: Item): void {
    const items = this.#items
    if (item.place < 0) item.place = items.push(item) - 1
    while (item.place > 0 && this.#before(item, items[(item.place - 1) >> 1])) {
      this.#swap(item, items[(item.place - 1) >> 1])
    }
    for (let left = item.place * 2 + 1; left < items.length; left = item.place * 2 + 1) {
      const child = items[left + 1 < items.length && this.#before(items[left + 1], items[left]) ? left + 1 : left]
      if (!this.#before(child, item)) return
      this.#swap(item, child)
    }
  }

  delete(item: Item): void {
    const last = this.#items[this.#items.length - 1]
    this.#swap(item, last)
    this.#items.pop()
    if (last !== item) this.update(last)
  }

  /** The first item that passes the test. */
  find(test: (item: Item) => boolean, from = 0): Item | undefined {
    if (from >= this.#items.length) return undefined
    if (test(this.#items[from])) return this.#items[from]
    const left = this.find(test, from * 2 + 1)
    const right = this.find(test, from * 2 + 2)
    return left && right && this.#before(right, left) ? right : (left ?? right)
  }

  #swap(one: Item, other: Item): void {
    const { place } = one
    one.place = other.place
    other.place = place
    this.#items[one.place] = one
    this.#items[other.place] = other
  }
}
