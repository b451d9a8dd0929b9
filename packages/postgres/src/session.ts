import { CONTENTION, hasCode } from './errors.js'
import type { PostgresClient } from './pool.js'

/** Runs one statement. It has no name, since PgBouncer may give the next one another server connection. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>

/** One connection, from when the pool lends it until it is given back. */
export class Session {
  readonly #client: PostgresClient
  readonly #timeout: number
  #ended = false
  #inTransaction = false
  #failure: Error | undefined

  constructor(client: PostgresClient, timeout: number) {
    this.#client = client
    this.#timeout = timeout
    client.on('error', this.#noteFailure)
  }

  readonly query: Query = async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
    // It says why the connection broke, where the client would only say that it did.
    if (this.#failure) throw this.#failure
    return (await this.#client.query(text, values)).rows as Row[]
  }

  /** The server enforces the limits, so that a process that freezes here holds up no other for a whole timeout. */
  async transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    this.#inTransaction = true
    await this.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = ${this.#timeout};
      SET LOCAL idle_in_transaction_session_timeout = ${Math.ceil(this.#timeout / 2)}`)
    const result = await work(this.query)
    if (this.#inTransaction) await this.query('COMMIT')
    this.#inTransaction = false
    return result
  }

  /** Undoes the transaction, if there is one. */
  async rollBack(): Promise<void> {
    if (this.#inTransaction) await this.query('ROLLBACK')
    this.#inTransaction = false
  }

  /** Gives the connection back after `error`. A lost race does not cost it, or a hot key would reconnect without end. */
  async endAfter(error: unknown): Promise<void> {
    const sound =
      hasCode(error, CONTENTION) &&
      (await this.rollBack().then(
        () => true,
        () => false,
      ))
    this.end(!sound)
  }

  /** A connection that failed is closed: it may be in a transaction, or lead to a server that is no longer the primary. */
  end(failed: boolean): void {
    if (this.#ended) return
    this.#ended = true
    if (!failed) this.#client.off('error', this.#noteFailure)
    this.#client.release(failed)
  }

  readonly #noteFailure = (error: Error): void => {
    this.#failure ??= error
  }
}
