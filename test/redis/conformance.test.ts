import { describe, expect, test } from 'vitest'
import { algorithms, epoch } from '../conformance/fixture.ts'
import { describeStore } from '../conformance/suite.ts'
import { clients } from './clients.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('conformance', () => {
  const redis = useRedis()
  describeStore('the Redis store', (clock) => redis.store({ clock }))
})

describeRedis('clients', () => {
  describe.each(clients)('$name', (library) => {
    const redis = useRedis(library)

    test.each(algorithms)('consumes, peeks and resets a %s', async (algorithm) => {
      const { instance } = redis.instances({ clock: () => epoch })
      const limiter = instance({ algorithm, limit: 3, window: '1s' })
      expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ allowed: true, remaining: 1, degraded: false })
      expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ allowed: false, degraded: false })
      expect(await limiter.consume('key', { cost: 4 })).toMatchObject({ retryAfterMs: Infinity, degraded: false })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 1, degraded: false })
      await limiter.reset('key')
      expect(await limiter.peek('key')).toMatchObject({ remaining: 3, degraded: false })
    })

    test('carries numbers up to 2^53 exactly', async () => {
      const limit = Number.MAX_SAFE_INTEGER
      const limiter = redis.instances().instance({ algorithm: 'fixed-window', limit })
      expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ remaining: limit - 2, degraded: false })
      expect(await limiter.consume('key', { cost: limit - 3 })).toMatchObject({ remaining: 1, degraded: false })
    })
  })
})
