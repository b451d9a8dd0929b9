import { expect } from 'vitest'
import { testRace } from '../stores/race.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

describeRedis('four processes', () => {
  const redis = useRedis()
  testRace({
    connection: (index) => ({
      library: ['ioredis', 'node-redis'][index % 2],
      host,
      ports: [redis.server.port],
      timeout,
    }),
    store: redis.store,
    expectNoSlots: async (name) => expect(await redis.keysOf(name)).toEqual([]),
  })
})
