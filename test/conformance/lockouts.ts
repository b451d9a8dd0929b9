import { describe, expect, test } from 'vitest'
import { hour, remainingOf, type Start } from './fixture.ts'

const minute = 60_000
const day = 24 * hour
const policy = { algorithm: 'fixed-window', limit: 1, window: '1s', blockFor: ['1m', '5m', '1h'] }

export function describeLockouts(start: Start) {
  /** `offend` calls until it is denied, and gives the wait. `serve` also lets that wait pass. */
  async function offender(options: object = policy) {
    const started = await start(options)
    async function offend(callOptions = {}) {
      await started.limiter.consume('key', callOptions)
      return (await started.limiter.consume('key', callOptions)).retryAfterMs
    }
    async function serve(callOptions = {}) {
      const waitMs = await offend(callOptions)
      started.clock.now += waitMs
      return waitMs
    }
    return { ...started, offend, serve }
  }

  describe('lockouts', () => {
    test('take each length in turn, and the last repeats', async () => {
      const { serve } = await offender()
      for (const length of [minute, 5 * minute, hour, hour]) expect(await serve()).toBe(length)
    })

    test('do not grow by calls that come together, or during a block, or by a peek', async () => {
      const { limiter, clock, offend } = await offender()
      await Promise.all(Array.from({ length: 5 }, () => limiter.consume('key')))
      clock.now += 1
      expect((await limiter.consume('key', { cost: 2 })).allowed).toBe(false)
      expect(await offend()).toBe(minute - 1)
      clock.now += minute
      await limiter.consume('key')
      await limiter.peek('key')
      expect(await offend()).toBe(5 * minute)
    })

    test.each([
      [undefined, day - 1, 5 * minute],
      [undefined, day, minute],
      ['10s', 9999, 5 * minute],
      ['10s', 10_000, minute],
    ])('with forgetAfter %s, %d ms after the block ended, last %d ms', async (forgetAfter, pause, length) => {
      const { clock, serve } = await offender({ ...policy, forgetAfter })
      await serve()
      clock.now += pause
      expect(await serve()).toBe(length)
    })

    test('are forgotten by a reset, even through a limiter that has no list', async () => {
      const { another, serve } = await offender()
      await serve()
      await another({}).reset('key')
      expect(await serve()).toBe(minute)
    })

    test('are remembered past a block by hand, which is not one of them', async () => {
      const { limiter, clock, serve } = await offender()
      await serve()
      await limiter.block('key', '7d')
      clock.now += 8 * day - 1
      expect(await serve()).toBe(5 * minute)
    })

    test('are remembered past the fixed block of another policy, which is not one of them', async () => {
      const policies = [policy, { algorithm: 'fixed-window', limit: 2, window: '1h', blockFor: '7d' }]
      const { limiter, clock, serve } = await offender({ policies })
      await serve()
      await (await limiter.consume('key')).settle(2)
      clock.now += 1000
      expect(await serve()).toBe(7 * day)
      expect(await serve()).toBe(5 * minute)
    })

    test('have one count for all policies and plans, and the longest length applies', async () => {
      const policies = [policy, { ...policy, window: '2s', blockFor: ['2m', '3m'] }]
      const { serve } = await offender({ policies, plans: { other: { ...policy, blockFor: ['1s', '2s', '3s'] } } })
      expect([await serve(), await serve(), await serve({ plan: 'other' })]).toEqual([2 * minute, 5 * minute, 3000])
    })
  })

  describe('unblock', () => {
    test('lifts the block and keeps the usage', async () => {
      const { limiter } = await start({ limit: 5, window: '1h' })
      await limiter.consume('key', { cost: 2 })
      await limiter.block('key', '1h')
      expect((await limiter.consume('key')).allowed).toBe(false)
      await limiter.unblock('key')
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 2 })
      await limiter.unblock('key')
      expect(await remainingOf(limiter)).toBe(2)
    })

    test.each([
      [day - 1, 5 * minute],
      [day, minute],
    ])('is the end from which forgetAfter runs: %d ms later, a lockout lasts %d ms', async (pause, length) => {
      const { limiter, clock, offend } = await offender()
      await offend()
      await limiter.unblock('key')
      clock.now += pause
      // The key has no block now, so this one changes nothing.
      await limiter.unblock('key')
      expect(await offend()).toBe(length)
    })

    test('does not put off forgetting for a key that is not blocked', async () => {
      const { limiter, clock, serve } = await offender()
      await serve()
      clock.now += day - 1
      await limiter.unblock('key')
      clock.now += 1
      expect(await serve()).toBe(minute)
    })

    test('wakes a waiting run', async () => {
      const { limiter } = await start({ limit: 5 })
      await limiter.block('key', '1h')
      let started = false
      const running = limiter.run('key', () => {
        started = true
      })
      await limiter.peek('key')
      expect(started).toBe(false)
      await limiter.unblock('key')
      await running
      expect(started).toBe(true)
    })
  })
}
