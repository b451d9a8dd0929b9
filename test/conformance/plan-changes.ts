import { describe, expect, test } from 'vitest'
import { algorithms, buckets, countAdmitted, type Start } from './fixture.ts'

export function describePlanChanges(start: Start) {
  describe.each(algorithms)('changing the limit of %s', (algorithm) => {
    const small = { algorithm, limit: 5, window: '1s' }
    const large = { algorithm, limit: 10, window: '1s' }

    test('a larger plan keeps what was used', async () => {
      const { limiter } = await start({ ...small, plans: { large } })
      await limiter.consume('key', { cost: 3 })
      expect(await limiter.consume('key', { plan: 'large' })).toMatchObject({ allowed: true, limit: 10, remaining: 6 })
    })

    test('a deploy with a smaller limit keeps what was used', async () => {
      const { limiter, another } = await start(large)
      await limiter.consume('key', { cost: 3 })
      expect(await another(small).consume('key')).toMatchObject({ allowed: true, limit: 5, remaining: 1 })
    })

    test('usage past a smaller limit denies with 0 remaining, until retryAfterMs', async () => {
      const { limiter, clock } = await start(large)
      await limiter.consume('key', { cost: 8 })
      const denial = await limiter.consume('key', { plan: small })
      expect(denial).toMatchObject({ allowed: false, remaining: 0 })
      clock.now += denial.retryAfterMs - 1
      expect((await limiter.consume('key', { plan: small })).allowed).toBe(false)
      clock.now += 1
      expect((await limiter.consume('key', { plan: small })).allowed).toBe(true)
    })

    test('a spell at a limit of 0 denies for good and does not spoil the key', async () => {
      const { limiter, clock } = await start(large)
      await limiter.consume('key', { cost: 8 })
      const denial = await limiter.consume('key', { plan: { ...small, limit: 0 } })
      expect(denial).toMatchObject({ allowed: false, remaining: 0, retryAfterMs: Infinity })
      clock.now += 2000
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 9 })
    })

    test('switching back and forth gains nothing', async () => {
      const { limiter } = await start({ plans: { small, large } })
      await limiter.consume('key', { cost: 10, plan: 'large' })
      for (const plan of ['small', 'large', 'small', 'large']) {
        expect((await limiter.consume('key', { plan })).allowed, plan).toBe(false)
      }
    })
  })

  describe.each(buckets)('changing the rate of a %s', (algorithm) => {
    const bucket = (limit, burst) => ({ algorithm, limit, window: '1s', burst })
    const patience = algorithm === 'leaky-bucket' ? '1m' : 0

    test('what did not fit in a smaller bucket goes on draining, and counts again in the larger', async () => {
      const { limiter, clock } = await start(bucket(10, 100))
      await limiter.consume('key', { cost: 100 })
      expect(await limiter.consume('key', { plan: bucket(1, 2) })).toMatchObject({ allowed: false, resetMs: 2000 })
      clock.now += 3000
      expect(await limiter.consume('key', { plan: bucket(1, 2) })).toMatchObject({ allowed: true, remaining: 1 })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 100 - (100 - 30) - 1 })
    })

    test('alternating between two bursts admits no more than the larger', async () => {
      const { limiter, clock } = await start({ algorithm, limit: 100, burst: 100, maxWait: patience })
      const small = { algorithm, limit: 100, burst: 10, maxWait: patience }
      let admitted = 0
      for (let seconds = 0; seconds <= 600; seconds += 6) {
        while ((await limiter.consume('key')).allowed) admitted++
        admitted += await countAdmitted(limiter, 1, { plan: small })
        clock.now += 6000
      }
      expect(admitted).toBe(1100)
    })

    test('a debt follows the key to a smaller bucket, and back', async () => {
      const { limiter } = await start(bucket(10, 10))
      await (await limiter.consume('key')).settle(30)
      expect(await limiter.consume('key', { plan: bucket(10, 2) })).toMatchObject({ retryAfterMs: 2100 })
      expect(await limiter.consume('key')).toMatchObject({ retryAfterMs: 2100 })
      expect(await limiter.consume('key', { plan: bucket(0, 0) })).toMatchObject({ allowed: false, resetMs: 0 })
    })

    test('what had drained stays gone under a slower rate', async () => {
      const { limiter, clock } = await start(bucket(10, 10))
      await limiter.consume('key', { cost: 10 })
      clock.now += 500
      expect(await limiter.consume('key', { plan: bucket(1, 10) })).toMatchObject({ remaining: 4, resetMs: 6000 })
    })

    test('a faster rate applies from the first call under it', async () => {
      const { limiter, clock } = await start(bucket(1, 10))
      const plan = bucket(100, 10)
      await limiter.consume('key', { cost: 10 })
      clock.now += 500
      expect(await limiter.consume('key', { plan })).toMatchObject({ allowed: false, retryAfterMs: 5 })
      clock.now += 5
      expect((await limiter.consume('key', { plan })).allowed).toBe(true)
    })

    test('a smaller bucket starts at most full', async () => {
      const { limiter, clock } = await start(bucket(100, 1000))
      const plan = bucket(1, 2)
      await limiter.consume('key', { cost: 1000 })
      expect(await limiter.consume('key', { plan })).toMatchObject({ retryAfterMs: 1000, resetMs: 2000 })
      clock.now += 1000
      expect((await limiter.consume('key', { plan })).allowed).toBe(true)
    })
  })
}
