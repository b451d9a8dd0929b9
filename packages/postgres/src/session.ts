import { CONTENTION, hasCode, UNDEFINED_TABLE } from './errors.js'
import type { Loan, PostgresClient, PostgresResult } from './pool.js'
import type { Prepared } from './prepared.js'

/** Runs one statement, and resolves to its rows. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>

/** One connection, from when the pool lends it until it is given back. */
export class Session {
  readonly client: PostgresClient
  readonly #giveBack: Loan['giveBack']
  readonly #timeout: number
  readonly #qualified: (text: string) => string
  #ended = false
  #inTransaction = false
  #failure: Error | undefined

  /** `qualified` adds the schema to the tables' names in a statement. */
  constructor({ client, giveBack }: Loan, timeout: number, qualified: (text: string) => string) {
    this.client = client
    this.#giveBack = giveBack
    this.#qualified = qualified
    this.#timeout = timeout
    client.on('error', this.#noteFailure)
  }

  readonly query: Query = async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    (await this.send(text, values)).rows as Row[]

  async send(text: string, values?: unknown[], prepared?: Prepared): Promise<PostgresResult> {
    // It says why the connection broke, where the client would only say that it did.
    if (this.#failure) throw this.#failure
    const qualified = this.#qualified(text)
    return prepared ? prepared.send(this.client, qualified, values) : this.client.query(qualified, values)
  }

  /**
   * Starts a transaction, which may wait `lockMs` for a lock, and `idleMs` for its next statement. The server enforces both,
   * so that a process that freezes in it holds up no other for a whole timeout.
   */
  async begin(lockMs: number = this.#timeout, idleMs: number = Math.ceil(this.#timeout / 2)): Promise<void> {
    this.#inTransaction = true
    await this.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = ${lockMs};
      SET LOCAL idle_in_transaction_session_timeout = ${idleMs}`)
  }

  /** Like `rollBack`, it does nothing outside a transaction. */
  async commit(): Promise<void> {
    if (this.#inTransaction) await this.query('COMMIT')
    this.#inTransaction = false
  }

  async rollBack(): Promise<void> {
    if (this.#inTransaction) await this.query('ROLLBACK')
    this.#inTransaction = false
  }

  /** Gives the connection back after `error`. A lost race does not cost it, or a hot key would reconnect without end. */
  async endAfter(error: unknown): Promise<void> {
    const sound =
      hasCode(error, [...CONTENTION, ...UNDEFINED_TABLE]) &&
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
    if (!failed) this.client.off('error', this.#noteFailure)
    this.#giveBack(failed)
  }

  readonly #noteFailure = (error: Error): void => {
    this.#failure ??= error
  }
}
