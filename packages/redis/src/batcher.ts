/** Small enough that Redis works on one batch while Node builds the next. */
const USUAL_BATCH = 32
/** For when so many calls stay under way that there is always another batch. The script reads counts up to 127. */
const MAX_BATCH = 64
/** Below this, a further script call costs more than the overlap saves. */
const MIN_SPLIT_BATCH = 4

/** Gathers items that come together into batches, one for each group, in order. */
export class Batcher<Item> {
  readonly #send: (batch: Item[]) => void
  readonly #open = new Map<string, Item[]>()
  #flushScheduled = false
  #fullSize = USUAL_BATCH
  #underWay = 0
  /** The most items that were under way at once, since none was. */
  #peak = 0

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
    else if (batch.push(item) >= this.#fullSize) {
      this.#open.delete(group)
      this.#send(batch)
    }
    if (this.#flushScheduled) return
    this.#flushScheduled = true
    if (idle) process.nextTick(this.#flush)
    else setImmediate(this.#flush)
  }

  noteSent(batch: readonly Item[]): void {
    this.#underWay += batch.length
    this.#peak = Math.max(this.#peak, this.#underWay)
  }

  /** If all calls travel as one batch, Node and Redis take turns being idle. So the next batches take half each. */
  noteAnswered(batch: readonly Item[]): void {
    const half = Math.ceil(this.#peak / 2)
    this.#fullSize = half < MIN_SPLIT_BATCH ? USUAL_BATCH : Math.min(half, MAX_BATCH)
    this.#underWay -= batch.length
    if (this.#underWay === 0) this.#peak = 0
  }

  readonly #flush = (): void => {
    this.#flushScheduled = false
    for (const batch of this.#open.values()) this.#send(batch)
    this.#open.clear()
  }
}
