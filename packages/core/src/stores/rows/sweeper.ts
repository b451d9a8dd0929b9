import { warnOnce } from '../../warnings.js'
import type { RowDatabase } from './row-database.js'

const SWEEP_EVERY_MS = 10_000

/** Removes expired rows, a few at a time. Calls set it off, so an idle store has no timer and sends nothing. */
export class Sweeper {
  readonly #database: RowDatabase
  #dueAt = 0

  constructor(database: RowDatabase) {
    this.#database = database
  }

  async sweepIfDue(): Promise<void> {
    if (performance.now() < this.#dueAt) return
    this.#dueAt = Number.POSITIVE_INFINITY
    const database = this.#database
    const more = await database.sweep?.().catch((error: Error) => {
      const warning = `${database.name} refused to remove expired rows (${error.message}), so the table will grow.`
      if (['row', 'refused'].includes(database.failureOf(error))) warnOnce(this, 'SPILLWAY_STORE_CALL_FAILED', warning)
    })
    this.#dueAt = more ? 0 : performance.now() + SWEEP_EVERY_MS
  }
}
