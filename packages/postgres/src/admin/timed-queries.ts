import { Watchdog } from '@spillway/core/internal/shared-store'
import type { Database } from '../database.js'
import type { Session } from '../session.js'

/**
 * Runs statements, and rejects each at the timeout. One that is late never starts. In the background they run one at a
 * time, so that decisions always have a connection left.
 */
export class TimedQueries {
  readonly #database: Database
  readonly #inBackground: boolean
  readonly #watchdog: Watchdog<() => void>
  #last: Promise<unknown> | undefined
  /** Whether one in the background is past its timeout. More would only pile up behind it. */
  #stuck = false
  /** The statements that timed out in the background, and have not been answered in time since. */
  readonly #overdue = new Set<string>()

  constructor(database: Database, { inBackground }: { inBackground: boolean }) {
    this.#database = database
    this.#inBackground = inBackground
    this.#watchdog = new Watchdog<() => void>(
      database.timeout,
      () => {},
      (expire) => expire(),
      !inBackground,
    )
      .awaitingFirstConnection(database.isFirstConnecting)
      .pausedWhile(database.waking.isUnderWay)
  }

  /** `schema` is the SQL that creates what the statement needs. */
  query<Row>(text: string, values: unknown[], schema?: string): Promise<Row[]> {
    const database = this.#database
    const controller = new AbortController()
    const { signal } = controller
    const work = async (session: Session): Promise<Row[]> => {
      signal.throwIfAborted()
      // A statement that waits for a lock keeps its server connection even after the client has left, so each further try
      // would cost the server one more. Only a transaction can tell it how long to wait.
      if (this.#overdue.size > 0) await session.begin()
      const rows = await session.query<Row>(text, values)
      if (!signal.aborted) this.#overdue.delete(text)
      await session.commit()
      return rows
    }
    return new Promise((resolve, reject) => {
      if (this.#stuck) throw database.timeoutError()
      const expire = (): void => {
        this.#stuck = this.#inBackground
        if (this.#inBackground) this.#overdue.add(text)
        controller.abort(database.timeoutError())
        reject(signal.reason)
      }
      this.#watchdog.watch(expire)
      const run = async (): Promise<Row[]> => (signal.aborted ? [] : database.run(work, schema, signal))
      const ended = (this.#last?.then(run) ?? run())
        .finally(() => {
          this.#watchdog.clear(expire)
          this.#stuck = false
        })
        .then(resolve, reject)
      if (this.#inBackground) this.#last = ended
    })
  }
}
