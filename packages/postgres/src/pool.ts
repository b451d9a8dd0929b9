import { invalidOption } from '@spillway/core/internal'

/** What the store uses of a `pg` pool. */
export interface PostgresPool {
  readonly totalCount: number
  connect(): Promise<PostgresClient>
  on(event: 'error', listener: (error: Error) => void): unknown
}

export interface PostgresClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>
  /** With `true`, the pool closes the connection. */
  release(destroy?: boolean): void
  on(event: 'error', listener: (error: Error) => void): unknown
  off(event: 'error', listener: (error: Error) => void): unknown
}

const heardPools = new WeakSet<PostgresPool>()

export function checkedPool(pool: PostgresPool): PostgresPool {
  if (typeof pool?.connect !== 'function' || typeof pool.totalCount !== 'number') {
    // The value is left out of the message, since a connection string or a client holds the password.
    throw invalidOption('pool', typeof pool, 'give a pool from the "pg" package: new Pool(), not a Client or a URL')
  }
  // A pool reports an idle connection that broke, and drops it. With no listener, that would end the process.
  if (!heardPools.has(pool)) pool.on('error', () => {})
  heardPools.add(pool)
  return pool
}
