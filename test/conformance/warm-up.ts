import { consumeAll } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { countAdmitted, type Start } from './fixture.ts'

export function describeWarmUp(start: Start) {
  test('warmUp gives a cold key a third of the burst, again after a reset', async () => {
    const { limiter } = await start({ limit: 30, window: '1s', warmUp: '10s' })
    expect(await countAdmitted(limiter, 30)).toBe(10)
    await limiter.reset('key')
    await (await limiter.consume('key', { cost: 25 })).settle(0)
    expect(await countAdmitted(limiter, 30)).toBe(10)
  })

  test('warmUp holds for a part, which is not charged when another part denies', async () => {
    const { limiter, another } = await start({ limit: 30, window: '1s', warmUp: '10s' })
    const plain = another({ limit: 8, window: '1m' })
    const call = (key, cost) =>
      consumeAll({ cold: { limiter, key: 'key', cost }, plain: { limiter: plain, key, cost } })
    expect((await call('a', 6)).parts.cold.remaining).toBe(4)
    expect((await call('a', 3)).parts).toMatchObject({ cold: { allowed: true }, plain: { allowed: false } })
    expect((await call('b', 5)).parts).toMatchObject({ cold: { allowed: false }, plain: { allowed: true } })
    expect(await call('b', 4)).toMatchObject({
      allowed: true,
      parts: { cold: { remaining: 0 }, plain: { remaining: 4 } },
    })
  })

  describe.each(['token-bucket', 'leaky-bucket'])('warmUp on a %s', (algorithm) => {
    const policy = { algorithm, limit: 100, window: '1s', burst: 3000, maxWait: '1h', warmUp: '2s' }

    /** When the last call goes on, and when the bucket is empty again. */
    async function timesOf(costs, terms) {
      const { limiter } = await start({ ...policy, ...terms })
      const decisions = await Promise.all(costs.map((cost) => limiter.consume('key', { cost })))
      expect(decisions.every(({ allowed }) => allowed)).toBe(true)
      const { delayMs, resetMs } = await limiter.consume('key')
      return { lastMs: decisions.at(-1).delayMs, delayMs, resetMs }
    }

    test.each([
      [[1000], {}],
      [[400, 600], {}],
      [[1, 999], { warmUp: '1m' }],
      [[150], {}],
    ])('costs of %j take as long as that many calls of cost 1, with %j', async (costs, more) => {
      const total = costs.reduce((sum, cost) => sum + cost)
      const terms = { ...more, ...(algorithm === 'token-bucket' && { burst: Math.max(...costs) }) }
      const [large, small] = [await timesOf(costs, terms), await timesOf(Array(total).fill(1), terms)]
      expect(small.resetMs).toBeGreaterThan(10 * total + 500)
      expect(Math.abs(large.delayMs - small.delayMs)).toBeLessThan(60)
      expect(Math.abs(large.resetMs - small.resetMs)).toBeLessThan(60)
      if (algorithm === 'token-bucket') expect(large.lastMs).toBeLessThan(small.lastMs + 60)
    })

    test('a cost that is settled upward takes as long as if it had been charged', async () => {
      const { limiter } = await start({ ...policy, burst: 1000 })
      await (await limiter.consume('settled')).settle(1000)
      const { resetMs } = await limiter.consume('charged', { cost: 1000 })
      expect((await limiter.peek('settled')).resetMs).toBe(resetMs)
      expect(resetMs).toBeLessThan(18_000)
    })
  })

  test('warmUp takes back for a large refund what it charged, and no more', async () => {
    const { limiter } = await start({ limit: 100, window: '1s', burst: 1000, maxWait: '1m', warmUp: '2s' })
    const { resetMs } = await limiter.consume('key', { cost: 100 })
    await (await limiter.consume('key', { cost: 800 })).settle(0)
    expect(Math.abs((await limiter.peek('key')).resetMs - resetMs)).toBeLessThan(30)
  })

  test('warmUp has a large call wait only until it fits in the warm bucket', async () => {
    const { limiter, clock } = await start({ limit: 100, window: '1s', burst: 1000, warmUp: '2s' })
    await limiter.consume('key', { cost: 500 })
    const { retryAfterMs } = await limiter.consume('key', { cost: 500 })
    expect(Math.abs(retryAfterMs - 7333)).toBeLessThan(30)
    clock.now += retryAfterMs
    expect((await limiter.consume('key', { cost: 500 })).allowed).toBe(true)
  })

  test.each([
    ['token-bucket', 1],
    ['token-bucket', 10],
    ['leaky-bucket', 10],
  ])('warmUp on a %s of %i admits 80%% of the rate in the end, and cools', async (algorithm, limit) => {
    const { limiter, clock } = await start({ algorithm, limit, window: '1s', warmUp: '3s' })
    const allowed = []
    for (let call = 0; call < 80; call++, clock.now += 1250 / limit)
      allowed.push((await limiter.consume('key')).allowed)
    expect(allowed[0]).toBe(true)
    expect(allowed.slice(40)).not.toContain(false)
    clock.now += 3000
    expect((await limiter.peek('key')).remaining).toBe(Math.ceil(limit / 4))
  })
}
