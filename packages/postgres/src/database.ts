import { Watchdog } from '@spillway/core/internal/shared-store'
import { CREATED_BY_ANOTHER, hasCode, UNDEFINED_TABLE } from './errors.js'
import { borrow, type PostgresClient, type PostgresPool } from './pool.js'
import { Session } from './session.js'
import type { Table } from './table.js'

/** The rest of the pool is the application's. */
export const MAX_CONNECTIONS = 2

/** How long past the timeout a connection or a reply is waited for. A late reply still tells what to refund. */
const PATIENCE_MS = 5000
/** The most that Node's timers and PostgreSQL's settings take. */
const LONGEST_WAIT_MS = 2 ** 31 - 1

type Work<Result> = (session: Session) => Promise<Result>

/** A store's way to its tables: on few connections, and creating a table that is missing. */
export class Database {
  readonly table: Table
  readonly timeout: number
  readonly #pool: PostgresPool
  readonly #watchdog: Watchdog<(error: Error) => void>
  readonly #patience: Watchdog<Session>
  /** Those who wait for one of the connections, in order. */
  readonly #waiting = new Set<() => void>()
  #inUse = 0
  #connecting = 0

  constructor(pool: PostgresPool, table: Table, timeout: number) {
    this.#pool = pool
    this.table = table
    this.timeout = Math.min(timeout, LONGEST_WAIT_MS - PATIENCE_MS)
    // Closing the connection makes its statement reject.
    this.#patience = new Watchdog(
      this.timeout + PATIENCE_MS,
      () => {},
      (session) => session.end(true),
      false,
    )
    this.#watchdog = new Watchdog(
      timeout,
      () => {},
      (reject) => reject(this.timeoutError()),
    )
  }

  /** Whether the application has ended its pool. */
  get closed(): boolean {
    return this.#pool.ending === true
  }

  /** Rejects at the timeout. `schema` is the SQL that creates what the statement needs. */
  query<Row>(text: string, values?: unknown[], schema?: string): Promise<Row[]> {
    return this.#inTime(({ query }) => query<Row>(text, values), schema)
  }

  /** Has no timeout of its own. Work whose `signal` aborts while it waits for its turn never starts. */
  async run<Result>(work: Work<Result>, schema?: string, signal?: AbortSignal): Promise<Result> {
    if (this.#inUse < MAX_CONNECTIONS) this.#inUse++
    else await this.#turn(signal)
    try {
      return await this.#connected(work)
    } catch (error) {
      if (schema === undefined || !hasCode(error, UNDEFINED_TABLE)) throw error
      await this.#create(schema)
      return await this.#connected(work)
    } finally {
      const [next] = this.#waiting
      if (this.#waiting.delete(next)) next()
      else this.#inUse--
    }
  }

  timeoutError(): Error {
    const problem = this.#connecting > 0 ? 'the pool gave no connection to PostgreSQL' : 'PostgreSQL did not answer'
    return new Error(`${problem} within ${this.timeout} ms`)
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve)
      signal?.addEventListener('abort', () => this.#waiting.delete(resolve) && reject(signal.reason))
    })
  }

  #inTime<Result>(work: Work<Result>, schema: string | undefined): Promise<Result> {
    const controller = new AbortController()
    const { signal } = controller
    const unlessLate: Work<Result> = (session) => (signal.aborted ? Promise.reject(signal.reason) : work(session))
    return new Promise((resolve, reject) => {
      const expire = (error: Error): void => {
        controller.abort(error)
        reject(error)
      }
      this.#watchdog.watch(expire)
      this.run(unlessLate, schema, signal)
        .finally(() => this.#watchdog.clear(expire))
        .then(resolve, reject)
    })
  }

  async #connected<Result>(work: Work<Result>): Promise<Result> {
    this.#connecting++
    const adopt = (client: PostgresClient): Session => new Session(client, this.timeout)
    const session = await borrow(this.#pool, this.timeout + PATIENCE_MS, adopt).finally(() => this.#connecting--)
    this.#patience.watch(session)
    try {
      const result = await work(session)
      session.end(false)
      return result
    } catch (error) {
      await session.endAfter(error)
      throw error
    } finally {
      this.#patience.clear(session)
    }
  }

  async #create(schema: string): Promise<void> {
    try {
      await this.#connected((session) => session.transaction((query) => query(schema)))
    } catch (cause) {
      if (hasCode(cause, CREATED_BY_ANOTHER)) return
      const problem = `a table for ${this.table.usage} is missing, and creating it failed: ${(cause as Error).message}`
      throw new Error(problem, { cause })
    }
  }
}
