/** Small enough that Redis works on one batch while Node builds the next. */
const MAX_BATCH = 32

/** Gathers items that come together into batches, one for each group, in order. */
export class Batcher<Item> {
  readonly #send: (batch: Item[]) => void
  readonly #open = new Map<string, Item[]>()
  #flushScheduled = false

  constructor(send: (batch: Item[]) => void) {
    this.#send = send
  }

  /**
   * When nothing is under way, the batch leaves as soon as the running code returns. Otherwise it also takes in the
   * other requests of this turn of the event loop, which under load is what fills it.
   */
  add(item: Item, group: string, idle: boolean): void {
    const batch = this.#open.get(group)
    if (batch === undefined) this.#open.set(group, [item])
    else if (batch.push(item) === MAX_BATCH) {
      this.#open.delete(group)
      this.#send(batch)
    }
    if (this.#flushScheduled) return
    this.#flushScheduled = true
    if (idle) process.nextTick(this.#flush)
    else setImmediate(this.#flush)
  }

  readonly #flush = (): void => {
    this.#flushScheduled = false
    for (const batch of this.#open.values()) this.#send(batch)
    this.#open.clear()
  }
}
