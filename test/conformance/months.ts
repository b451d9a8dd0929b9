import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { hour, remainingOf, type Start } from './fixture.ts'

const monthly = { algorithm: 'fixed-window', limit: 2, window: 'month' }
const day = 24 * hour

export function describeMonths(start: Start, effort: number) {
  describe('a monthly window', () => {
    test.each([
      ['2026-01', 31],
      ['2026-02', 28],
      ['2026-04', 30],
      ['2026-12', 31],
      ['2028-02', 29],
      ['2000-02', 29],
      ['2100-02', 28],
      ['2100-03', 31],
      ['2400-02', 29],
    ])('in %s lasts %i days, to the millisecond', async (month, days) => {
      const { limiter, clock } = await start(monthly)
      clock.now = Date.parse(`${month}-01T00:00Z`)
      expect((await limiter.consume('key', { cost: 2 })).resetMs).toBe(days * day)
      clock.now += days * day - 1
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 1 })
      clock.now += 1
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, remaining: 1 })
    })

    test('ends when Date says that the month does, whenever it opens', async () => {
      const { limiter, clock } = await start(monthly)
      const edges = fc
        .tuple(fc.integer({ min: 1971, max: 2500 }), fc.nat(11), fc.constantFrom(-day, -1, 0, 1))
        .map(([year, month, offset]) => Date.UTC(year, month) + offset)
      let keys = 0
      const property = fc.asyncProperty(
        fc.oneof(edges, fc.integer({ min: 0, max: Date.UTC(2500, 0) })),
        async (now) => {
          clock.now = now
          const end = new Date(now)
          end.setUTCMonth(end.getUTCMonth() + 1, 1)
          expect((await limiter.consume(`key-${keys++}`)).resetMs).toBe(end.setUTCHours(0, 0, 0, 0) - now)
        },
      )
      await fc.assert(property, { seed: 20_260_101, numRuns: sampleSize(500 * effort) })
    })

    test('shares usage among its spellings, and none with 31 days', async () => {
      const { limiter, another } = await start(monthly)
      await limiter.consume('key')
      expect(await remainingOf(another({ ...monthly, window: '1 Month', limit: 5 }))).toBe(4)
      expect(await remainingOf(another({ ...monthly, window: '31d', align: true }))).toBe(2)
    })

    test("refunds nothing of the next month's charges", async () => {
      const { limiter, clock } = await start(monthly)
      clock.now = Date.UTC(2027, 0) - 1
      const december = await limiter.consume('key')
      clock.now += 1
      await limiter.consume('key')
      await december.settle(0)
      expect(await remainingOf(limiter)).toBe(1)
    })

    test('lasts to the end of the month after the clock steps back', async () => {
      const { limiter, clock } = await start(monthly)
      clock.now = Date.UTC(2026, 1, 20)
      await limiter.consume('key', { cost: 2 })
      clock.now -= day
      expect((await limiter.consume('key')).retryAfterMs).toBe(10 * day)
    })
  })
}
