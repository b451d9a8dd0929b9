/** How many of the latest arrivals are compared. */
const ARRIVALS = 400
/** The share of the service's throughput that may overdraw. The rest works off the backlog. */
const SHARE = 0.95
/** So many more may overdraw, since few have ended when a backlog begins. */
const SPARE = 8
/** How many requests a tenant may be ahead of its fair share, and still count as within it. */
const SLACK = 20

/** How much a piece of work matters. */
export interface Rank {
  readonly priority: number
  /** How many requests its tenant is ahead of a fair share. Within one priority, the lower matters more. */
  readonly lead: number
}

interface Arrival extends Rank {
  /** How much work had ended before it. */
  readonly endings: number
}

/**
 * Says which work may pass a limit instead of being refused. Where turns come seldom, as while a backlog drains, the head
 * of the queue would otherwise be refused as often as its tail. The work that it outranks pays for it, by waiting.
 */
export class Overdraft {
  /** A ring. */
  readonly #arrivals: Arrival[] = []
  #count = 0
  #endings = 0

  arrived({ priority, lead }: Rank): void {
    this.#arrivals[this.#count++ % ARRIVALS] = { priority, lead, endings: this.#endings }
  }

  ended(): void {
    this.#endings++
  }

  /** It does if there is lesser work to refuse, and the service can keep up with all that matters as much. */
  allows({ priority, lead }: Rank): boolean {
    const arrivals = this.#arrivals
    let demand = 0
    let deserves = lead <= SLACK
    for (const other of arrivals) {
      if (other.priority < priority) deserves = true
      else if (other.priority > priority || other.lead <= lead) demand++
    }
    const endings = this.#endings - arrivals[this.#count % arrivals.length].endings
    // A lasting spare would let more overdraw than ends, so the backlog would never drain.
    const spare = this.#count <= ARRIVALS ? SPARE : 0
    return deserves && demand < arrivals.length && demand <= SHARE * endings + spare
  }
}
