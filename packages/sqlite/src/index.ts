export type { Duration, Store } from '@spillway/core'
export type { SqliteDatabase, SqliteStatement } from './connection.js'
export { type SqliteStoreOptions, sqliteStore } from './sqlite-store.js'
