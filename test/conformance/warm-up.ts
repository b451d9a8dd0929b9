import { consumeAll } from '@spillway/core'
import { expect, test } from 'vitest'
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
