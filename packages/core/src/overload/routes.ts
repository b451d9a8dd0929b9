/** The route of all work that has none of its own. */
export const OTHER_ROUTE = 'other'

const MAX_ROUTES = 500
/** The first few names get a route at once. A later one must come `SIGHTINGS` times, which made-up paths do not. */
const FIRST_ROUTES = 50
const SIGHTINGS = 8
const MAX_CANDIDATES = 2000
const LONGEST_NAME = 200
/** A route that has not been used for this long gives way to a new one. */
const IDLE_MS = 600_000

interface Named {
  usedAt: number
}

/** A bounded table of routes by name. */
export class Routes<Route extends Named> {
  readonly other: Route
  readonly #create: (name: string) => Route
  readonly #byName = new Map<string, Route>()
  readonly #sightings = new Map<string, number>()
  #sweepAt = 0

  constructor(create: (name: string) => Route) {
    this.#create = create
    this.other = create(OTHER_ROUTE)
    this.#byName.set(OTHER_ROUTE, this.other)
  }

  get(name: string, now: number): Route {
    const route = this.#byName.get(name) ?? this.#meet(name, now)
    route.usedAt = now
    return route
  }

  #meet(name: string, now: number): Route {
    if (name.length > LONGEST_NAME) return this.other
    if (this.#byName.size >= MAX_ROUTES && !this.#makeRoom(now)) return this.other
    const sightings = (this.#sightings.get(name) ?? 0) + 1
    // A copy, since a slice of a long URL would keep all of that in memory.
    const copy = structuredClone(name)
    if (this.#byName.size > FIRST_ROUTES && sightings < SIGHTINGS) {
      if (this.#sightings.size >= MAX_CANDIDATES) this.#forgetSightings()
      this.#sightings.set(copy, sightings)
      return this.other
    }
    this.#sightings.delete(name)
    const route = this.#create(copy)
    this.#byName.set(copy, route)
    return route
  }

  /** Names that came twice stay, so that a flood does not keep a real route from being found. */
  #forgetSightings(): void {
    const repeated = [...this.#sightings].filter(([, count]) => count > 1).slice(-MAX_CANDIDATES / 2)
    this.#sightings.clear()
    for (const [name, count] of repeated) this.#sightings.set(name, count)
  }

  #makeRoom(now: number): boolean {
    if (now < this.#sweepAt) return false
    this.#sweepAt = now + IDLE_MS / 10
    for (const [name, route] of this.#byName) {
      if (route !== this.other && now - route.usedAt > IDLE_MS) this.#byName.delete(name)
    }
    return this.#byName.size < MAX_ROUTES
  }
}
