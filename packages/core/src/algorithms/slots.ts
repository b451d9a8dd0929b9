/** A node of a treap: a search tree that random priorities keep shallow. */
interface Slot {
  readonly id: string
  readonly cost: number
  readonly priority: number
  /** When it lapses. */
  until: number
  /** Orders the slots that lapse together. */
  serial: number
  /** Its cost and that of all the slots below it. */
  total: number
  sooner: Slot | undefined
  later: Slot | undefined
}

type SlotJSON = readonly [id: string, cost: number, until: number]

/** The object and its map; a slot, its id and its place in the map. */
const EMPTY_BYTES = 250
const SLOT_BYTES = 195

/** A call removes at most this many lapsed slots. It adds one at most, so they cannot pile up. */
const SWEEP = 32

/** The slots on one key, in a tree by when they lapse, so that the cost still held is one search however many have. */
export class Slots {
  /** No slot lasts beyond this. */
  latest = 0
  #serial = 0
  #root: Slot | undefined
  readonly #byId = new Map<string, Slot>()

  static fromJSON(held: readonly SlotJSON[]): Slots {
    const slots = new Slots()
    for (const [id, cost, until] of held) slots.add(id, cost, until)
    return slots
  }

  /** PostgreSQL's rows hold this form. */
  toJSON(): SlotJSON[] {
    return Array.from(this.#byId.values(), ({ id, cost, until }) => [id, cost, until])
  }

  /** About how much of the heap it takes. */
  get bytes(): number {
    return EMPTY_BYTES + this.#byId.size * SLOT_BYTES
  }

  /** The cost still held at `time`. */
  costAfter(time: number): number {
    let total = 0
    let slot = this.#root
    while (slot) {
      if (slot.until > time) total += slot.cost + totalOf(slot.later)
      slot = slot.until > time ? slot.sooner : slot.later
    }
    return total
  }

  add(id: string, cost: number, until: number): void {
    // A small integer takes no room of its own.
    const priority = Math.floor(Math.random() * 2 ** 30)
    const slot: Slot = { id, cost, priority, until, serial: 0, total: cost, sooner: undefined, later: undefined }
    this.#byId.set(id, slot)
    this.#insert(slot)
  }

  /** Returns false if the slot is gone, or has lapsed by `time`. */
  extend(id: string, time: number, until: number): boolean {
    const slot = this.#byId.get(id)
    if (slot === undefined || slot.until <= time) return false
    this.#root = without(this.#root as Slot, slot)
    slot.until = until
    this.#insert(slot)
    return true
  }

  /** Returns the cost that it still held at `time`. */
  remove(id: string, time: number): number {
    const slot = this.#byId.get(id)
    if (slot === undefined) return 0
    this.#byId.delete(id)
    this.#root = without(this.#root as Slot, slot)
    return slot.until > time ? slot.cost : 0
  }

  /** Removes some of the slots that have lapsed by `time`. */
  sweep(time: number): void {
    for (let swept = 0; swept < SWEEP && this.#root; swept++) {
      let first = this.#root
      while (first.sooner) first = first.sooner
      if (first.until > time) return
      this.remove(first.id, time)
    }
  }

  #insert(slot: Slot): void {
    slot.serial = this.#serial++
    this.#root = including(this.#root, link(undefined, slot, undefined))
    this.latest = Math.max(this.latest, slot.until)
  }
}

function totalOf(tree: Slot | undefined): number {
  return tree ? tree.total : 0
}

function isSooner(one: Slot, other: Slot): boolean {
  return one.until === other.until ? one.serial < other.serial : one.until < other.until
}

function link(sooner: Slot | undefined, slot: Slot, later: Slot | undefined): Slot {
  slot.sooner = sooner
  slot.later = later
  slot.total = totalOf(sooner) + slot.cost + totalOf(later)
  return slot
}

function including(tree: Slot | undefined, slot: Slot): Slot {
  if (tree === undefined) return slot
  if (isSooner(slot, tree)) {
    const sooner = including(tree.sooner, slot)
    if (sooner.priority <= tree.priority) return link(sooner, tree, tree.later)
    return link(sooner.sooner, sooner, link(sooner.later, tree, tree.later))
  }
  const later = including(tree.later, slot)
  if (later.priority <= tree.priority) return link(tree.sooner, tree, later)
  return link(link(tree.sooner, tree, later.sooner), later, later.later)
}

/** `slot` must be in `tree`. */
function without(tree: Slot, slot: Slot): Slot | undefined {
  if (tree === slot) return joined(slot.sooner, slot.later)
  if (isSooner(slot, tree)) return link(without(tree.sooner as Slot, slot), tree, tree.later)
  return link(tree.sooner, tree, without(tree.later as Slot, slot))
}

function joined(sooner: Slot | undefined, later: Slot | undefined): Slot | undefined {
  if (sooner === undefined || later === undefined) return sooner ?? later
  if (sooner.priority > later.priority) return link(sooner.sooner, sooner, joined(sooner.later, later))
  return link(joined(sooner, later.sooner), later, later.later)
}
