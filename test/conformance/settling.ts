import { describe, expect, test } from 'vitest'
import { algorithms, buckets, hour, outcome, remainingOf, type Start } from './fixture.ts'

const refunding = algorithms.filter((algorithm) => algorithm !== 'leaky-bucket')
const windows = algorithms.filter((algorithm) => !buckets.includes(algorithm))

export function describeSettling(start: Start) {
  /** A key with an allowance of 10 in 10 s, which has just been charged `cost`. */
  async function charged(algorithm, cost, options = {}) {
    const started = await start({ algorithm, limit: 10, window: '10s', ...options })
    return { ...started, decision: await started.limiter.consume('key', { cost }) }
  }

  describe.each(algorithms)('settling under %s', (algorithm) => {
    test.each([0, 2, 7])('a charge of %i for 7 leaves what a charge of 7 would', async (cost) => {
      const { limiter, decision } = await charged(algorithm, cost)
      await decision.settle(7)
      await limiter.consume('other', { cost: 7 })
      expect(outcome(await limiter.peek('key'))).toEqual(outcome(await limiter.peek('other')))
    })

    test('happens once, even when it is asked twice at once, off the decision', async () => {
      const { limiter, decision } = await charged(algorithm, 2)
      const { settle } = decision
      await Promise.all([settle(5), settle(9)])
      await settle(0)
      expect(await remainingOf(limiter)).toBe(5)
    })

    test('does nothing on a denial', async () => {
      const { limiter } = await charged(algorithm, 6)
      for (const cost of [0, 9]) await (await limiter.consume('key', { cost: 5 })).settle(cost)
      expect(await remainingOf(limiter)).toBe(4)
    })

    test('refuses a bad cost, and can still be done after', async () => {
      const { limiter, decision } = await charged(algorithm, 2)
      for (const cost of [-1, 1.5, NaN, '3', undefined]) {
        await expect(decision.settle(cost)).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_ARGUMENT' })
      }
      await decision.settle(3)
      expect(await remainingOf(limiter)).toBe(7)
    })

    test('past the limit shows 0 remaining, and a wait that is exact', async () => {
      const { limiter, clock, decision } = await charged(algorithm, 2)
      await decision.settle(25)
      const denial = await limiter.consume('key')
      expect(denial).toMatchObject({ allowed: false, remaining: 0 })
      clock.now += denial.retryAfterMs - 1
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 1 })
      clock.now += 1
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test('late, for more, books the difference now', async () => {
      const { limiter, clock, decision } = await charged(algorithm, 2)
      clock.now += hour
      await decision.settle(6)
      expect(await remainingOf(limiter)).toBe(6)
    })

    test.each([
      ['late', ({ clock }) => (clock.now += 20_000)],
      ['after a reset', ({ limiter }) => limiter.reset('key')],
    ])('%s, for less, frees nothing that was charged since', async (_, forget) => {
      const started = await charged(algorithm, 6)
      await forget(started)
      await started.limiter.consume('key', { cost: 7 })
      await started.decision.settle(0)
      expect(await remainingOf(started.limiter)).toBe(3)
    })

    test('for more carries over to another plan', async () => {
      const { limiter, decision } = await charged(algorithm, 2, {
        plans: { pro: { algorithm, limit: 20, window: '10s' } },
      })
      await limiter.consume('key', { plan: 'pro' })
      await decision.settle(6)
      expect(await remainingOf(limiter, { plan: 'pro' })).toBe(13)
    })
  })

  describe.each(refunding)('settling for less under %s', (algorithm) => {
    test.each([0, 2])('for %i gives back the difference, to a call that was just denied', async (cost) => {
      const { limiter, decision } = await charged(algorithm, 6)
      await limiter.consume('key', { cost: 4 })
      expect((await limiter.consume('key')).allowed).toBe(false)
      await decision.settle(cost)
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 5 - cost })
    })

    test('for 0 leaves a key as good as new', async () => {
      const { limiter, decision } = await charged(algorithm, 6)
      await decision.settle(0)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 10, resetMs: 0 })
    })

    test('works after a move to a larger plan', async () => {
      const { limiter, decision } = await charged(algorithm, 6, {
        plans: { pro: { algorithm, limit: 20, window: '10s' } },
      })
      await limiter.consume('key', { plan: 'pro', cost: 3 })
      await decision.settle(1)
      expect(await remainingOf(limiter, { plan: 'pro' })).toBe(16)
    })

    test('frees nothing else after a move to a smaller plan', async () => {
      const { limiter, decision } = await charged(algorithm, 6, {
        plans: { free: { algorithm, limit: 4, window: '10s' } },
      })
      await limiter.consume('key', { cost: 3 })
      await limiter.consume('key', { plan: 'free' })
      await decision.settle(0)
      expect(await remainingOf(limiter, { plan: 'free' })).toBeLessThanOrEqual(1)
    })

    test('works after the clock steps back', async () => {
      const { limiter, clock, decision } = await charged(algorithm, 6)
      clock.now -= hour
      await decision.settle(1)
      expect(await remainingOf(limiter)).toBe(9)
    })
  })

  describe('settling', () => {
    test.each(buckets)('past the limit is a debt that a %s carries', async (algorithm) => {
      const { limiter, decision } = await charged(algorithm, 2)
      await decision.settle(35)
      expect(await limiter.peek('key')).toMatchObject({ retryAfterMs: 26_000, resetMs: 35_000 })
    })

    test.each(windows)('past the limit is forgotten as a %s ages', async (algorithm) => {
      const { limiter, clock, decision } = await charged(algorithm, 2)
      await decision.settle(1000)
      clock.now += algorithm === 'sliding-window-counter' ? 20_000 : 10_000
      expect(await remainingOf(limiter)).toBe(10)
    })

    test('for less gives nothing back to a leaky bucket', async () => {
      const { limiter, decision } = await charged('leaky-bucket', 6)
      await decision.settle(0)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 4, delayMs: 6000 })
    })

    test('for less gives a token bucket only what has not drained', async () => {
      const { limiter, clock, decision } = await charged('token-bucket', 6)
      clock.now += 4000
      await limiter.consume('key', { cost: 5 })
      await decision.settle(0)
      expect(await remainingOf(limiter)).toBe(5)
    })

    test("two calls for less gives a token bucket nothing of a third's", async () => {
      const { limiter, clock, decision: first } = await charged('token-bucket', 5)
      const second = await limiter.consume('key', { cost: 5 })
      await first.settle(0)
      clock.now += 4999
      await limiter.consume('key', { cost: 9 })
      await second.settle(0)
      expect(await remainingOf(limiter)).toBe(1)
    })

    test.each([
      [9999, 7],
      [10_000, 7],
    ])('for less after %i ms leaves a sliding window its later charges', async (elapsed, remaining) => {
      const { limiter, clock, decision } = await charged('sliding-window', 6)
      clock.now += 5000
      await limiter.consume('key', { cost: 3 })
      clock.now += elapsed - 5000
      await decision.settle(0)
      expect(await limiter.peek('key')).toMatchObject({ remaining, resetMs: 15_000 - elapsed })
    })

    test("for less comes off a sliding window counter's previous window, once that holds the charge", async () => {
      const { limiter, clock, decision } = await charged('sliding-window-counter', 8)
      clock.now += 15_000
      await limiter.consume('key', { cost: 3 })
      await decision.settle(2)
      expect(await remainingOf(limiter)).toBe(6)
    })

    test.each([
      [1, [9, 9, 9, 9, 6, 6]],
      [7, [3, 3, 3, 3, 3, 6]],
    ])('a charge of 4 for %i corrects each policy of a list but concurrency', async (cost, remaining) => {
      const policies = algorithms.map((algorithm) => ({ algorithm, limit: 10, window: '10s' }))
      const { limiter } = await start({ policies: [...policies, { algorithm: 'concurrency', limit: 10 }] })
      const decision = await limiter.consume('key', { cost: 4 })
      await decision.settle(cost)
      expect((await limiter.peek('key')).policies.map((policy) => policy.remaining)).toEqual(remaining)
      await decision.release()
    })
  })
}
