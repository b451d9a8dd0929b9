import { storedKey } from '@spillway/core/internal/shared-store'
import { hasCode, NOT_PREPARED_HERE } from './errors.js'
import type { PostgresClient, PostgresResult } from './pool.js'

/**
 * Gives a statement a name, so that each connection plans it once. That is done only if the pool's connections go straight
 * to the server, since a pooler such as PgBouncer may give the next statement another server connection.
 */
export class Prepared {
  #isDirect = false
  /** Whether a connection has forgotten the statement, as after an application's `DISCARD ALL`. */
  #wasLost = false
  #statement = { name: '', text: '' }

  /** Hears which server process answered on `client`. A pooler tells its clients a number of its own. */
  noteProcess(client: PostgresClient, processId: number): void {
    this.#isDirect = (client as { processID?: number }).processID === processId
  }

  /** Not for a transaction, which a first try that fails would end. */
  async send(client: PostgresClient, text: string, values?: unknown[]): Promise<PostgresResult> {
    if (this.#isDirect && !this.#wasLost) {
      try {
        return await client.query({ name: this.#nameOf(text), text }, values)
      } catch (error) {
        if (!hasCode(error, NOT_PREPARED_HERE)) throw error
        this.#wasLost = true
      }
    }
    return client.query(text, values)
  }

  /** Stores that share a pool and a table share the name, so a connection keeps one statement for each table. */
  #nameOf(text: string): string {
    if (this.#statement.text !== text) this.#statement = { name: `spillway_${storedKey(text)}`, text }
    return this.#statement.name
  }
}
