import { platform } from '../../platform.js'
import { warnOnce } from '../../warnings.js'
import type { Store } from '../store.js'
import { bareMemoryStore, type MemoryStoreOptions } from './memory-store.js'

const perProcess = new WeakSet<Store>()

/** A memory store for counts that belong to one process, so that a limiter on it never warns. */
export function perProcessStore(options?: MemoryStoreOptions): Store {
  const store = bareMemoryStore(options)
  perProcess.add(store)
  return store
}

/** For a limiter that is put on a memory store. Warns once in a process that is one of several workers. */
export function warnIfNotShared(store: Store, limiterName: string): void {
  if (perProcess.has(store) || !platform.isWorker()) return
  warnOnce(
    platform,
    'SPILLWAY_NOT_SHARED',
    `Limiter "${limiterName}" keeps usage in the memory of one node:cluster or PM2 worker, so each worker admits the ` +
      `whole limit. Give it a "name" and a shared store: store: sqliteStore({ database: new DatabaseSync('limits.db') }), ` +
      'from @spillway/sqlite and node:sqlite (on Node 20, better-sqlite3). For several machines, use redisStore({ client }) from @spillway/redis.',
  )
}
