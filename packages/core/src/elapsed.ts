/** The two clocks drift apart by less than this between two readings, unless one of them has jumped. */
const LEAST_JUMP_MS = 100

let wallLead: number | undefined
let slept = 0

/**
 * `performance.now`, with the time added that only the wall clock saw: that clock alone goes on while a machine is
 * suspended. A wall clock that is set forward counts too, so use this for what is safe to end or to check too early.
 */
export function elapsedNow(): number {
  const now = performance.now()
  const lead = Date.now() - now
  if (wallLead !== undefined && lead - wallLead > LEAST_JUMP_MS) slept += lead - wallLead
  wallLead = lead
  return now + slept
}

/** How far `elapsedNow` is ahead of `performance.now`. */
export function sleptMs(): number {
  elapsedNow()
  return slept
}

/** Notices that something was left alone for long, as it is in a process that was frozen. */
export class Gaps {
  readonly #leastMs: number
  #usedAt = elapsedNow()

  constructor(leastMs: number) {
    this.#leastMs = leastMs
  }

  get isInOne(): boolean {
    return elapsedNow() - this.#usedAt > this.#leastMs
  }

  /** Notes a use, and answers whether it ends a gap. */
  noteUse(): boolean {
    const before = this.#usedAt
    this.#usedAt = elapsedNow()
    return this.#usedAt - before > this.#leastMs
  }
}
