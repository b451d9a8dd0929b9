/** Past this, a further tenant counts as new each time that it comes. */
const MAX_TENANTS = 10_000
/** A tenant's lead stops here, so that one that calms down is soon forgiven. */
const LONGEST_LEAD = 40

/** What a queue remembers of a tenant, for as long as it asks for more than its turns. */
interface Tenant {
  /** The serial of its latest turn. */
  lastTurn: number
  /** The round in which it would have had a turn for each of its requests. */
  dueRound: number
}

export interface Item {
  readonly priority: number
  readonly tenant: string
}

/** One tenant's items of one priority, oldest first. */
interface Line<Queued> extends Item {
  readonly id: string
  readonly items: Set<Queued>
  /** The lower goes first. */
  place: number
}

/**
 * Items by priority. Within one, the tenant whose last turn was longest ago goes first, so tenants take turns and none
 * saves up credit. Each tenant's items keep their order.
 */
export class FairQueue<Queued extends Item> {
  readonly #byAge = new Map<Queued, Line<Queued>>()
  readonly #lines = new Map<string, Line<Queued>>()
  /** The next to go is last. */
  readonly #byTurn: Line<Queued>[] = []
  readonly #tenants = new Map<string, Tenant>()
  /** Perhaps no longer the longest, but it was when it last grew. */
  #longest: Line<Queued> | undefined
  #serial = 0
  /** Rises by one when every tenant that is remembered could have had a turn. */
  #round = 0

  get size(): number {
    return this.#byAge.size
  }

  get next(): Queued | undefined {
    return this.#byTurn.at(-1)?.items.values().next().value
  }

  get oldest(): Queued | undefined {
    return this.#byAge.keys().next().value
  }

  /** The one to refuse when there is no room: of the least important, from the tenant that has the most. */
  get surplus(): Queued | undefined {
    const [last] = this.#byTurn
    const longest = this.#longest
    const line = longest?.priority === last?.priority && longest.items.size > last.items.size ? longest : last
    return line?.items.values().next().value
  }

  add(item: Queued): void {
    const { priority } = item
    const tenant = this.#tenants.get(item.tenant) ?? { lastTurn: 0, dueRound: 0 }
    tenant.dueRound = Math.min(Math.max(tenant.dueRound, this.#round) + 1, this.#round + LONGEST_LEAD)
    if (this.#tenants.size < MAX_TENANTS) this.#tenants.set(item.tenant, tenant)

    const id = `${priority} ${item.tenant}`
    let line = this.#lines.get(id)
    if (line === undefined) {
      // Those that have had no turn go before all others, in the order of their coming.
      const place = tenant.lastTurn || ++this.#serial - Number.MAX_SAFE_INTEGER
      line = { id, priority, tenant: item.tenant, items: new Set(), place }
      this.#lines.set(id, line)
      this.#byTurn.splice(this.#indexOf(line), 0, line)
    }
    line.items.add(item)
    this.#byAge.set(item, line)
    const longest = this.#longest
    if (!longest?.items.size || priority < longest.priority) this.#longest = line
    else if (priority === longest.priority && line.items.size > longest.items.size) this.#longest = line
  }

  /** Takes it out because its turn has come. */
  take(item: Queued): void {
    const line = this.#byAge.get(item) as Line<Queued>
    const tenant = this.#tenants.get(item.tenant)
    const turn = ++this.#serial
    if (tenant) tenant.lastTurn = turn
    this.delete(item)
    if (line.items.size > 0) {
      this.#byTurn.splice(this.#indexOf(line), 1)
      line.place = turn
      this.#byTurn.splice(this.#indexOf(line), 0, line)
    }
    const round = this.#round
    this.#round += 1 / Math.max(1, this.#tenants.size)
    if (Math.floor(round) === Math.floor(this.#round)) return
    for (const [name, { dueRound }] of this.#tenants) if (dueRound < round) this.#tenants.delete(name)
  }

  /** Returns false if it was not there. */
  delete(item: Queued): boolean {
    const line = this.#byAge.get(item)
    if (line === undefined) return false
    this.#byAge.delete(item)
    line.items.delete(item)
    if (line.items.size > 0) return true
    this.#lines.delete(line.id)
    this.#byTurn.splice(this.#indexOf(line), 1)
    return true
  }

  /** How many requests the tenant is ahead of an equal share of the turns. */
  leadOf(name: string): number {
    return Math.max(1, Math.round((this.#tenants.get(name)?.dueRound ?? 0) - this.#round))
  }

  /** Where the line is, or belongs. */
  #indexOf({ priority, place }: Line<Queued>): number {
    let low = 0
    let high = this.#byTurn.length
    while (low < high) {
      const middle = (low + high) >> 1
      const other = this.#byTurn[middle]
      if (other.priority === priority ? other.place > place : other.priority < priority) low = middle + 1
      else high = middle
    }
    return low
  }
}
