import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { describeParts } from '../parts/behaviour.ts'
import { expectPartsToMatchList } from '../parts/timelines.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('parts on Redis', () => {
  const redis = useRedis()

  describe.each([
    ['one store', (clock) => [redis.store({ clock })]],
    ['a sharded store', (clock) => [redis.store({ clock, sharded: true })]],
    ['Redis and memory', (clock) => [redis.store({ clock }), memoryStore({ clock })]],
  ])('%s', (_, storesOn) => {
    test('decide as a list of the same policies', () => expectPartsToMatchList(storesOn), 60_000)
    describeParts(storesOn)
  })

  test('a decision takes one script call, and a flood of denials hardly any', async () => {
    const store = redis.store()
    const part = (name, limit) => ({ limiter: createLimiter({ name, store, limit, window: '365d' }), key: 'key' })
    const parts = { user: part('user', 20), org: part('org', 100), everyone: part('everyone', 1000) }
    const call = (times, allowed) => async () => {
      for (let made = 0; made < times; made++) expect((await consumeAll(parts)).allowed).toBe(allowed)
    }
    await call(1, true)()
    expect(await redis.scriptCalls(call(19, true))).toBe(19)
    expect(await redis.scriptCalls(call(500, false))).toBeLessThan(25)
  })
})
