import { describe, expect, test } from 'vitest'
import { countAdmitted, hour, remainingOf, type Start } from './fixture.ts'

const quota = { algorithm: 'fixed-window', limit: 10, window: '1h' }
const never = { code: 'SPILLWAY_NEVER_ADMITTED' }

export function describeGrants(start: Start) {
  describe('grants', () => {
    test('add up, lift a repeated denial, and end with the window', async () => {
      const { limiter, clock } = await start(quota)
      expect(await countAdmitted(limiter, 12)).toBe(10)
      await Promise.all([limiter.grant('key', 2), limiter.grant('key', 3)])
      expect(await countAdmitted(limiter, 7)).toBe(5)
      await limiter.grant('key', 20)
      clock.now += hour - 1
      expect((await limiter.peek('key')).policies).toMatchObject([{ limit: 10, used: 15, remaining: 20, resetMs: 1 }])
      clock.now += 1
      expect(await countAdmitted(limiter, 12)).toBe(10)
      clock.now -= 5000
      expect(await remainingOf(limiter)).toBe(0)
    })

    test('are taken back by negative units, up to what was granted in this window', async () => {
      const { limiter, clock } = await start(quota)
      await limiter.grant('key', 50)
      await limiter.consume('key', { cost: 4 })
      await limiter.grant('key', -20)
      expect(await remainingOf(limiter)).toBe(36)
      await Promise.all([limiter.grant('key', -25), limiter.grant('key', -Number.MAX_SAFE_INTEGER)])
      expect((await limiter.peek('key')).policies).toMatchObject([{ used: 4, remaining: 6, resetMs: hour }])
      await limiter.grant('key', 5)
      expect(await countAdmitted(limiter, 12)).toBe(11)
      await limiter.grant('key', -5)
      expect((await limiter.peek('key')).policies).toMatchObject([{ allowed: false, used: 15, remaining: 0 }])
      await limiter.grant('key', 7)
      clock.now += hour
      await limiter.grant('key', -7)
      expect(await countAdmitted(limiter, 12)).toBe(10)
    })

    test('that are taken back leave no window open', async () => {
      const { limiter, clock } = await start(quota)
      await limiter.grant('key', -5)
      clock.now += 1000
      await limiter.grant('key', 5)
      await limiter.grant('key', -5)
      clock.now += 1000
      expect(await limiter.peek('key')).toMatchObject({ remaining: 10, resetMs: 0 })
      expect(await limiter.consume('key')).toMatchObject({ remaining: 9, resetMs: hour })
    })

    test('open the window, which a full refund then leaves open', async () => {
      const { limiter, clock } = await start(quota)
      await limiter.grant('key', 5)
      clock.now += 1000
      await (await limiter.consume('key', { cost: 4 })).settle(0)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 15, resetMs: hour - 1000 })
    })

    test('admit a cost above the limit while it fits', async () => {
      const { limiter } = await start(quota)
      await limiter.grant('key', 5)
      expect(await limiter.consume('key', { cost: 12 })).toMatchObject({ allowed: true, remaining: 3 })
      expect(await limiter.consume('key', { cost: 12 })).toMatchObject({ retryAfterMs: Infinity })
      expect(await limiter.consume('key', { cost: 10 })).toMatchObject({ retryAfterMs: hour })
    })

    test('can be spent and settled under a limit of 0', async () => {
      const { limiter } = await start({ ...quota, limit: 0 })
      await limiter.grant('key', 5)
      await (await limiter.consume('key', { cost: 4 })).settle(1)
      expect(await countAdmitted(limiter, 6)).toBe(4)
    })

    test('follow the usage to another plan, leave a block alone, and go with a reset', async () => {
      const { limiter } = await start({
        ...quota,
        plans: { pro: { ...quota, limit: 50 }, daily: { ...quota, window: '1d' } },
      })
      await limiter.grant('key', 5)
      expect(await remainingOf(limiter, { plan: 'pro' })).toBe(55)
      expect(await remainingOf(limiter, { plan: 'daily' })).toBe(10)
      await limiter.block('key', 1000)
      await limiter.grant('key', 5, { plan: 'daily' })
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, blockedMs: 1000 })
      await limiter.reset('key')
      expect([await remainingOf(limiter), await remainingOf(limiter, { plan: 'daily' })]).toEqual([10, 10])
    })

    test('go to the policy that is named, and a mistake changes nothing', async () => {
      const policies = [
        { ...quota, name: 'hour' },
        { algorithm: 'sliding-window', limit: 10, name: 'log' },
        { ...quota, window: '1d', name: 'day' },
      ]
      const { limiter } = await start({ policies })
      await expect(limiter.grant('key', 5)).rejects.toThrow(/several fixed windows.*"hour", "day"/)
      await expect(limiter.grant('key', 5, { policy: 'log' })).rejects.toThrow(/no fixed window of that name.*"hour"/)
      await expect(limiter.grant('key', 5, { plan: { window: '1m' } })).rejects.toThrow("'fixed-window'")
      for (const units of [-1.5, 1.5, '5', undefined])
        await expect(limiter.grant('key', units, { policy: 'day' })).rejects.toThrow('units')
      await limiter.grant('key', 5, { policy: 'day' })
      expect((await limiter.consume('key')).policies.map(({ remaining }) => remaining)).toEqual([9, 9, 14])
    })

    test('wake a waiting run, and let it cost more than the limit', async () => {
      const { limiter } = await start(quota)
      const run = (cost) => limiter.run('key', ({ remaining }) => remaining, { cost })
      await expect(run(12)).rejects.toMatchObject(never)
      await run(10)
      const waiting = run(1)
      await expect(run(12)).rejects.toMatchObject(never)
      await limiter.grant('key', 20)
      expect(await waiting).toBe(19)
      expect(await Promise.allSettled([run(12), run(12)])).toMatchObject([{ value: 7 }, { reason: never }])
    })
  })
}
