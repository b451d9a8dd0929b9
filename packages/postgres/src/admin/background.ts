import { Watchdog } from '@spillway/core/internal/shared-store'
import type { Database } from '../database.js'
import type { Query, Session } from '../session.js'

/** Runs the statements that nobody waits for, one at a time, so that decisions always have a connection left. */
export class Background {
  readonly #database: Database
  readonly #watchdog: Watchdog<() => void>
  #last: Promise<unknown> = Promise.resolve()
  /** Whether one is past its timeout. More would only pile up behind it. */
  #stuck = false
  /** The statements that timed out, and have not been answered in time since. */
  readonly #overdue = new Set<string>()

  constructor(database: Database) {
    this.#database = database
    this.#watchdog = new Watchdog<() => void>(
      database.timeout,
      () => {},
      (expire) => expire(),
      false,
    ).awaitingFirstConnection(database.isFirstConnecting)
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
      this.#watchdog.watch(expire)
      const work = async (query: Query): Promise<Row[]> => {
        const rows = await query<Row>(text, values)
        if (!expired) this.#overdue.delete(text)
        return rows
      }
      const run = (): Promise<Row[]> => database.run((session) => this.#runOn(session, work), schema)
      this.#last = this.#last
        .then(() => (expired ? [] : run()))
        .finally(() => {
          this.#watchdog.clear(expire)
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
