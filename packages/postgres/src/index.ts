export type { Duration, Store } from '@spillway/core'
export type { PostgresClient, PostgresPool } from './pool.js'
export { type PostgresStoreOptions, postgresStore } from './postgres-store.js'
