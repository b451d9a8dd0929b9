import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'
import { afterAll, beforeAll } from 'vitest'
import { routes, startPostgres } from './servers.ts'

/** Long enough that a busy machine is never taken for an outage. */
export const timeout = '15s'

/** One healthy server and one pool for the enclosing `describe`. They exist once its tests run. */
export function usePostgres(route = routes[0], serverOptions = {}) {
  const pools = []
  const postgres = {
    server: undefined,
    /** What the pools connect to: the server, or the PgBouncer before it. */
    front: undefined,
    pool: undefined,
    /** Another pool, which is ended with the `describe`. */
    newPool(options = {}) {
      const pool = new pg.Pool({ ...postgres.front.connection, ...options })
      // As pg asks of every application: an idle connection that breaks is reported here.
      pool.on('error', () => {})
      pools.push(pool)
      return pool
    },
    store: (options = {}) => postgresStore({ pool: postgres.pool, timeout, ...options }),
    /** Limiters of one new name. Each has a store of its own, as another instance would. */
    instances(storeOptions = {}) {
      const name = randomUUID()
      return { name, instance: (options) => createLimiter({ name, store: postgres.store(storeOptions), ...options }) }
    },
  }
  beforeAll(async () => {
    postgres.server = await startPostgres(serverOptions)
    postgres.front = await route.open(postgres.server)
    postgres.pool = postgres.newPool()
  })
  afterAll(async () => {
    const ended = Promise.all(pools.filter((pool) => !pool.ending).map((pool) => pool.end()))
    await postgres.front?.stop()
    await postgres.server?.stop()
    await ended
  })
  return postgres
}
