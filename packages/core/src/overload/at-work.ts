/** Nothing counts for longer, so that handlers that never end cannot use up the limit. */
export const LONGEST_WORK_MS = 30_000

/** One piece of admitted work, while it counts. */
export class Work {
  readonly startedAt: number
  older: Work | undefined
  newer: Work | undefined
  counts = true

  constructor(startedAt: number, older: Work | undefined) {
    this.startedAt = startedAt
    this.older = older
  }
}

/** The work under way, oldest first. Linked, since a Set would take most of the time that a request may cost. */
export class AtWork {
  count = 0
  oldest: Work | undefined
  #newest: Work | undefined

  add(now: number): Work {
    const work = new Work(now, this.#newest)
    if (this.#newest) this.#newest.newer = work
    else this.oldest = work
    this.#newest = work
    this.count++
    return work
  }

  /** Returns false if it had stopped counting already. */
  delete(work: Work): boolean {
    if (!work.counts) return false
    const { older, newer } = work
    if (older) older.newer = newer
    else this.oldest = newer
    if (newer) newer.older = older
    else this.#newest = older
    work.older = work.newer = undefined
    work.counts = false
    this.count--
    return true
  }

  dropOverdue(now: number): void {
    while (this.oldest && now - this.oldest.startedAt >= LONGEST_WORK_MS) this.delete(this.oldest)
  }
}
