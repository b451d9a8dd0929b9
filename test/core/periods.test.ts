import { createLimiter, memoryStore } from '@spillway/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { epoch, hour } from '../conformance/fixture.ts'

const daily = { algorithm: 'fixed-window', limit: 3, window: 'day' }

test.each([
  [{ algorithm: 'token-bucket' }, /"window".*'fixed-window'.*'1 day'/],
  [{ window: 'week', align: false }, /"window".*aligned.*'1 week'/],
  [{ window: ' Monthly' }, /"window".*write 'month'.*'30d'/],
  [{ window: 'daily', timeZone: 'UTC' }, /"window".*write 'day'.*'1 day'/],
  [{ window: '1 day', timeZone: 'UTC' }, /"timeZone".*calendar period/],
  [{ window: undefined, anchor: new Date(0) }, /"anchor".*calendar period/],
  [{ algorithm: 'sliding-window', window: '1d', timeZone: 'UTC' }, /"timeZone".*does not take it/],
  ...['Mars/Olympus', '', 'BST', 'IST', '+05:30', 2, null].map((timeZone) => [{ timeZone }, /"timeZone".*IANA/]),
  ...['2026-01-31', '2026-01-31T09:00'].map((anchor) => [{ anchor }, /"anchor".*no offset/]),
  ...['2026-02-30T09:00Z', '2026-31-01T09:00Z'].map((anchor) => [{ anchor }, /"anchor".*no such date/]),
  ...['01/02/2026', '2026-01-01T25:00Z', new Date(Number.NaN), new Date(8e15), null].map((anchor) => [
    { anchor },
    /"anchor".*valid Date/,
  ]),
  [{ anchor: 1_767_225_600 }, /"anchor".*new Date/],
])('%j is refused with the remedy', (mistake, message) => {
  expect(() => createLimiter({ ...daily, ...mistake })).toThrow(message)
})

test.each([
  ...['America/New_York', ' america / new york ', 'US/Eastern'].map((timeZone) => ({ timeZone })),
  ...[
    '2026-01-01t05:00z',
    ' 2026-01-01 05:00:00.000123+00 ',
    '2026-01-01 10:30:00 +0530',
    '2026-01-01 05:00:00 UTC',
  ].map((anchor) => ({ anchor })),
])('%j is understood', async (spelling) => {
  const limiter = createLimiter({ ...daily, ...spelling, name: 'quota', store: memoryStore({ clock: () => epoch }) })
  expect((await limiter.consume('key')).resetMs).toBe(5 * hour)
})

test.each([0, 5, -5])("run goes on in the next day, with the store's clock %i hours ahead", async (hours) => {
  const start = epoch - hours * hour - 1500
  vi.useFakeTimers({ now: start })
  onTestFinished(() => vi.useRealTimers())
  const limiter = createLimiter({
    name: 'quota',
    policies: [daily, { algorithm: 'leaky-bucket', limit: 1, window: '1s' }],
    store: memoryStore({ clock: () => Date.now() + hours * hour }),
  })
  const seconds = []
  const calls = Array.from({ length: 6 }, () =>
    limiter.run('key', () => seconds.push(Math.round((Date.now() - start) / 1000))),
  )
  await vi.advanceTimersByTimeAsync(48 * hour)
  await Promise.all(calls)
  // The third call starts in the new day and counts there, so the sixth waits for the day after.
  expect(seconds.slice(0, 5)).toEqual([0, 1, 2, 3, 4])
  expect(seconds[5]).toBeGreaterThan(86_400)
  expect(seconds[5]).toBeLessThan(86_405)
})
