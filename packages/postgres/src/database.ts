import { Watchdog } from '@spillway/core/internal/shared-store'
import { CREATED_BY_ANOTHER, hasCode, UNDEFINED_TABLE } from './errors.js'
import { Locator } from './locator.js'
import { borrow, type Loan, type PostgresPool } from './pool.js'
import { closingStatements } from './privileges.js'
import { Session } from './session.js'
import type { Table } from './table.js'
import { Waking } from './waking.js'

/** The rest of the pool is the application's. */
export const MAX_CONNECTIONS = 2

/** How long past the timeout a connection or a reply is waited for. A late reply still tells what to refund. */
const PATIENCE_MS = 5000
/** The most that Node's timers and PostgreSQL's settings take. */
const LONGEST_WAIT_MS = 2 ** 31 - 1

/** The first try may give way to another process that is making the store's other table. */
const MAX_CREATIONS = 2

type Work<Result> = (session: Session) => Promise<Result>

/** A store's way to its tables: on few connections, and creating a table that is missing. */
export class Database {
  readonly table: Table
  readonly timeout: number
  readonly waking: Waking
  readonly #pool: PostgresPool
  readonly #locator: Locator
  readonly #patience: Watchdog<Session>
  /** Those who wait for one of the connections, in order. */
  readonly #waiting = new Set<() => void>()
  #inUse = 0
  #connecting = 0
  #answered = false

  constructor(pool: PostgresPool, table: Table, timeout: number) {
    this.#pool = pool
    this.table = table
    this.#locator = new Locator(table)
    this.timeout = Math.min(timeout, LONGEST_WAIT_MS - PATIENCE_MS)
    this.waking = new Waking(pool, this.timeout)
    // Closing the connection makes its statement reject.
    this.#patience = new Watchdog(
      this.timeout + PATIENCE_MS,
      () => {},
      (session) => session.end(true),
      false,
    )
  }

  /** Whether the store has never been answered, and a connection is being made. */
  readonly isFirstConnecting = (): boolean => !this.#answered && this.#connecting > 0

  /** Has no timeout. `schema` creates what `work` needs. If `signal` aborts while it waits for its turn, it never starts. */
  async run<Result>(work: Work<Result>, schema?: string, signal?: AbortSignal): Promise<Result> {
    this.waking.noteUse()
    if (this.#inUse < MAX_CONNECTIONS) this.#inUse++
    else await this.#turn(signal)
    try {
      for (let creations = 0; ; creations++) {
        try {
          return await this.#connected(work)
        } catch (error) {
          if (schema === undefined || creations === MAX_CREATIONS || !hasCode(error, UNDEFINED_TABLE)) throw error
          await this.#create(schema)
        }
      }
    } finally {
      const [next] = this.#waiting
      if (this.#waiting.delete(next)) next()
      else this.#inUse--
    }
  }

  readonly timeoutError = (): Error => {
    const problem = this.#connecting > 0 ? 'the pool gave no connection to PostgreSQL' : 'PostgreSQL did not answer'
    return new Error(`${problem} within ${this.timeout} ms`)
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve)
      signal?.addEventListener('abort', () => this.#waiting.delete(resolve) && reject(signal.reason))
    })
  }

  readonly #open = (): Promise<Session> => {
    this.#connecting++
    const adopt = (loan: Loan): Session => new Session(loan, this.timeout, this.#locator.qualified)
    return borrow(this.#pool, this.timeout + PATIENCE_MS, adopt).finally(() => this.#connecting--)
  }

  async #connected<Result>(work: Work<Result>): Promise<Result> {
    const session = await this.waking.live(this.#open)
    this.#patience.watch(session)
    try {
      if (this.#locator.mustLook) await this.#locator.look(session.query)
      const result = await work(session)
      this.#answered = true
      session.end(false)
      return result
    } catch (error) {
      if (hasCode(error, UNDEFINED_TABLE)) this.#locator.lookAgain()
      await session.endAfter(error)
      throw error
    } finally {
      this.#patience.clear(session)
      this.waking.ended(session)
    }
  }

  async #create(schema: string): Promise<void> {
    const { usage, admin } = this.table
    try {
      await this.#connected(async ({ query }) => {
        const made = schema.includes(admin) ? admin : usage
        const closing = await closingStatements(query, made, [usage, admin].map(this.#locator.qualified))
        // It must fail if another process was first, whose table is not this one's to close.
        const creating = schema.replace('CREATE TABLE IF NOT EXISTS', 'CREATE TABLE')
        // One message is one transaction, so its locks wait for no round trip, and nobody sees the table before it is closed.
        await query(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = ${this.timeout};
          ${this.#locator.beforeCreating()}; ${creating}; ${closing}`)
      })
    } catch (cause) {
      if (hasCode(cause, CREATED_BY_ANOTHER)) return
      const problem = `a table for ${this.table.usage} is missing, and creating it failed: ${(cause as Error).message}`
      throw new Error(problem, { cause })
    } finally {
      this.#locator.lookAgain()
    }
  }
}
