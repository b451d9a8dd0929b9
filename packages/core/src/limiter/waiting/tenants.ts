import { Heap } from './heap.js'
import type { Waiter } from './waiter.js'

interface Tenant {
  readonly name: string
  calls: number
  place: number
  /** Its calls that are held back, by priority. */
  readonly lanes: Map<number, Lane>
  /** Its calls that have been let into the line. */
  readonly inLine: Set<Waiter>
}

/** One priority. `served` is how much a tenant that had waited all along would have got. */
interface Level {
  served: number
  lanes: number
}

/** The calls of one tenant at one priority, linked in call order. */
interface Lane {
  readonly level: Level
  first: Waiter
  last: Waiter
  /** What it has got, on its level's scale. A new lane starts at the level's, so nobody saves up credit. */
  served: number
  /** What it will have got after its first call. The lowest goes next. */
  due: number
  /** Breaks ties in favour of the lane that has waited longest. */
  ticket: number
  place: number
}

/**
 * Holds back the calls of one queue, and lets them into its line one at a time, by self-clocked fair queueing.
 * Only a lane's first call is ranked, so calls that give up cost their tenant nothing. A tenant is forgotten with its last call.
 */
export class Tenants {
  readonly #byName = new Map<string, Tenant>()
  readonly #levels = new Map<number, Level>()
  readonly #largest = new Heap<Tenant>((one, other) => one.calls > other.calls)
  readonly #lanes = new Heap<Lane>((one, other) => {
    if (one.first.priority !== other.first.priority) return one.first.priority > other.first.priority
    return one.due === other.due ? one.ticket < other.ticket : one.due < other.due
  })
  #tickets = 0

  /** The call that `take` would let into the line. */
  get next(): Waiter | undefined {
    return this.#lanes.first?.first
  }

  *heldBack(): Iterable<Waiter> {
    for (const { lanes } of this.#byName.values()) {
      for (const { first } of lanes.values()) {
        for (let waiter: Waiter | undefined = first; waiter; waiter = waiter.behind) yield waiter
      }
    }
  }

  callsOf({ tenant }: Waiter): number {
    return this.#byName.get(tenant)?.calls ?? 0
  }

  addInLine(waiter: Waiter): void {
    this.#count(waiter, 1).inLine.add(waiter)
  }

  holdBack(waiter: Waiter): void {
    const { lanes } = this.#count(waiter, 1)
    const existing = lanes.get(waiter.priority)
    waiter.ahead = existing?.last
    waiter.behind = undefined
    if (existing) {
      existing.last.behind = waiter
      existing.last = waiter
      return
    }
    const level = this.#levels.get(waiter.priority) ?? { served: 0, lanes: 0 }
    this.#levels.set(waiter.priority, level)
    level.lanes++
    const { served } = level
    const lane = { level, first: waiter, last: waiter, served, due: 0, ticket: this.#tickets++, place: -1 }
    lanes.set(waiter.priority, lane)
    this.#rank(lane)
  }

  take(): Waiter {
    const lane = this.#lanes.first as Lane
    lane.served = lane.level.served = Math.max(lane.level.served, lane.due)
    lane.ticket = this.#tickets++
    return this.#letIn(lane)
  }

  /** Lets in the tenant's next call instead of one that gave up in the line. The tenant pays the difference in cost. */
  takeInsteadOf(waiter: Waiter): Waiter | undefined {
    const lane = this.#tenantOf(waiter).lanes.get(waiter.priority)
    if (!lane?.first.waiting) return undefined
    lane.served += shareOf(lane.first) - shareOf(waiter)
    return this.#letIn(lane)
  }

  isInLine(waiter: Waiter): boolean {
    return this.#tenantOf(waiter).inLine.has(waiter)
  }

  remove(waiter: Waiter): void {
    if (!this.#tenantOf(waiter).inLine.delete(waiter)) this.#unlink(waiter)
    this.#count(waiter, -1)
  }

  /** The last call of the tenant with the most calls, if that is more than `calls`. Its priority is `priority` at most. */
  lastOfLargest(calls: number, priority: number): Waiter | undefined {
    const tenant = this.#largest.find((each) => each.calls <= calls || lastOf(each, priority) !== undefined)
    return tenant && tenant.calls > calls ? lastOf(tenant, priority) : undefined
  }

  /** The newest call of this one's tenant and priority. */
  newestLike(waiter: Waiter): Waiter {
    return this.#tenantOf(waiter).lanes.get(waiter.priority)?.last ?? waiter
  }

  #tenantOf({ tenant }: Waiter): Tenant {
    return this.#byName.get(tenant) as Tenant
  }

  #count({ tenant: name }: Waiter, change: number): Tenant {
    const tenant = this.#byName.get(name) ?? { name, calls: 0, place: -1, lanes: new Map(), inLine: new Set() }
    tenant.calls += change
    if (tenant.calls > 0) {
      this.#byName.set(name, tenant)
      this.#largest.update(tenant)
    } else {
      this.#byName.delete(name)
      this.#largest.delete(tenant)
    }
    return tenant
  }

  #letIn({ first }: Lane): Waiter {
    this.#unlink(first)
    this.#tenantOf(first).inLine.add(first)
    return first
  }

  #unlink(waiter: Waiter): void {
    const { ahead, behind, priority } = waiter
    const { lanes } = this.#tenantOf(waiter)
    const lane = lanes.get(priority) as Lane
    if (behind) behind.ahead = ahead
    if (ahead) {
      ahead.behind = behind
      if (!behind) lane.last = ahead
    } else if (behind) {
      lane.first = behind
      this.#rank(lane)
    } else {
      lanes.delete(priority)
      this.#lanes.delete(lane)
      if (--lane.level.lanes === 0) this.#levels.delete(priority)
    }
  }

  #rank(lane: Lane): void {
    lane.due = lane.served + shareOf(lane.first)
    this.#lanes.update(lane)
  }
}

/** The newest call at the tenant's lowest priority, if that is `priority` at most. */
function lastOf({ lanes, inLine }: Tenant, priority: number): Waiter | undefined {
  let last: Waiter | undefined
  for (const waiter of inLine) if (waiter.waiting && waiter.priority <= (last?.priority ?? priority)) last = waiter
  for (const lane of lanes.values()) if (lane.last.priority <= (last?.priority ?? priority)) last = lane.last
  return last
}

/** A call's cost. Parts count in different units, so a call with several counts as the most time that it takes of any limit. */
function shareOf({ parts }: Waiter): number {
  if (parts.length === 1) return Math.max(1, parts[0].cost)
  let share = 0
  for (const { plan, cost } of parts) {
    for (const { limit, window } of plan.rules) {
      share = Math.max(share, (Math.max(1, cost) * Math.max(1, window)) / Math.max(1, limit))
    }
  }
  return share
}
