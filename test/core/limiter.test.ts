import { createLimiter, memoryStore } from '@spillway/core'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { expectThrown } from './thrown.ts'

const hourly = (limit) => ({ algorithm: 'fixed-window', limit, window: '1h' })
const watchWarnings = () => vi.spyOn(process, 'emitWarning').mockImplementation(() => {})

afterEach(() => vi.restoreAllMocks())

describe('calls', () => {
  test('consumeSync decides at once, on the same usage as consume', async () => {
    const limiter = createLimiter(hourly(3))
    expect(limiter.consumeSync('key')).toMatchObject({ allowed: true, remaining: 2 })
    expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ allowed: true, remaining: 0 })
    expect(limiter.consumeSync('key').allowed).toBe(false)
  })

  test.each(['consume', 'peek', 'reset'])('%s returns a promise on a memory store too', (call) => {
    expect(createLimiter()[call]('key')).toBeInstanceOf(Promise)
  })

  test('limiters without a store each have their own', () => {
    const [first, second] = [createLimiter(hourly(1)), createLimiter(hourly(1))]
    first.consumeSync('key')
    expect(second.consumeSync('key').allowed).toBe(true)
  })

  test('a later call does not change an earlier decision', () => {
    const limiter = createLimiter(hourly(1))
    const first = limiter.consumeSync('key')
    limiter.consumeSync('key')
    expect(first).toMatchObject({ allowed: true, retryAfterMs: 0, policies: [{ allowed: true, remaining: 0 }] })
  })

  test('a decision keeps its fields in JSON', () => {
    const logged = JSON.parse(JSON.stringify(createLimiter(hourly(3)).consumeSync('key')))
    expect(logged).toMatchObject({ allowed: true, policy: 'default', limit: 3, remaining: 2, policies: [{ limit: 3 }] })
  })

  test('a clock that gives fractions still yields whole milliseconds', () => {
    let now = 0.25
    const limiter = createLimiter({ ...hourly(1), name: 'test', store: memoryStore({ clock: () => now }) })
    limiter.consumeSync('key')
    now = 1000.4
    expect(limiter.consumeSync('key').retryAfterMs).toBe(3_599_000)
  })
})

describe('plans', () => {
  const withPlans = () => createLimiter({ ...hourly(1), plans: { pro: hourly(5), internal: [] } })

  test.each([
    ['no plan', undefined, 1],
    ['a name', 'pro', 5],
    ['the name of an empty list', 'internal', Infinity],
    ["a customer's own policy", hourly(7), 7],
    ["a customer's own list", [hourly(9), { limit: 8, window: '1d' }], 8],
  ])('%s replaces the base policies with its own, without a warning', (_title, plan, limit) => {
    const warnings = watchWarnings()
    expect(withPlans().consumeSync('key', { plan })).toMatchObject({ allowed: true, limit, remaining: limit - 1 })
    expect(warnings).not.toHaveBeenCalled()
  })

  test.each(['gold', 'PRO', '__proto__', 'constructor', 'toString'])(
    'the unknown %s gets the base policies',
    (plan) => {
      watchWarnings()
      const limiter = withPlans()
      expect(limiter.consumeSync('key', { plan })).toMatchObject({ allowed: true, limit: 1 })
      expect(limiter.consumeSync('key').allowed).toBe(false)
    },
  )

  test('unknown names get one warning, which lists the known ones', () => {
    const warnings = watchWarnings()
    const limiter = withPlans()
    for (const plan of ['gold', 'gold', 'silver']) limiter.consumeSync('key', { plan })
    expect(warnings).toHaveBeenCalledOnce()
    const [message, options] = warnings.mock.calls[0]
    expect(options).toMatchObject({ type: 'SpillwayWarning', code: 'SPILLWAY_UNKNOWN_PLAN' })
    expect(message).toContain('gold')
    expect(message).toContain('internal')
  })

  test("'base' names the base policies, as it does in metrics and overrides", () => {
    const warnings = watchWarnings()
    const limiter = withPlans()
    expect(limiter.consumeSync('key', { plan: 'base' }).limit).toBe(limiter.consumeSync('key').limit)
    expect(warnings).not.toHaveBeenCalled()
  })

  test('a limiter without plans takes any name in silence', () => {
    const warnings = watchWarnings()
    expect(createLimiter(hourly(1)).consumeSync('key', { plan: 'gold' }).limit).toBe(1)
    expect(warnings).not.toHaveBeenCalled()
  })

  test("a change to a customer's own policy takes effect, even in the same object", () => {
    const limiter = withPlans()
    const plan = hourly(2)
    limiter.consumeSync('key', { plan })
    plan.limit = 10
    expect(limiter.consumeSync('key', { plan })).toMatchObject({ limit: 10, remaining: 8 })
  })

  test("a customer's own policy is checked like any other", async () => {
    const rejection = { code: 'SPILLWAY_INVALID_OPTION', message: expect.stringContaining('limit') }
    await expect(withPlans().consume('key', { plan: hourly('10') })).rejects.toMatchObject(rejection)
  })
})

describe('a bad argument is an error and charges nothing', () => {
  const code = 'SPILLWAY_INVALID_ARGUMENT'

  async function expectRefused(key, options, mention) {
    const limiter = createLimiter(hourly(5))
    limiter.consumeSync('key')
    expectThrown(() => limiter.consumeSync(key, options), code, [mention])
    await expect(limiter.consume(key, options)).rejects.toMatchObject({ code })
    expect((await limiter.peek('key')).remaining).toBe(4)
  }

  test.each([-1, 1.5, NaN, Infinity, '2', null, 2n])('a cost of %o', (cost) => expectRefused('key', { cost }, 'cost'))

  test.each([[undefined], [null], [42], [{}], [['key']], [Promise.resolve('key')]])('a key of %o', async (key) => {
    await expectRefused(key, undefined, 'key')
    await expect(createLimiter().peek(key)).rejects.toMatchObject({ code })
    await expect(createLimiter().reset(key)).rejects.toMatchObject({ code })
  })

  test('a bare cost in place of the options', () => expectRefused('key', 3, 'cost'))

  test('a bare plan name in place of the options', () => expectRefused('key', 'pro', 'plan'))
})
