interface Hold {
  readonly cost: number
  /** When it lapses. */
  until: number
}

/** The holds on one key. They are looked through only when one may have lapsed. */
export class Holds {
  /** No hold lasts beyond this. */
  latest = 0
  /** No hold lapses before this. */
  #earliest = Number.POSITIVE_INFINITY
  #total = 0
  readonly #byId = new Map<string, Hold>()

  /** The cost still held at `time`. */
  costAfter(time: number): number {
    return this.#lapsedBy(time).reduce((total, [, hold]) => total - hold.cost, this.#total)
  }

  add(id: string, cost: number, until: number): void {
    this.#byId.set(id, { cost, until })
    this.#total += cost
    this.#earliest = Math.min(this.#earliest, until)
    this.latest = Math.max(this.latest, until)
  }

  /** Returns false if there is no such hold. */
  extend(id: string, until: number): boolean {
    const hold = this.#byId.get(id)
    if (hold === undefined) return false
    hold.until = until
    this.latest = Math.max(this.latest, until)
    return true
  }

  remove(id: string): void {
    this.#total -= this.#byId.get(id)?.cost ?? 0
    this.#byId.delete(id)
  }

  dropThrough(time: number): void {
    for (const [id] of this.#lapsedBy(time)) this.remove(id)
  }

  #lapsedBy(time: number): [id: string, hold: Hold][] {
    if (time < this.#earliest) return []
    const holds = [...this.#byId]
    this.#earliest = holds.reduce((earliest, [, { until }]) => Math.min(earliest, until), Number.POSITIVE_INFINITY)
    return holds.filter(([, { until }]) => until <= time)
  }
}
