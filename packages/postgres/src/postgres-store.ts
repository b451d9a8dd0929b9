import type { Duration, Store } from '@spillway/core'
import { checkOptionNames } from '@spillway/core/internal'
import { rowStore } from '@spillway/core/internal/rows'
import { SharedState } from '@spillway/core/internal/shared-store'
import { Database } from './database.js'
import { checkedPool, type PostgresPool } from './pool.js'
import { postgresRows } from './rows.js'
import { tableNamed } from './table.js'

export interface PostgresStoreOptions {
  /** Your `pg` pool, which you end. The store uses two of its connections at most. */
  pool: PostgresPool
  /** The table's name, with its schema if you like. It is created if it is missing. Default `'spillway_usage'`. */
  table?: string | undefined
  /** How long a call waits for PostgreSQL before the limiter's `onStoreError` decides it. Default `'1s'`. */
  timeout?: Duration | undefined
  /** The memory store that `onStoreError: 'local'` counts in. Default: one with default options. */
  fallback?: Store | undefined
  /** For tests: the time to use instead of the database's own. Rows then live at least a real minute. */
  clock?: (() => number) | undefined
}

/**
 * Keeps usage in PostgreSQL, so that several instances share one limit and it survives a restart.
 *
 * @example rateLimit({ name: 'api', limit: 100, store: postgresStore({ pool: new Pool() }) })
 */
export function postgresStore(options: PostgresStoreOptions): Store {
  checkOptionNames(options, ['pool', 'table', 'timeout', 'fallback', 'clock'])
  const { table: tableName = 'spillway_usage' } = options
  const table = tableNamed(tableName)
  const state = new SharedState(options, 1000)
  const database = new Database(checkedPool(options.pool), table, state.timeout)
  return rowStore(postgresRows(database), state, (dispatcher) => {
    const { PostgresLists }: typeof import('./admin/lists.js') = require('./admin/lists.js')
    return new PostgresLists({ database, dispatcher, clock: state.clock })
  })
}
