import { testPrefetch } from '../stores/prefetch.ts'
import { testPrefetchRace } from '../stores/prefetch-race.ts'
import { outOfMemory } from './failures/outages.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

describeRedis('prefetch on Redis', () => {
  const redis = useRedis()
  testPrefetch({
    store: redis.store,
    commandsDuring: (work) => redis.scriptCalls(() => work(redis.store())),
    outage: { begin: () => outOfMemory.begin(redis.server), end: () => outOfMemory.end(redis.server) },
  })
  testPrefetchRace((index) => ({
    library: ['ioredis', 'node-redis'][index % 2],
    host,
    ports: [redis.server.port],
    timeout,
  }))
})
