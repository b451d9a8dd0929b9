import { invalidOption } from '@spillway/core/internal'

/** What the store uses of a `pg` pool. */
export interface PostgresPool {
  readonly totalCount: number
  readonly options: { readonly connectionTimeoutMillis?: number | undefined }
  connect(callback: (error: Error | undefined, client: PostgresClient | undefined) => void): void
  on(event: 'error', listener: (error: Error) => void): unknown
}

export interface PostgresClient {
  query(
    statement: string | { name: string; text: string },
    values?: unknown[],
  ): Promise<{ rows: unknown[]; rowCount: number | null }>
  /** With `true`, the pool closes the connection. */
  release(destroy?: boolean): void
  on(event: 'error', listener: (error: Error) => void): unknown
  off(event: 'error', listener: (error: Error) => void): unknown
}

export type PostgresResult = Awaited<ReturnType<PostgresClient['query']>>

/** A connection that the pool has lent. */
export interface Loan {
  readonly client: PostgresClient
  giveBack(failed: boolean): void
}

/** `pg` offers no other way to a connection that is still opening, or to an idle one's timer. A pool may lack either list. */
interface PoolLists {
  readonly _clients?: readonly { readonly connection?: { readonly stream: { destroy(error: Error): void } } }[]
  readonly _idle?: readonly { readonly client: { unref?(): void }; readonly timeoutId?: { unref?(): void } }[]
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

export function clientsOf(pool: PostgresPool): readonly object[] {
  return (pool as PoolLists)._clients ?? []
}

/**
 * Takes a connection, and hands it to `adopt` at once. The pool has stopped listening for its errors by then, and one
 * may come in the same packet, before a promise could pass it on.
 */
export function borrow<Holder>(pool: PostgresPool, timeoutMs: number, adopt: (loan: Loan) => Holder): Promise<Holder> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined
    const before = pool.totalCount
    pool.connect((error, lent) => {
      clearTimeout(timer)
      // A host with several addresses, such as localhost, fails with no message of its own.
      if (error) return reject(error instanceof AggregateError ? error.errors[0] : error)
      const client = lent as PostgresClient
      resolve(adopt({ client, giveBack: (failed) => giveBack(pool, client, failed) }))
    })
    if (pool.totalCount <= before || pool.options.connectionTimeoutMillis) return
    // By default a pool waits for ever for a server that accepts a connection and then says nothing.
    const opening = (pool as PoolLists)._clients?.at(-1)
    const giveUp = (): void => opening?.connection?.stream.destroy(new Error('the connection did not open in time'))
    timer = setTimeout(giveUp, timeoutMs).unref()
  })
}

/**
 * An idle connection keeps the process alive until it has been unused for 10 seconds, and with polls or renewals it never
 * is. So one that the store used last holds no process, as under `allowExitOnIdle`. The pool undoes that when it next lends it.
 */
function giveBack(pool: PostgresPool, client: PostgresClient, failed: boolean): void {
  client.release(failed)
  const idle = (pool as PoolLists)._idle?.at(-1)
  if (idle?.client !== client) return
  idle.timeoutId?.unref?.()
  idle.client.unref?.()
}
