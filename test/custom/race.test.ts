import { createLimiter, customStore } from '@spillway/core'
import { Redis } from 'ioredis'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { contend } from '../stores/contend.ts'
import { raceParts } from '../stores/parts-race.ts'
import { testPrefetchRace } from '../stores/prefetch-race.ts'
import { testRace } from '../stores/race.ts'
import { redisBackend } from './backends.mjs'

describeRedis('four processes on a custom store', () => {
  let server: Awaited<ReturnType<typeof startRedis>>
  let client: Redis
  beforeAll(async () => {
    server = await startRedis()
    client = new Redis(server.port, host)
  })
  afterAll(() => {
    client?.disconnect()
    return server?.stop()
  })
  const connection = () => ({ library: 'custom', host, ports: [server.port], timeout: '15s' })
  const store = () => customStore({ ...redisBackend(client), timeout: '15s' })

  testRace({
    connection,
    store,
    hasClock: false,
    async expectNoSlots(name) {
      const limiter = createLimiter({ name, store: store(), algorithm: 'concurrency', limit: 3 })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 3, degraded: false })
    },
  })
  testPrefetchRace(connection)

  test('use exactly what they admit of several limits', async () => {
    expect(await raceParts(connection(), store())).toBeLessThanOrEqual(150)
  }, 60_000)

  test('starve no process on a hot key', async () => {
    await contend(connection(), store(), [1, 64, 64, 64], { keys: 1, parts: 1, rounds: 30, timeout: '5s' })
  }, 60_000)
})
