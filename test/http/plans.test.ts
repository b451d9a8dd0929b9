import { describe, expect, test } from 'vitest'
import { freezeClock } from './clock.js'
import { draft6, fieldNames, list } from './fields.js'
import { frameworks } from './frameworks.js'
import { captureWarnings } from './warnings.js'

freezeClock()

const plans = { pro: { limit: 3 }, unlimited: [] }
const plan = (request) => request.headers['x-plan']
const on = (name) => ({ 'X-Plan': name })

describe.each(frameworks)('$name: plan', ({ start }) => {
  test.each([
    ['a name', plan],
    ['a promise of a name', async (request) => plan(request)],
    ['a policy', () => ({ limit: 3 })],
    ['a list of policies', () => [{ limit: 100, window: '1h' }, { limit: 3 }]],
  ])('%s replaces the base policies', async (_kind, plan) => {
    const app = await start({ limiters: [{ limit: 1, plans, plan }] })
    expect(await app.statuses(4, '/', on('pro'))).toEqual([200, 200, 200, 429])
  })

  test('no plan means the base policies', async () => {
    const app = await start({ limiters: [{ limit: 1, plans, plan }] })
    expect(await app.statuses(2)).toEqual([200, 429])
  })

  test.each(['gold', '__proto__', 'constructor'])(
    'unknown plan %s gets the base policies and one warning',
    async (name) => {
      const warnings = captureWarnings()
      const app = await start({ limiters: [{ limit: 1, plans, plan }] })
      expect(await app.statuses(3, '/', on(name))).toEqual([200, 429, 429])
      expect(warnings).toMatchObject([{ type: 'SpillwayWarning', message: expect.stringContaining(name) }])
    },
  )

  test('an empty plan is unlimited and advertises no limit', async () => {
    const app = await start({ limiters: [{ limit: 1, plans, plan, headers: ['draft-6', 'legacy'] }] })
    expect(await app.statuses(3, '/', on('unlimited'))).toEqual([200, 200, 200])
    expect(fieldNames(await app.get('/', on('unlimited')))).toEqual([])
  })

  test('usage carries over to a new plan, and the headers follow the plan', async () => {
    const app = await start({ limiters: [{ limit: 1, plans, plan }] })
    expect(list(await app.get(), 'ratelimit-policy')).toEqual([[1, { w: 60 }]])
    const upgraded = await app.get('/', on('pro'))
    expect(draft6(upgraded)).toMatchObject({ limit: 3, remaining: 1 })
    expect(list(upgraded, 'ratelimit-policy')).toEqual([[3, { w: 60 }]])
  })

  test("a customer's own policy that is invalid is an error, not an open door", async () => {
    const app = await start({ limiters: [{ plan: () => ({ limit: '5' }) }] })
    expect(await app.statuses(1)).toEqual([500])
    expect(app.errors).toMatchObject([{ message: expect.stringContaining('limit') }])
  })
})
