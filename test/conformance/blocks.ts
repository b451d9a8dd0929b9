import { describe, expect, test } from 'vitest'
import { algorithms, countAdmitted, hour, remainingOf, type Start } from './fixture.ts'

const policy = { algorithm: 'fixed-window', limit: 2, window: '1s' }

export function describeBlocks(start: Start) {
  describe.each(algorithms)('blockFor under %s', (algorithm) => {
    test('starts at a denial, and later denials do not extend it', async () => {
      const { limiter, clock } = await start({ ...policy, algorithm, blockFor: '1m' })
      expect(await countAdmitted(limiter, 2)).toBe(2)
      clock.now += 100
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 60_000, resetMs: 60_000 })
      clock.now += 1
      expect((await limiter.consume('key')).retryAfterMs).toBe(59_999)
      clock.now += 59_998
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, remaining: 0, retryAfterMs: 1 })
      clock.now += 1
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 1 })
    })
  })

  describe('blockFor', () => {
    test('is not started by a peek, by a settlement past the limit, or by another policy', async () => {
      const { limiter, clock } = await start({ policies: [policy, { limit: 9, window: '1s', blockFor: '1h' }] })
      await (await limiter.consume('key')).settle(3)
      expect((await limiter.consume('key')).retryAfterMs).toBe(1000)
      await limiter.peek('key', { plan: { ...policy, blockFor: '1h' } })
      clock.now += 1000
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test('is the longest of the policies that deny', async () => {
      const policies = ['1m', '1h', '1d'].map((blockFor, index) => ({
        limit: index < 2 ? 1 : 9,
        window: index + 1,
        blockFor,
      }))
      const { limiter } = await start({ policies })
      await limiter.consume('key')
      expect((await limiter.consume('key')).retryAfterMs).toBe(hour)
    })

    test("that is shorter than the policy's own wait does not hide it", async () => {
      const { limiter } = await start({ ...policy, window: '1h', blockFor: '1s' })
      await countAdmitted(limiter, 2)
      expect((await limiter.consume('key')).retryAfterMs).toBe(hour)
    })

    test('of a concurrency policy outlasts the release', async () => {
      const { limiter } = await start({ algorithm: 'concurrency', limit: 1, blockFor: '1m' })
      const holder = await limiter.consume('key')
      await limiter.consume('key')
      await holder.release()
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 60_000 })
    })
  })

  describe('a block', () => {
    async function blocked(options = {}) {
      const started = await start({ ...policy, ...options })
      await started.limiter.block('key', '1m')
      return started
    }
    const denial = { allowed: false, remaining: 0, retryAfterMs: 60_000, delayMs: 0 }

    test('covers every plan, a cost of 0 and peek', async () => {
      const { limiter } = await blocked({ plans: { pro: { limit: 100 }, unlimited: [] } })
      for (const plan of [undefined, 'pro', 'unlimited', { algorithm: 'concurrency' }]) {
        expect(await limiter.consume('key', { plan })).toMatchObject(denial)
        expect(await limiter.consume('key', { plan, cost: 0 })).toMatchObject(denial)
        expect(await limiter.peek('key', { plan })).toMatchObject(denial)
      }
    })

    test('belongs to one key of one limiter name', async () => {
      const { limiter, another, name } = await blocked()
      expect(await another({ limit: 7 }).consume('key')).toMatchObject(denial)
      expect((await another({ name: `${name}-2` }).consume('key')).allowed).toBe(true)
      expect((await limiter.consume('other')).allowed).toBe(true)
    })

    test('shows every policy as spent, and charges none', async () => {
      const { limiter, clock } = await start({ policies: ['1h', '1d'].map((window) => ({ ...policy, window })) })
      await limiter.consume('key')
      await limiter.block('key', '1m')
      const spent = { allowed: false, remaining: 0 }
      expect((await limiter.consume('key')).policies).toMatchObject([spent, spent])
      clock.now += 60_000
      expect(await remainingOf(limiter)).toBe(1)
    })

    test('can be lengthened, and never shortened', async () => {
      const { limiter } = await blocked()
      await limiter.block('key', '1s')
      expect(await limiter.consume('key')).toMatchObject(denial)
      await limiter.block('key', '90d')
      expect((await limiter.consume('key')).retryAfterMs).toBe(90 * 24 * hour)
    })

    test('is neither ended nor lengthened by a step back of the clock', async () => {
      const { limiter, clock } = await blocked()
      clock.now -= hour
      expect(await limiter.consume('key')).toMatchObject(denial)
      clock.now += 59_999
      expect((await limiter.consume('key')).retryAfterMs).toBe(1)
      clock.now += 1
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test('is lifted by a reset, and not by a refund', async () => {
      const { limiter } = await start({ ...policy, blockFor: '1m' })
      const decision = await limiter.consume('key', { cost: 2 })
      await limiter.consume('key')
      await decision.settle(0)
      expect(await limiter.consume('key')).toMatchObject(denial)
      await limiter.reset('key')
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 1 })
    })
  })
}
