import type { PostgresClient } from './pool.js'

/** Runs one statement. It has no name, since PgBouncer may give the next one another server connection. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>

/** How long past the timeout a reply is waited for. A late one still tells what to refund. */
const PATIENCE_MS = 5000

/** One connection, from when the pool lends it until it is given back. */
export class Session {
  readonly #client: PostgresClient
  readonly #timeout: number
  readonly #patience: NodeJS.Timeout
  #ended = false
  #failure: Error | undefined

  constructor(client: PostgresClient, timeout: number) {
    this.#client = client
    this.#timeout = timeout
    // Closing the connection makes its statement reject.
    this.#patience = setTimeout(() => this.end(true), Math.min(timeout + PATIENCE_MS, 2 ** 31 - 1)).unref()
    client.on('error', this.#noteFailure)
  }

  readonly query: Query = async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
    // It says why the connection broke, where the client would only say that it did.
    if (this.#failure) throw this.#failure
    return (await this.#client.query(text, values)).rows as Row[]
  }

  /** The server enforces the limits, so that a process that freezes here holds up no other for a whole timeout. */
  async transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    await this.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = ${this.#timeout};
      SET LOCAL idle_in_transaction_session_timeout = ${Math.ceil(this.#timeout / 2)}`)
    const result = await work(this.query)
    await this.query('COMMIT')
    return result
  }

  /** A connection that failed is closed: it may be in a transaction, or lead to a server that is no longer the primary. */
  end(failed: boolean): void {
    if (this.#ended) return
    this.#ended = true
    clearTimeout(this.#patience)
    if (!failed) this.#client.off('error', this.#noteFailure)
    this.#client.release(failed)
  }

  readonly #noteFailure = (error: Error): void => {
    this.#failure ??= error
  }
}
