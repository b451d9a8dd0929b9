import type { Database } from '../database.js'
import type { PostgresPool } from '../pool.js'
import type { Query, Session } from '../session.js'

/** What else this file uses of a `pg` pool. */
interface ConfiguredPool {
  readonly options: { allowExitOnIdle?: boolean | undefined }
}

/** For each pool that has background statements under way: how many, and the application's own setting. */
const borrowed = new WeakMap<object, { count: number; readonly allowExitOnIdle: boolean | undefined }>()

/** Runs the statements that nobody waits for, one at a time, so that decisions always have a connection left. */
export class Background {
  readonly #database: Database
  readonly #pool: PostgresPool
  #last: Promise<unknown> = Promise.resolve()
  /** Whether one is past its timeout. More would only pile up behind it. */
  #stuck = false
  /** The statements that timed out, and have not been answered in time since. */
  readonly #overdue = new Set<string>()

  constructor(database: Database, pool: PostgresPool) {
    this.#database = database
    this.#pool = pool
  }

  query<Row>(text: string, values: unknown[], schema?: string): Promise<Row[]> {
    const database = this.#database
    return new Promise((resolve, reject) => {
      if (this.#stuck) throw database.timeoutError()
      let expired = false
      const expire = (): void => {
        expired = this.#stuck = true
        this.#overdue.add(text)
        reject(database.timeoutError())
      }
      const timer = setTimeout(expire, Math.min(database.timeout, 2 ** 31 - 1)).unref()
      const work = async (query: Query): Promise<Row[]> => {
        const rows = await query<Row>(text, values)
        if (!expired) this.#overdue.delete(text)
        return rows
      }
      const run = (): Promise<Row[]> => database.run((session) => this.#runOn(session, work), schema)
      this.#last = this.#last
        .then(() => (expired ? [] : lettingProcessExit(this.#pool, run)))
        .finally(() => {
          clearTimeout(timer)
          this.#stuck = false
        })
        .then(resolve, reject)
    })
  }

  /**
   * A statement that waits for a lock keeps its server connection even after the client has left, so each further try
   * would cost the server one more. Only a transaction can tell it how long to wait.
   */
  #runOn<Result>(session: Session, work: (query: Query) => Promise<Result>): Promise<Result> {
    return this.#overdue.size > 0 ? session.transaction(work) : work(session.query)
  }
}

/**
 * A pool's idle connection keeps the process alive until it has been unused for 10 seconds, and with a poll every
 * second it never is. The pool reads this option when it gets a connection back.
 */
async function lettingProcessExit<Result>(pool: PostgresPool, work: () => Promise<Result>): Promise<Result> {
  const { options } = pool as PostgresPool & ConfiguredPool
  const loan = borrowed.get(pool) ?? { count: 0, allowExitOnIdle: options.allowExitOnIdle }
  borrowed.set(pool, loan)
  loan.count++
  options.allowExitOnIdle = true
  try {
    return await work()
  } finally {
    if (--loan.count === 0) {
      options.allowExitOnIdle = loan.allowExitOnIdle
      borrowed.delete(pool)
    }
  }
}
