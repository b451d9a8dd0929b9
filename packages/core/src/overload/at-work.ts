/** One piece of admitted work. */
export class Work<Route = unknown> {
  readonly route: Route
  readonly startedAt: number
  older: Work<Route> | undefined
  newer: Work<Route> | undefined
  /** False once it has ended, or has gone on for too long to count. */
  counts = true
  ended = false
  /** The cohorts that time it, if any do. */
  cohorts: Timer[] | undefined

  constructor(route: Route, startedAt: number, older: Work<Route> | undefined) {
    this.route = route
    this.startedAt = startedAt
    this.older = older
  }
}

/** Hears how long a piece of work took, or undefined if its time says nothing. */
export interface Timer {
  end(startedAt: number, latencyMs: number | undefined): void
}

/** The work under way, oldest first. Linked, since a Set would take most of the time that a request may cost. */
export class AtWork<Route> {
  count = 0
  oldest: Work<Route> | undefined
  #newest: Work<Route> | undefined

  add(route: Route, now: number): Work<Route> {
    const work = new Work(route, now, this.#newest)
    if (this.#newest) this.#newest.newer = work
    else this.oldest = work
    this.#newest = work
    this.count++
    return work
  }

  delete(work: Work<Route>): void {
    const { older, newer } = work
    if (older) older.newer = newer
    else this.oldest = newer
    if (newer) newer.older = older
    else this.#newest = older
    work.older = work.newer = undefined
    work.counts = false
    this.count--
  }
}
