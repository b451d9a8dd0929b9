import { createLimiter } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { frameworks } from './frameworks.js'
import { captureWarnings, warning } from './warnings.js'

const neverAdmitted = warning('SPILLWAY_NEVER_ADMITTED', expect.stringMatching(/"cost" is 100.* at most 10,/))

describe.each(frameworks)('$name: a cost above the capacity', ({ start }) => {
  test.each([
    ['limit', { limit: 10 }],
    ['burst', { limit: 1000, burst: 10 }],
    ['a list', { policies: [{ limit: 1000, window: '1h' }, { limit: 10 }] }],
    ['a named plan', { limit: 1000, plans: { free: { limit: 10 } }, plan: () => 'free' }],
    ['a given limiter', { limiter: undefined }],
  ])('of %s warns once, at start-up', async (_where, options) => {
    const warnings = captureWarnings()
    const limits = 'limiter' in options ? { limiter: createLimiter({ limit: 10 }) } : options
    const app = await start({ limiters: [{ cost: 100, ...limits }] })
    expect(warnings).toEqual([neverAdmitted])
    expect([await app.statuses(2), warnings.length]).toEqual([[429, 429], 1])
  })

  test("of a customer's own plan warns when that is first used", async () => {
    const warnings = captureWarnings()
    const app = await start({ limiters: [{ cost: 100, limit: 1000, plan: () => ({ limit: 10 }) }] })
    expect([await app.statuses(2), warnings]).toEqual([[429, 429], [neverAdmitted]])
  })

  test.each([{ cost: 10, limit: 10 }, { cost: 100, limit: 10, burst: 100 }, { limit: 0 }, { cost: () => 100 }])(
    'is not reported for %o',
    async (options) => {
      const warnings = captureWarnings()
      await (await start({ limiters: [options] })).statuses(2)
      expect(warnings).toEqual([])
    },
  )
})
