import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { sqliteStore } from '@spillway/sqlite'
import { afterAll } from 'vitest'
import { open } from './programs/open.mjs'

/** Long enough that a busy machine is never taken for an outage. */
export const timeout = '15s'

/** A folder with a database file in it. `stop` closes all that was opened, and removes the folder. */
export function startSqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-sqlite-'))
  const opened = []
  const sqlite = {
    newFile: () => join(folder, `${randomUUID()}.db`),
    file: join(folder, 'limits.db'),
    open(file = sqlite.file) {
      opened.push(open(file))
      return opened.at(-1)
    },
    /** The stores that get no `database` share one connection. */
    store: (options = {}) => sqliteStore({ database: opened[0], timeout, ...options }),
    sql: (text, ...values) => opened[0].prepare(text).all(...values),
    exec: (text) => opened[0].exec(text),
    stop() {
      for (const database of opened) if (database.isOpen ?? database.open) database.close()
      rmSync(folder, { recursive: true })
    },
  }
  sqlite.open().exec('PRAGMA busy_timeout = 5000')
  return sqlite
}

/** The same for a whole test file. */
export function useSqlite() {
  const sqlite = startSqlite()
  afterAll(sqlite.stop)
  return sqlite
}
