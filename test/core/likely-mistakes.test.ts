import { alerts, createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import { describe, expect, test } from 'vitest'
import { captureWarnings, warning } from '../http/warnings.js'
import { expectThrown } from './thrown.js'

const daily = { limit: 1000, window: '1d' }

describe('a duration that looks like seconds', () => {
  const about = (text) => [warning('SPILLWAY_SHORT_WINDOW', expect.stringContaining(text))]

  test('is still milliseconds, with one warning', () => {
    const warnings = captureWarnings()
    const store = memoryStore({ clock: () => 0 })
    const limiter = createLimiter({ name: 'api', store, limit: 1, window: 60, blockFor: 900 })
    expect(limiter.consumeSync('key').resetMs).toBe(60)
    expect(warnings).toEqual(about(`"window" is 60, which means 60 milliseconds. Write '1m'`))
  })

  test.each([1, 10, 30, 45, 90, 120, 300, 900, 3600, 86_400, 604_800, 2_592_000])('warns of window: %d', (window) => {
    const warnings = captureWarnings()
    createLimiter({ window })
    expect(warnings).toEqual(about(`"window" is ${window}`))
  })

  test.each([
    ['blockFor', () => createLimiter({ blockFor: 900 })],
    ['lease', () => createLimiter({ algorithm: 'concurrency', lease: 30 })],
    ['maxWait', () => createLimiter({ maxWait: 5 })],
    ['policies[1].window', () => createLimiter({ policies: [daily, { window: 60 }] })],
    ['plans.pro.window', () => rateLimit({ plans: { pro: { window: 3600 } } })],
    ['plan.window', () => createLimiter().consume('key', { plan: { window: 60 } })],
    ['cooldown', () => alerts({ notify() {}, cooldown: 300 })],
    ['apiKey.cacheFor', () => rateLimit({ apiKey: { lookup() {}, cacheFor: 60 } })],
    ['duration', () => createLimiter().block('key', 900)],
  ])('warns of %s', async (option, make) => {
    const warnings = captureWarnings()
    await make()
    expect(warnings).toEqual(about(`"${option}"`))
  })

  test('is quiet for sensible values, and for any with a unit', () => {
    const warnings = captureWarnings()
    for (const window of [100, 250, 500, 1000, 1500, 30_000, 60_000, 900_000, 86_400_000, '60ms', '1s']) {
      createLimiter({ window, blockFor: window })
    }
    for (const maxWait of [0, 50, 300, 5000]) createLimiter({ maxWait, blockFor: 0 })
    alerts({ notify() {}, cooldown: '60ms' })
    expect(warnings).toEqual([])
  })

  test('is refused as text with no unit', () => {
    expectThrown(() => createLimiter({ window: '60' }), 'SPILLWAY_INVALID_OPTION', ["'60s'"])
  })
})
