import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { hour, remainingOf, type Start } from './fixture.ts'

const quota = (window, more = {}) => ({ algorithm: 'fixed-window', limit: 2, window, ...more })
const newYork = { timeZone: 'America/New_York' }
const at = (time, ...dates) => dates.map((date) => `${date}T${time}`)

/** A policy, and the edges of some periods in a row. */
const CASES = [
  ['days in UTC', quota('day'), at('00:00Z', '2028-02-28', '2028-02-29', '2028-03-01')],
  ['weeks from Monday', quota('week'), at('00:00Z', '2026-12-21', '2026-12-28', '2027-01-04')],
  ['years, one a leap year', quota('year'), at('00:00Z', '2027-01-01', '2028-01-01', '2029-01-01')],
  ['a day of 23 hours', quota('day', newYork), ['2026-03-08T05:00Z', '2026-03-09T04:00Z', '2026-03-10T04:00Z']],
  ['a day of 25 hours', quota('day', newYork), ['2026-11-01T04:00Z', '2026-11-02T05:00Z', '2026-11-03T05:00Z']],
  ['a week in which the clocks change', quota('week', newYork), ['2026-03-02T05:00Z', '2026-03-09T04:00Z']],
  [
    'a half-hour offset',
    quota('month', { timeZone: 'Asia/Kolkata' }),
    at('18:30Z', '2026-01-31', '2026-02-28', '2026-03-31'),
  ],
  ['a half-hour change', quota('day', { timeZone: 'Australia/Lord_Howe' }), ['2026-10-03T13:30Z', '2026-10-04T13:00Z']],
  [
    'a skipped midnight',
    quota('day', { timeZone: 'America/Santiago' }),
    ['2026-09-05T04:00Z', '2026-09-06T04:00Z', '2026-09-07T03:00Z'],
  ],
  [
    'a repeated midnight',
    quota('day', { timeZone: 'America/Havana' }),
    ['2024-11-02T04:00Z', '2024-11-03T04:00Z', '2024-11-04T05:00Z'],
  ],
  ['a skipped day', quota('day', { timeZone: 'Pacific/Apia' }), at('10:00Z', '2011-12-29', '2011-12-30', '2011-12-31')],
  ['the 29th', quota('month', { anchor: '2026-01-29T09:00Z' }), at('09:00Z', '2026-01-29', '2026-02-28', '2026-03-29')],
  [
    'the 30th, in a leap year',
    quota('month', { anchor: '2026-01-30T09:00Z' }),
    at('09:00Z', '2028-01-30', '2028-02-29', '2028-03-30'),
  ],
  [
    'the 31st',
    quota('month', { anchor: new Date('2025-12-31T09:00:01.234Z') }),
    at('09:00:01.234Z', '2026-01-31', '2026-02-28', '2026-03-31', '2026-04-30', '2026-05-31'),
  ],
  [
    "the zone's date, not the offset's",
    quota('month', { ...newYork, anchor: '2026-02-01T02:00Z' }),
    ['2026-02-01T02:00Z', '2026-03-01T02:00Z', '2026-04-01T01:00Z'],
  ],
  [
    'years from a leap day',
    quota('year', { anchor: '2024-02-29T00:00Z' }),
    at('00:00Z', '2026-02-28', '2027-02-28', '2028-02-29'),
  ],
  [
    'weeks from a Thursday',
    quota('week', { anchor: '2026-01-01T12:00+02:00' }),
    at('10:00Z', '2026-06-04', '2026-06-11'),
  ],
  [
    'an anchor in the future',
    quota('month', { anchor: '2040-03-31T09:00Z' }),
    at('09:00Z', '2026-01-31', '2026-02-28', '2026-03-31'),
  ],
  [
    'an anchor whose time is skipped',
    quota('day', { ...newYork, anchor: '2026-01-01T02:30-05:00' }),
    ['2026-03-07T07:30Z', '2026-03-08T07:30Z', '2026-03-09T06:30Z'],
  ],
  [
    'an anchor whose time is repeated',
    quota('day', { ...newYork, anchor: '2026-01-01T01:30-05:00' }),
    ['2026-10-31T05:30Z', '2026-11-01T05:30Z', '2026-11-02T06:30Z'],
  ],
  [
    'an anchor at the second 01:30',
    quota('day', { ...newYork, anchor: '2026-11-01T01:30-05:00' }),
    ['2026-10-31T05:30Z', '2026-11-01T06:30Z', '2026-11-02T06:30Z'],
  ],
]

export function describePeriods(start: Start, effort: number) {
  describe('calendar periods', () => {
    test.each(CASES)('%s', async (_, policy, edges) => {
      const { limiter, clock } = await start(policy)
      const times = edges.map(Date.parse)
      for (const [index, end] of times.slice(1).entries()) {
        clock.now = times[index]
        expect((await limiter.peek('key')).policies).toMatchObject([{ used: 0, renewsAt: end }])
        expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ allowed: true, resetMs: end - clock.now })
        clock.now = end - 1
        expect(await limiter.consume('key')).toMatchObject({
          allowed: false,
          retryAfterMs: 1,
          policies: [{ renewsAt: end }],
        })
        expect(await limiter.consume('late')).toMatchObject({ remaining: 1, resetMs: 1 })
      }
    })

    test("a day ends when the zone's date changes", async () => {
      const { limiter, clock } = await start()
      const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'))
      const times = fc.integer({ min: Date.UTC(2015, 0), max: Date.UTC(2040, 0) })
      let keys = 0
      const property = fc.asyncProperty(zones, times, async (timeZone, now) => {
        clock.now = now
        const { resetMs } = await limiter.consume(`key-${keys++}`, { plan: quota('day', { timeZone }) })
        const { format } = new Intl.DateTimeFormat('en', { timeZone })
        expect(format(now + resetMs - 1)).toBe(format(now))
        expect(format(now + resetMs)).not.toBe(format(now))
      })
      await fc.assert(property, { seed: 20_260_308, numRuns: sampleSize(150 * effort) })
    })

    test.each(['day', 'week', 'year'])("'%s' shares no usage with its duration", async (period) => {
      const { limiter, another } = await start(quota(period))
      await limiter.consume('key')
      expect(await remainingOf(another(quota(` ${period.toUpperCase()} `)))).toBe(1)
      expect(await remainingOf(another(quota(`1 ${period}`)))).toBe(2)
      expect(await remainingOf(another(quota(`1 ${period}`, { align: true })))).toBe(2)
    })

    test.each([
      [newYork, 5],
      [{ anchor: '2026-01-01T03:00Z' }, 3],
    ])('an open window keeps its usage and its end under %j', async (change, hours) => {
      const { limiter, clock } = await start(quota('day'))
      const plan = quota('day', change)
      await limiter.consume('key')
      expect(await limiter.consume('key', { plan })).toMatchObject({ remaining: 0, resetMs: 24 * hour })
      clock.now += 6 * hour
      expect((await limiter.peek('key', { plan })).policies[0].renewsAt).toBe(clock.now + 18 * hour)
      expect(await limiter.consume('key', { plan })).toMatchObject({ allowed: false, retryAfterMs: 18 * hour })
      clock.now += 18 * hour
      expect(await limiter.consume('key', { plan })).toMatchObject({ remaining: 1, resetMs: hours * hour })
    })

    test('a clock that steps back does not draw an open window out to a new anchor', async () => {
      const { limiter, clock } = await start(quota('day'))
      const plan = quota('day', { anchor: '2026-01-01T20:00Z' })
      clock.now += 23 * hour
      await limiter.consume('key')
      await limiter.consume('key', { plan })
      clock.now -= 1000
      expect((await limiter.consume('key', { plan })).retryAfterMs).toBe(hour + 1000)
    })

    test("customers' own plans keep their own dates, even in one batch", async () => {
      const { limiter } = await start()
      const hours = [1, 2, 3, 4, 5]
      const decisions = hours.map((n) =>
        limiter.consume(`key-${n}`, { plan: quota('month', { anchor: `2025-06-01T0${n}:00Z` }) }),
      )
      expect((await Promise.all(decisions)).map(({ resetMs }) => resetMs / hour)).toEqual(hours)
    })

    test('a list has several periods, named for them, beside growing lockouts', async () => {
      const policies = [quota('day', { limit: 1, blockFor: ['2d', '3d'] }), quota('week'), quota('year')]
      const { limiter } = await start({ policies })
      expect((await limiter.consume('key')).policies).toMatchObject([
        { name: '1-per-day', resetMs: 24 * hour },
        { name: '2-per-week', resetMs: 4 * 24 * hour },
        { name: '2-per-year', resetMs: 365 * 24 * hour },
      ])
      expect((await limiter.consume('key')).retryAfterMs).toBe(48 * hour)
    })
  })
}
