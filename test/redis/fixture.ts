import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll } from 'vitest'
import { clients } from './clients.ts'
import { startRedis } from './servers.ts'

/** Long enough that a busy machine is never taken for an outage. */
export const timeout = '15s'

/** One healthy server and one client for the enclosing `describe`. They exist once its tests run. */
export function useRedis(library = clients[0]) {
  let connection: Awaited<ReturnType<typeof library.single>>
  const redis = {
    server: undefined,
    client: undefined,
    store: (options = {}) => redisStore({ client: redis.client, timeout, ...options }),
    /** Limiters of one new name. Each has a store of its own, as another instance would. */
    instances(storeOptions = {}) {
      const name = randomUUID()
      return { name, instance: (options) => createLimiter({ name, store: redis.store(storeOptions), ...options }) }
    },
    keysOf: (name: string) => redis.server.command('KEYS', `*{${name}:*`),
    /** How many script calls the server got while `work` ran. One that found no script loaded counts once. */
    async scriptCalls(work) {
      await redis.server.command('CONFIG', 'RESETSTAT')
      await work()
      const stats = await redis.server.command('INFO', 'commandstats')
      return Number(/cmdstat_evalsha:calls=(\d+)/.exec(stats)?.[1] ?? 0)
    },
  }
  beforeAll(async () => {
    redis.server = await startRedis()
    connection = await library.single(redis.server.port)
    redis.client = connection.client
  })
  afterAll(async () => {
    await connection?.close()
    await redis.server?.stop()
  })
  return redis
}

export const together = (count: number, call) => Promise.all(Array.from({ length: count }, (_, index) => call(index)))
