interface Hold {
  readonly id: string
  readonly cost: number
  /** When it lapses. */
  until: number
  sooner: Hold | undefined
  later: Hold | undefined
}

/** The object and its map; a hold, its id and its place in the map. */
const EMPTY_BYTES = 250
const HOLD_BYTES = 170

/** The holds on one key, linked in the order in which they lapse, so that finding the lapsed ones visits no others. */
export class Holds {
  /** No hold lasts beyond this. */
  latest = 0
  #total = 0
  #first: Hold | undefined
  #last: Hold | undefined
  readonly #byId = new Map<string, Hold>()

  /** About how much of the heap it takes. */
  get bytes(): number {
    return EMPTY_BYTES + this.#byId.size * HOLD_BYTES
  }

  /** The cost still held at `time`. */
  costAfter(time: number): number {
    if (time >= this.latest) return 0
    let total = this.#total
    for (let hold = this.#first; hold && hold.until <= time; hold = hold.later) total -= hold.cost
    return total
  }

  add(id: string, cost: number, until: number): void {
    const hold: Hold = { id, cost, until, sooner: undefined, later: undefined }
    this.#byId.set(id, hold)
    this.#total += cost
    this.#insert(hold)
  }

  /** Returns false if there is no such hold. */
  extend(id: string, until: number): boolean {
    const hold = this.#byId.get(id)
    if (hold === undefined) return false
    this.#join(hold.sooner, hold.later)
    hold.until = until
    this.#insert(hold)
    return true
  }

  remove(id: string): void {
    const hold = this.#byId.get(id)
    if (hold === undefined) return
    this.#byId.delete(id)
    this.#total -= hold.cost
    this.#join(hold.sooner, hold.later)
  }

  dropThrough(time: number): void {
    while (this.#first && this.#first.until <= time) this.remove(this.#first.id)
  }

  /** Its place is at the end, unless the key also has holds from a plan with a longer lease. */
  #insert(hold: Hold): void {
    let sooner = this.#last
    while (sooner && sooner.until > hold.until) sooner = sooner.sooner
    this.#join(hold, sooner ? sooner.later : this.#first)
    this.#join(sooner, hold)
    this.latest = Math.max(this.latest, hold.until)
  }

  #join(sooner: Hold | undefined, later: Hold | undefined): void {
    if (sooner) sooner.later = later
    else this.#first = later
    if (later) later.sooner = sooner
    else this.#last = sooner
  }
}
