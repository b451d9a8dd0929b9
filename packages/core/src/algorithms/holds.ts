/** A node of a treap: a search tree that random priorities keep shallow. */
interface Hold {
  readonly id: string
  readonly cost: number
  readonly priority: number
  /** When it lapses. */
  until: number
  /** Orders the holds that lapse together. */
  serial: number
  /** Its cost and that of all the holds below it. */
  total: number
  sooner: Hold | undefined
  later: Hold | undefined
}

/** The object and its map; a hold, its id and its place in the map. */
const EMPTY_BYTES = 250
const HOLD_BYTES = 195

/** A call removes at most this many lapsed holds. It adds one at most, so they cannot pile up. */
const SWEEP = 32

/** The holds on one key, in a tree by when they lapse, so that the cost still held is one search however many have. */
export class Holds {
  /** No hold lasts beyond this. */
  latest = 0
  #serial = 0
  #root: Hold | undefined
  readonly #byId = new Map<string, Hold>()

  /** About how much of the heap it takes. */
  get bytes(): number {
    return EMPTY_BYTES + this.#byId.size * HOLD_BYTES
  }

  /** The cost still held at `time`. */
  costAfter(time: number): number {
    let total = 0
    let hold = this.#root
    while (hold) {
      if (hold.until > time) total += hold.cost + totalOf(hold.later)
      hold = hold.until > time ? hold.sooner : hold.later
    }
    return total
  }

  add(id: string, cost: number, until: number): void {
    // A small integer takes no room of its own.
    const priority = Math.floor(Math.random() * 2 ** 30)
    const hold: Hold = { id, cost, priority, until, serial: 0, total: cost, sooner: undefined, later: undefined }
    this.#byId.set(id, hold)
    this.#insert(hold)
  }

  /** Returns false if the hold is gone, or has lapsed by `time`. */
  extend(id: string, time: number, until: number): boolean {
    const hold = this.#byId.get(id)
    if (hold === undefined || hold.until <= time) return false
    this.#root = without(this.#root as Hold, hold)
    hold.until = until
    this.#insert(hold)
    return true
  }

  /** Returns the cost that it still held at `time`. */
  remove(id: string, time: number): number {
    const hold = this.#byId.get(id)
    if (hold === undefined) return 0
    this.#byId.delete(id)
    this.#root = without(this.#root as Hold, hold)
    return hold.until > time ? hold.cost : 0
  }

  /** Removes some of the holds that have lapsed by `time`. */
  sweep(time: number): void {
    for (let swept = 0; swept < SWEEP && this.#root; swept++) {
      let first = this.#root
      while (first.sooner) first = first.sooner
      if (first.until > time) return
      this.remove(first.id, time)
    }
  }

  #insert(hold: Hold): void {
    hold.serial = this.#serial++
    this.#root = including(this.#root, link(undefined, hold, undefined))
    this.latest = Math.max(this.latest, hold.until)
  }
}

function totalOf(tree: Hold | undefined): number {
  return tree ? tree.total : 0
}

function isSooner(one: Hold, other: Hold): boolean {
  return one.until === other.until ? one.serial < other.serial : one.until < other.until
}

function link(sooner: Hold | undefined, hold: Hold, later: Hold | undefined): Hold {
  hold.sooner = sooner
  hold.later = later
  hold.total = totalOf(sooner) + hold.cost + totalOf(later)
  return hold
}

function including(tree: Hold | undefined, hold: Hold): Hold {
  if (tree === undefined) return hold
  if (isSooner(hold, tree)) {
    const sooner = including(tree.sooner, hold)
    if (sooner.priority <= tree.priority) return link(sooner, tree, tree.later)
    return link(sooner.sooner, sooner, link(sooner.later, tree, tree.later))
  }
  const later = including(tree.later, hold)
  if (later.priority <= tree.priority) return link(tree.sooner, tree, later)
  return link(link(tree.sooner, tree, later.sooner), later, later.later)
}

/** `hold` must be in `tree`. */
function without(tree: Hold, hold: Hold): Hold | undefined {
  if (tree === hold) return joined(hold.sooner, hold.later)
  if (isSooner(hold, tree)) return link(without(tree.sooner as Hold, hold), tree, tree.later)
  return link(tree.sooner, tree, without(tree.later as Hold, hold))
}

function joined(sooner: Hold | undefined, later: Hold | undefined): Hold | undefined {
  if (sooner === undefined || later === undefined) return sooner ?? later
  if (sooner.priority > later.priority) return link(sooner.sooner, sooner, joined(sooner.later, later))
  return link(joined(sooner, later.sooner), later, later.later)
}
