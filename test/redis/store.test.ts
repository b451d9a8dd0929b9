import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, test } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { expectThrown } from '../core/thrown.ts'
import { nodeRedis6 } from './clients.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('the Redis store', () => {
  const redis = useRedis()
  const policy = { algorithm: 'fixed-window', limit: 5, window: '1h' }

  test.each(algorithms)('a second instance starts and leaves a %s untouched', async (algorithm) => {
    const options = { algorithm, limit: 5, window: '365d', ...(algorithm === 'leaky-bucket' && { maxWait: '365d' }) }
    const { name, instance } = redis.instances()
    await instance(options).consume('key', { cost: 3 })
    const { client, close } = await nodeRedis6.single(redis.server.port)
    onTestFinished(close)
    const second = createLimiter({ name, store: redis.store({ client }), ...options })
    expect(await second.consume('key')).toMatchObject({ allowed: true, remaining: 1, degraded: false })
  })

  test('keys of any text keep their own usage, in short Redis keys with one hash tag', async () => {
    const long = 'x'.repeat(100_000)
    const keys = ['', ' ', 'a', 'A', 'a ', 'a\0', '{', '}', '{}', '{a}', 'a}:fw3600000', '*', '"', '\\', '\r\n', '#']
    keys.push('é', 'e\u0301', '😀', '\ud800', '\ud801', '\ufffd', '__proto__', `${long}1`, `${long}2`, 'x'.repeat(128))
    const { name, instance } = redis.instances()
    const limiter = instance(policy)
    for (const remaining of [4, 3]) {
      const decisions = await Promise.all(keys.map((key) => limiter.consume(key)))
      expect(decisions).toMatchObject(keys.map(() => ({ remaining, degraded: false })))
    }
    const stored = await redis.keysOf(name)
    expect(stored).toHaveLength(keys.length)
    for (const key of stored) expect(key).toMatch(/^spillway:v1:\{[^{}]{1,200}\}:fw3600000$/)
  })

  test('a name and a key cannot pass for another pair, and prefixes keep stores apart', async () => {
    for (const [prefix, name, key] of [
      ['p', 'a', 'b:c'],
      ['p', 'a:b', 'c'],
      ['p', 'a%3Ab', 'c'],
      ['q', 'a', 'b:c'],
    ]) {
      const limiter = createLimiter({ name, store: redis.store({ prefix }), ...policy })
      expect(await limiter.consume(key)).toMatchObject({ remaining: 4, degraded: false })
    }
  })

  test('consumeSync throws, and charges nothing', async () => {
    const limiter = redis.instances().instance(policy)
    expect(() => limiter.consumeSync('key')).toThrow(/consumeSync/)
    expect((await limiter.peek('key')).remaining).toBe(5)
  })

  test('needs a limiter with a name', () => {
    expect(() => createLimiter({ store: redis.store() })).toThrow(/"name"/)
  })

  test.each([
    ['client', undefined],
    ['client', null],
    ['client', {}],
    ['prefix', ''],
    ['prefix', 'a{b}'],
    ['prefix', 7],
    ['timeout', 0],
    ['timeout', -1],
    ['timeout', '250'],
    ['clock', 5],
  ])('refuses a %s of %j', (option, value) => {
    expectThrown(() => redis.store({ [option]: value }), 'SPILLWAY_INVALID_OPTION', [option])
  })

  test('refuses an unknown option', () => {
    expectThrown(() => redis.store({ keyPrefix: 'a' }), 'SPILLWAY_UNKNOWN_OPTION', ['keyPrefix'])
  })

  test('refuses a URL for a client, without repeating its password', () => {
    const make = () => redisStore({ client: 'redis://user:hunter2@127.0.0.1' })
    expectThrown(make, 'SPILLWAY_INVALID_OPTION', ['client'])
    expect(make).not.toThrow(/hunter2/)
  })

  test('takes undefined for the default', async () => {
    const { name, instance } = redis.instances({ prefix: undefined, clock: undefined })
    await instance(policy).consume('key')
    expect(await redis.keysOf(name)).toEqual([`spillway:v1:{${name}:key}:fw3600000`])
  })
})
