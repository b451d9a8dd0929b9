import { statSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import type { SqliteDatabase } from '@spillway/sqlite'
import { Mistake } from '../mistake.js'
import { type Connect, installedClient, storePackage } from './store-kind.js'

type Driver = new (path: string) => SqliteDatabase

export const connect: Connect = async ({ path = '' }, { prefix, table, timeoutMs }) => {
  if (prefix !== undefined) throw new Mistake('--prefix is for Redis. For SQLite, give --table.')
  // A driver would make an empty one.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Mistake(
      `There is no file "${path}". Give the path of the service's database, as in sqlite:data/limits.db.`,
    )
  }
  const { sqliteStore } = storePackage<typeof import('@spillway/sqlite')>('@spillway/sqlite', () =>
    require('@spillway/sqlite'),
  )
  const Database: Driver = isBuiltin('node:sqlite')
    ? require('node:sqlite').DatabaseSync
    : installedClient(['better-sqlite3']).library
  return sqliteStore({ database: new Database(path), table, timeout: timeoutMs })
}
