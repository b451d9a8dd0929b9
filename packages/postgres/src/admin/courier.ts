import { type Urgency, warnOnce } from '@spillway/core/internal'
import { type Dispatcher, ServerClock } from '@spillway/core/internal/shared-store'
import type { Database } from '../database.js'
import { hasCode, unlessTableIsMissing, WORTH_RETRYING, wasRefused } from '../errors.js'
import { type AdminStatements, adminStatementsFor, SWEEP_ROWS } from './sql.js'
import { TimedQueries } from './timed-queries.js'

export interface AdminSettings {
  readonly database: Database
  readonly dispatcher: Dispatcher
  readonly clock: (() => number) | undefined
}

const SWEEP_EVERY_MS = 10_000
/** Each refusal costs a connection, and a missing right does not come soon. */
const REST_AFTER_REFUSAL_MS = 5000
/** The role lacks a right, or the schema is missing. */
const NOT_SET_UP = ['42501', '3F000']
/** The share of the timeout in which a change may begin. It must not begin once its caller has given up. */
const DEADLINE_SHARE = 0.9

/** Takes the statements of `admin` to the database, and judges their failures. */
export class Courier {
  readonly #database: Database
  readonly #dispatcher: Dispatcher
  readonly #queries: Record<Urgency, TimedQueries>
  readonly #sql: AdminStatements
  readonly #serverClock = new ServerClock()
  #sweepAt = 0
  #restUntil = 0

  constructor({ database, dispatcher }: AdminSettings) {
    this.#database = database
    this.#dispatcher = dispatcher
    this.#queries = {
      caller: new TimedQueries(database, { inBackground: false }),
      background: new TimedQueries(database, { inBackground: true }),
    }
    this.#sql = adminStatementsFor(database.table)
  }

  get outage(): Error | undefined {
    return this.#dispatcher.outage
  }

  /** The database's time. This machine's stands in until the first answer. */
  now(): number {
    return this.#serverClock.likely()
  }

  /** Resolves to undefined if there is no table. A reader makes none, since it may have mistyped the name. */
  read<Answer>(urgency: Urgency, values: unknown[]): Promise<Answer | undefined> {
    return this.#send<Answer>(urgency, this.#sql.read, values).catch(unlessTableIsMissing)
  }

  /** Adds the deadline to `values`. Resolves to undefined if there is no table, and the change `creates` none. */
  change<Answer>(urgency: Urgency, values: unknown[], { creates }: { creates: boolean }): Promise<Answer | undefined> {
    const deadline = this.#serverClock.earliest() + this.#database.timeout * DEADLINE_SHARE
    const sent = this.#send<Answer>(
      urgency,
      this.#sql.change,
      [...values, deadline],
      creates ? this.#sql.schema : undefined,
    )
    return creates ? sent : sent.catch(unlessTableIsMissing)
  }

  /** Repeats `attempt` until it answers that its changes are made, for as long as the timeout allows. */
  async persist(urgency: Urgency, attempt: () => Promise<boolean>): Promise<void> {
    const start = performance.now()
    if (urgency === 'background' && start < this.#restUntil) throw new Error('PostgreSQL refused the last change')
    const { timeout } = this.#database
    // The first attempt misses its deadline while the database's time is unknown.
    for (let attempts = 0; attempts < 2 || performance.now() < start + timeout; attempts++) {
      try {
        if (!(await attempt())) continue
        if (urgency === 'background') void this.#sweepIfDue()
        return
      } catch (error) {
        if (!hasCode(error, WORTH_RETRYING)) throw error
      }
    }
    throw new Error(`PostgreSQL did not make the change within ${timeout} ms`)
  }

  /** A change tidies its own list. This removes the lists that nobody changes any more. */
  async #sweepIfDue(): Promise<void> {
    if (performance.now() < this.#sweepAt) return
    this.#sweepAt = performance.now() + SWEEP_EVERY_MS
    try {
      while ((await this.#send<{ removed: number }>('background', this.#sql.sweep, [])).removed === SWEEP_ROWS);
    } catch {
      // The next one removes them.
    }
  }

  async #send<Answer>(urgency: Urgency, text: string, values: unknown[], schema?: string): Promise<Answer> {
    const { outage } = this
    if (outage) throw outage
    const sentAt = performance.now()
    try {
      const [row] = await this.#queries[urgency].query<{ answer: string }>(text, values, schema)
      const answer = JSON.parse(row.answer)
      this.#serverClock.note(answer.time, sentAt)
      return answer
    } catch (error) {
      // A change may only have waited for a row's lock, which is no outage.
      this.#noteFailure(error as Error, urgency === 'caller' && text === this.#sql.read)
      throw error
    }
  }

  #noteFailure(error: Error, mayBeOutage: boolean): void {
    // A failure to create the table has the database's error as its cause.
    const cause = error.cause ?? error
    if (hasCode(cause, NOT_SET_UP)) {
      this.#restUntil = performance.now() + REST_AFTER_REFUSAL_MS
      const remedy = `Create ${this.#database.table.admin} and grant the rights as docs/postgres.md shows.`
      warnOnce(
        this,
        'SPILLWAY_STORE_CALL_FAILED',
        `PostgreSQL refused a call for "admin" (${error.message}). ${remedy}`,
      )
    } else if (mayBeOutage && !wasRefused(cause)) {
      // After a refusal, decisions find out for themselves whether it concerns them too.
      this.#dispatcher.trip(error)
    }
  }
}
