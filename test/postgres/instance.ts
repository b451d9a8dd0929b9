import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'
import { onTestFinished } from 'vitest'
import { policy, timeout } from '../redis/failures/instance.ts'

/** The connections that are taken from the pool or asked of it. */
export const demandOn = (pool) => pool.totalCount - pool.idleCount + pool.waitingCount

/**
 * One instance of an application, with a short `timeout`. Its pool has no listener for 'error', as many have not, and
 * ends with the test.
 */
export function instance(poolOptions, { name = randomUUID(), onStoreError = 'local', ...storeOptions } = {}) {
  const pool = new pg.Pool(poolOptions)
  // Not awaited: it waits for connections that a failed test may have left hanging.
  onTestFinished(() => void (pool.ending || pool.end()))
  const store = postgresStore({ pool, timeout, ...storeOptions })
  return { pool, store, name, limiter: createLimiter({ ...policy, name, store, onStoreError }) }
}
