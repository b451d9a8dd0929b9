import { warnOnce } from '@spillway/core/internal'
import type { Database } from './database.js'
import { hasCode, UNDEFINED_TABLE, WORTH_RETRYING, wasRefused } from './errors.js'
import { SWEEP_ROWS } from './sql.js'

const SWEEP_EVERY_MS = 10_000

/** Removes expired rows, a few at a time. Calls set it off, so an idle store has no timer and sends nothing. */
export class Sweeper {
  readonly #database: Database
  readonly #statement: string
  #dueAt = 0

  constructor(database: Database, statement: string) {
    this.#database = database
    this.#statement = statement
  }

  async sweepIfDue(): Promise<void> {
    if (performance.now() < this.#dueAt) return
    this.#dueAt = Number.POSITIVE_INFINITY
    let more = false
    try {
      const [{ count }] = await this.#database.run(({ query }) => query<{ count: string }>(this.#statement))
      more = Number(count) === SWEEP_ROWS
    } catch (error) {
      const warning = `PostgreSQL refused to remove expired rows (${(error as Error).message}), so the table will grow.`
      if (wasRefused(error) && !hasCode(error, [...WORTH_RETRYING, ...UNDEFINED_TABLE]))
        warnOnce(this, 'SPILLWAY_STORE_CALL_FAILED', warning)
    }
    this.#dueAt = more ? 0 : performance.now() + SWEEP_EVERY_MS
  }
}
