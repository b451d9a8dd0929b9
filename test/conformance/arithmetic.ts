import { describe, expect, test } from 'vitest'
import { algorithms, buckets, countAdmitted, epoch, hour, outcome, type Start } from './fixture.ts'

export function describeArithmetic(start: Start) {
  describe.each(algorithms)('arithmetic of %s', (algorithm) => {
    test('a limit of 1 admits the first call with none remaining, and denies the second', async () => {
      const { limiter } = await start({ algorithm, limit: 1 })
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, limit: 1, remaining: 0, retryAfterMs: 0 })
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, remaining: 0, delayMs: 0 })
    })

    test('with 2 left, a call for 5 is denied and a call for 2 is then admitted', async () => {
      const { limiter } = await start({ algorithm, limit: 5, window: '1s' })
      await limiter.consume('key', { cost: 3 })
      expect(await limiter.consume('key', { cost: 5 })).toMatchObject({ allowed: false, remaining: 2 })
      expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ allowed: true, remaining: 0 })
    })

    test('a cost above the capacity never passes and changes nothing', async () => {
      const { limiter } = await start({ algorithm, limit: 3, window: '1s' })
      const denial = await limiter.consume('key', { cost: 4 })
      expect(denial).toMatchObject({ allowed: false, retryAfterMs: Infinity, remaining: 3, resetMs: 0 })
      expect(await countAdmitted(limiter, 5)).toBe(3)
    })

    test('1 in 30 days still denies after 50 ms', async () => {
      const { limiter, clock } = await start({ algorithm, limit: 1, window: '30d' })
      await limiter.consume('key')
      clock.now += 50
      const denial = await limiter.consume('key')
      expect(denial.allowed).toBe(false)
      expect(denial.retryAfterMs).toBeGreaterThan(2 ** 31)
    })

    test('the clock alone makes a key as good as new, at resetMs', async () => {
      const { limiter, clock } = await start({ algorithm, limit: 3, window: '1h' })
      const first = await limiter.consume('key', { cost: 3 })
      clock.now += first.resetMs - 1
      expect((await limiter.consume('key', { cost: 3 })).allowed).toBe(false)
      clock.now += 1
      expect(outcome(await limiter.consume('key', { cost: 3 }))).toEqual(outcome(first))
    })

    test('each of several calls in one millisecond counts', async () => {
      const { limiter } = await start({ algorithm, limit: 5, window: '1s' })
      const decisions = await Promise.all(Array.from({ length: 50 }, () => limiter.consume('key')))
      expect(decisions.filter((decision) => decision.allowed)).toHaveLength(5)
    })

    test('a long rest saves up no more than the capacity', async () => {
      const { limiter, clock } = await start({ algorithm, limit: 5, window: '1s' })
      await limiter.consume('key')
      clock.now += hour
      expect(await countAdmitted(limiter, 10)).toBe(5)
    })

    test('ten gigabytes a minute is counted to the byte', async () => {
      const { limiter } = await start({ algorithm, limit: 1e10, window: '1m' })
      expect((await limiter.consume('key', { cost: 1e10 - 1 })).allowed).toBe(true)
      expect((await limiter.consume('key', { cost: 2 })).allowed).toBe(false)
    })
  })

  describe('waits', () => {
    test.each(['fixed-window', 'sliding-window', ...buckets])('%s counts down to 1 a minute', async (algorithm) => {
      const { limiter, clock } = await start({ algorithm, limit: 1, window: '1m' })
      await limiter.consume('key')
      clock.now = epoch + 45_500
      expect((await limiter.consume('key')).retryAfterMs).toBe(14_500)
      clock.now = epoch + 59_600
      expect((await limiter.consume('key')).retryAfterMs).toBe(400)
      clock.now += 400
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test.each(buckets)('an emptied %s of 10 at 1 a second admits 3 after resting 3 s', async (algorithm) => {
      const { limiter, clock } = await start({ algorithm, limit: 1, window: '1s', burst: 10 })
      expect(await countAdmitted(limiter, 11)).toBe(10)
      clock.now += 3000
      expect(await countAdmitted(limiter, 10)).toBe(3)
    })

    test.each(buckets)('a %s polled every millisecond loses no fraction', async (algorithm) => {
      const { limiter, clock } = await start({ algorithm, limit: 3, window: 70, burst: 2 })
      let admitted = 0
      for (; clock.now <= epoch + 700; clock.now++) admitted += await countAdmitted(limiter, 1)
      expect(admitted).toBe(2 + 30)
    })

    test('a sliding log keeps its order as it grows and as old entries leave', async () => {
      const { limiter, clock } = await start({ algorithm: 'sliding-window', limit: 300, window: '1s' })
      for (; clock.now < epoch + 600; clock.now += 2) await limiter.consume('key')
      expect((await limiter.consume('key', { cost: 101 })).retryAfterMs).toBe(600)
      clock.now = epoch + 1200
      expect(await countAdmitted(limiter, 110)).toBe(101)
    })
  })
}
