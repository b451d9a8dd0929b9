import { describe, expect, test } from 'vitest'
import { algorithms, countAdmitted, hour, manualRenewals, remainingOf, type Start } from './fixture.ts'

const slots = (limit, options = {}) => ({ algorithm: 'concurrency', limit, ...options })

export function describeConcurrency(start: Start) {
  async function startHolding(options) {
    const renew = manualRenewals()
    return { renew, ...(await start(options)) }
  }

  describe('concurrency', () => {
    test('holds each cost until it is released', async () => {
      const { limiter } = await startHolding(slots(5))
      const first = await limiter.consume('key', { cost: 3 })
      expect(first).toMatchObject({ allowed: true, limit: 5, remaining: 2, resetMs: 0, delayMs: 0 })
      expect(await limiter.consume('key', { cost: 3 })).toMatchObject({
        allowed: false,
        remaining: 2,
        retryAfterMs: 1000,
        resetMs: 0,
      })
      await first.release()
      expect(await limiter.consume('key', { cost: 3 })).toMatchObject({ allowed: true, remaining: 2 })
      expect((await limiter.consume('key', { cost: 6 })).retryAfterMs).toBe(Infinity)
    })

    test('a second release, and that of a denial or a cost of 0, frees nothing', async () => {
      const { limiter } = await startHolding(slots(2))
      const { release } = await limiter.consume('key')
      await limiter.consume('key')
      await (await limiter.consume('key')).release()
      await (await limiter.consume('key', { cost: 0 })).release()
      expect(await remainingOf(limiter)).toBe(0)
      await Promise.all([release(), release()])
      await release()
      expect(await countAdmitted(limiter, 3)).toBe(1)
    })

    test.each(algorithms)('is all-or-nothing with a %s, which a release does not refund', async (algorithm) => {
      const { limiter } = await startHolding({ policies: [slots(1), { algorithm, limit: 2, window: '10s' }] })
      const left = async () => (await limiter.peek('key')).policies.map(({ remaining }) => remaining)
      const first = await limiter.consume('key')
      expect(await countAdmitted(limiter, 3)).toBe(0)
      expect(await left()).toEqual([0, 1])
      await first.release()
      await (await limiter.consume('key')).release()
      expect(await countAdmitted(limiter, 3)).toBe(0)
      expect(await left()).toEqual([1, 0])
    })

    test.each([
      [undefined, 30_000],
      ['2m', 120_000],
    ])('each hold of lease %s lapses after %i ms, whatever the traffic', async (lease, length) => {
      const { limiter, clock } = await startHolding(slots(3, { lease }))
      await limiter.consume('key', { cost: 2 })
      clock.now += length - 1
      expect(await countAdmitted(limiter, 3)).toBe(1)
      clock.now += 1
      expect(await countAdmitted(limiter, 3)).toBe(2)
    })

    test('a renewal starts the lease afresh', async () => {
      const { limiter, clock, renew } = await startHolding(slots(1))
      await limiter.consume('key')
      clock.now += 20_000
      renew()
      clock.now += 29_999
      expect(await remainingOf(limiter)).toBe(0)
      clock.now += 1
      expect(await remainingOf(limiter)).toBe(1)
    })

    test.each([
      ['has lapsed', ({ clock }) => (clock.now += 30_000)],
      ['was reset', ({ limiter }) => limiter.reset('key')],
    ])("a hold that %s is not renewed, and its release frees nobody else's", async (_, lose) => {
      const started = await startHolding(slots(3))
      const { limiter, renew } = started
      const lost = await limiter.consume('key')
      await lose(started)
      await limiter.consume('key')
      renew()
      expect(await remainingOf(limiter)).toBe(2)
      await lost.release()
      expect(await remainingOf(limiter)).toBe(2)
    })

    test('holds carry over to a plan with another limit and lease', async () => {
      const { limiter, clock } = await startHolding({ ...slots(3), plans: { free: slots(1, { lease: '1s' }) } })
      await limiter.consume('key', { plan: 'free' })
      const long = await limiter.consume('key', { cost: 2 })
      clock.now += 1000
      expect(await limiter.consume('key', { plan: 'free' })).toMatchObject({ allowed: false, remaining: 0 })
      await long.release()
      expect((await limiter.consume('key', { plan: 'free' })).allowed).toBe(true)
    })

    test('holds lapse in the order of their leases, whatever order they were taken and released in', async () => {
      const seconds = [5, 2, 7, 1, 6, 3, 4]
      const plans = Object.fromEntries(seconds.map((lease) => [`${lease}s`, slots(200, { lease: `${lease}s` })]))
      const { limiter, clock } = await startHolding({ ...slots(200), plans })
      const decisions = {}
      for (const lease of seconds) {
        decisions[lease] = await limiter.consume('key', { plan: `${lease}s`, cost: 2 ** (lease - 1) })
      }
      for (const lease of [1, 4, 7]) await decisions[lease].release()
      const held = []
      for (; held.length < 7; clock.now += 1000) held.push(200 - (await remainingOf(limiter)))
      expect(held).toEqual([54, 54, 52, 48, 48, 32, 0])
    })

    test('a step back of the clock neither frees a slot nor lengthens its lease', async () => {
      const { limiter, clock } = await startHolding(slots(1))
      await limiter.consume('key')
      clock.now -= hour
      expect(await countAdmitted(limiter, 1)).toBe(0)
      clock.now += 29_999
      expect(await countAdmitted(limiter, 1)).toBe(0)
      clock.now += 1
      expect(await countAdmitted(limiter, 2)).toBe(1)
    })
  })
}
