import { invalidOption } from '@spillway/core/internal'

/** What the store uses of a `pg` pool. */
export interface PostgresPool {
  readonly totalCount: number
  readonly ending?: boolean
  readonly options: { connectionTimeoutMillis?: number | undefined }
  connect(callback: (error: Error | undefined, client: PostgresClient | undefined) => void): void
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

/**
 * Takes a connection, and hands it to `adopt` at once. The pool has stopped listening for its errors by then, and one
 * may come in the same packet, before a promise could pass it on.
 */
export function borrow<Holder>(
  pool: PostgresPool,
  timeoutMs: number,
  adopt: (client: PostgresClient) => Holder,
): Promise<Holder> {
  const { options } = pool
  const own = options.connectionTimeoutMillis
  // By default a pool waits for ever for a server that accepts a connection and then says nothing. `connect` takes no
  // timeout, but reads the pool's before it returns, so the app's own calls never see this one.
  options.connectionTimeoutMillis = own || timeoutMs
  const borrowed = new Promise<Holder>((resolve, reject) => {
    pool.connect((error, client) => {
      // A host with several addresses, such as localhost, fails with no message of its own.
      if (error) reject(error instanceof AggregateError ? error.errors[0] : error)
      else resolve(adopt(client as PostgresClient))
    })
  })
  options.connectionTimeoutMillis = own
  return borrowed
}
