import { describe, expect, test, vi } from 'vitest'
import { algorithms, countAdmitted, epoch, hour } from '../conformance/fixture.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

describeRedis('time in Redis', () => {
  const redis = useRedis()
  const livesOf = async (name) => Promise.all((await redis.keysOf(name)).map((key) => redis.client.pttl(key)))

  describe.each(algorithms)('%s', (algorithm) => {
    test('a key expires when its usage is as good as new', async () => {
      const { name, instance } = redis.instances()
      const limiter = instance({
        algorithm,
        limit: 2,
        window: '365d',
        ...(algorithm === 'leaky-bucket' && { maxWait: '365d' }),
      })
      await limiter.consume('key')
      const started = performance.now()
      const { resetMs } = await limiter.consume('key')
      const [life, ...others] = await livesOf(name)
      expect(others).toEqual([])
      expect(Math.abs(resetMs - life)).toBeLessThan(performance.now() - started + 2)
    })

    test('a key keeps an expiry through a denial, a smaller plan and a step back', async () => {
      let now = epoch
      const { name, instance } = redis.instances({ clock: () => now })
      const limiter = instance({
        algorithm,
        limit: 10,
        window: '1s',
        plans: { small: { algorithm, limit: 2, window: '1s' } },
      })
      for (const [step, options] of [
        [0, { cost: 9 }],
        [1, { cost: 9 }],
        [1, { plan: 'small' }],
        [-hour, { cost: 10 }],
      ]) {
        now += step
        await limiter.consume('key', options)
        // With a test's clock, keys live a real minute.
        expect(await livesOf(name)).toEqual([expect.toSatisfy((life) => life > 30_000 && life <= 60_000)])
      }
    })

    test('calls that charge nothing write nothing, and a reset leaves only a brief marker', async () => {
      const { name, instance } = redis.instances()
      const limiter = instance({ algorithm, limit: 2, window: '1h' })
      await Promise.all([limiter.peek('key'), limiter.consume('key', { cost: 0 }), limiter.consume('key', { cost: 3 })])
      expect(await redis.keysOf(name)).toEqual([])
      await limiter.consume('key')
      expect(await redis.keysOf(name)).toHaveLength(1)
      await limiter.reset('key')
      expect(await redis.keysOf(name)).toEqual([expect.stringContaining(':once:')])
      expect(await livesOf(name)).toEqual([expect.toSatisfy((life) => life > 0 && life <= 60_000)])
    })
  })

  test.each(['fixed-window', 'sliding-window', 'token-bucket'])(
    'a %s of 200 ms lasts 200 ms, not a second',
    async (algorithm) => {
      const { name, instance } = redis.instances()
      const limiter = instance({ algorithm, limit: 1, window: 200 })
      const [first, second] = await Promise.all([limiter.consume('key'), limiter.consume('key')])
      expect(first).toMatchObject({ allowed: true, resetMs: 200, degraded: false })
      expect(second).toMatchObject({ allowed: false, retryAfterMs: 200 })
      for (const life of await livesOf(name)) expect(life).toBeLessThanOrEqual(200)
      await vi.waitFor(async () => expect(await redis.keysOf(name)).toEqual([]), 5000)
      expect((await limiter.consume('key')).allowed).toBe(true)
    },
  )

  test.each([false, true])(
    'a full window hit in its last millisecond leaves the next empty (align: %s)',
    async (align) => {
      let now = epoch
      const limiter = redis
        .instances({ clock: () => now })
        .instance({ algorithm: 'fixed-window', limit: 3, window: '1s', align })
      await limiter.consume('key', { cost: 2 })
      now += 999
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 0, resetMs: 1 })
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 1 })
      now += 1
      expect(await countAdmitted(limiter, 5)).toBe(3)
    },
  )
})
