import type { Duration, Store } from '@spillway/core'
import { checkOptionNames, invalidOption } from '@spillway/core/internal'
import { rowStore } from '@spillway/core/internal/rows'
import { SharedState } from '@spillway/core/internal/shared-store'
import { Connection, type SqliteDatabase } from './connection.js'
import { sqliteRows } from './rows.js'

export interface SqliteStoreOptions {
  /** Your `node:sqlite`, better-sqlite3 or `bun:sqlite` database. You close it, after `store.close()`. */
  database: SqliteDatabase
  /** The table's name. Default: `'spillway_usage'`. */
  table?: string | undefined
  /** How long a call waits for a file that is locked before `onStoreError` decides it. Default: `'1s'`. */
  timeout?: Duration | undefined
  /** The `memoryStore` for an outage. Default: a new one. */
  fallback?: Store | undefined
  /** For tests: the time to use instead of this machine's. Rows then live at least a real minute. */
  clock?: (() => number) | undefined
}

/**
 * Keeps usage in a SQLite file, so that all the workers on one machine share one limit and it survives a restart.
 *
 * @example rateLimit({ name: 'api', limit: 100, store: sqliteStore({ database: new DatabaseSync('limits.db') }) })
 */
export function sqliteStore(options: SqliteStoreOptions): Store {
  checkOptionNames(options, ['database', 'table', 'timeout', 'fallback', 'clock'])
  const table = tableNamed(options.table)
  const state = new SharedState(options, 1000)
  const connection = new Connection(options.database, state.timeout)
  return rowStore(sqliteRows(connection, table), state, (dispatcher) => {
    const { SqliteLists }: typeof import('./admin/lists.js') = require('./admin/lists.js')
    return new SqliteLists(connection, `${table}_admin`, dispatcher, state.clock)
  })
}

function tableNamed(option: unknown = 'spillway_usage'): string {
  const name = typeof option === 'string' ? option.trim() : ''
  if (/^(?!sqlite_)[a-z_][\w-]{0,39}$/i.test(name)) return name
  throw invalidOption('table', option, "give up to 40 letters, digits, '_' or '-', such as 'rate_limits'")
}
