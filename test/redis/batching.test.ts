import { createLimiter } from '@spillway/core'
import { expect, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('batching', () => {
  const redis = useRedis()
  const policy = { algorithm: 'fixed-window', limit: 1000, window: '1h' }

  test.each([
    [1, 1],
    [32, 1],
    [33, 2],
    [320, 10],
  ])('%i calls made together take %i script calls, and are decided in order', async (calls, expected) => {
    const limiter = redis.instances().instance(policy)
    await limiter.peek('loads the script')
    const scriptCalls = await redis.scriptCalls(async () => {
      const decisions = await together(calls, () => limiter.consume('key'))
      expect(decisions.map(({ remaining }) => remaining)).toEqual(decisions.map((_, index) => 999 - index))
    })
    expect(scriptCalls).toBe(expected)
  })

  test('calls that keep coming together go as two batches, so that Node and Redis work at once', async () => {
    const limiter = redis.instances().instance(policy)
    await together(16, () => limiter.consume('key'))
    expect(await redis.scriptCalls(() => together(16, () => limiter.consume('key')))).toBe(2)
  })

  test('different limiters and operations on one store share a script call', async () => {
    const store = redis.store()
    const one = createLimiter({ name: 'one', store, ...policy })
    const list = createLimiter({ name: 'list', store, policies: [policy, { limit: 7, window: '1d' }] })
    const scriptCalls = await redis.scriptCalls(async () => {
      const calls = [one.consume('a', { cost: 3 }), list.consume('a'), one.peek('a'), list.consume('b', { cost: 5 })]
      expect((await Promise.all(calls)).map(({ remaining }) => remaining)).toEqual([997, 6, 997, 2])
    })
    expect(scriptCalls).toBe(1)
  })

  test.each([
    ['another type', 'HSET', ['field', 'value']],
    ['other text', 'SET', ['not a record']],
  ])('a call whose key holds %s fails alone, with one warning', async (_, command, words) => {
    const warnings = captureWarnings()
    const { name, instance } = redis.instances()
    const limiter = instance({ ...policy, onStoreError: 'deny' })
    await redis.server.command(command, `spillway:v1:{${name}:bad}:fw3600000`, ...words)
    expect(await Promise.all(['good', 'bad', 'good', 'bad'].map((key) => limiter.consume(key)))).toMatchObject([
      { allowed: true, degraded: false, remaining: 999 },
      { allowed: false, degraded: true },
      { allowed: true, degraded: false, remaining: 998 },
      { allowed: false, degraded: true },
    ])
    expect(await limiter.consume('good')).toMatchObject({ degraded: false, remaining: 997 })
    expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_CALL_FAILED'])
  })
})

describeRedis('a full batch of very long plans', () => {
  const redis = useRedis()

  test.each([249, 600])('is decided in Redis, with %i policies', async (count) => {
    const policies = Array.from({ length: count }, (_, index) => ({ limit: 5, window: `${index + 1}h` }))
    const limiter = redis.instances().instance({ policies })
    for (const remaining of [4, 3]) {
      const decisions = await together(32, (index) => limiter.consume(`key-${index}`))
      expect(decisions).toMatchObject(decisions.map(() => ({ degraded: false, remaining })))
    }
  })

  test('is decided in Redis, with more keys than a function can take as arguments', async () => {
    const policy = { algorithm: 'fixed-window', limit: 5 }
    const policies = Array.from({ length: 2500 }, (_, index) => ({ ...policy, window: `${index + 1}h` }))
    const limiter = redis.instances().instance({ policies })
    const decisions = await together(32, (index) => limiter.consume(`key-${index}`))
    expect(decisions.map(({ degraded, remaining }) => degraded || remaining)).toEqual(Array(32).fill(4))
  })
})
