import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test, vi } from 'vitest'
import { starter } from '../conformance/fixture.ts'

let keys = 0
/** What a new key is told under `plan`. */
const under = (limiter, plan) => limiter.consumeSync(`${keys++}`, { plan })
const limitsUnder = (limiter, plan) => under(limiter, plan).policies.map(({ limit }) => limit)
const hidden = (object, option, value) => Object.defineProperty(object, option, { value })

/** The check lists a policy's entries, and the look-up of a known plan does not. */
function isChecked(limiter, plan) {
  const entries = vi.spyOn(Object, 'entries')
  under(limiter, plan)
  const checked = entries.mock.calls.some(([object]) => object === plan)
  entries.mockRestore()
  return checked
}

describe('a plan given as an object on each call', () => {
  test('is checked once, however many objects say it', () => {
    const limiter = createLimiter()
    expect(isChecked(limiter, { limit: 5, window: '1h' })).toBe(true)
    expect(isChecked(limiter, { limit: 5, window: '1h' })).toBe(false)
    expect(isChecked(limiter, { limit: 5, burst: undefined, window: '1h', other: undefined })).toBe(false)
    expect(isChecked(limiter, Object.assign(Object.create(null), { limit: 5, window: '1h' }))).toBe(false)
    expect(isChecked(limiter, { limit: 6, window: '1h' })).toBe(true)
  })

  test('follows changes to the object', () => {
    const limiter = createLimiter()
    const plan = { limit: 5 }
    expect(limitsUnder(limiter, plan)).toEqual([5])
    plan.limit = 6
    expect(limitsUnder(limiter, plan)).toEqual([6])
    plan.burst = 9
    expect(limitsUnder(limiter, plan)).toEqual([9])
    plan.burst = undefined
    expect(limitsUnder(limiter, plan)).toEqual([6])
    delete plan.limit
    expect(limitsUnder(limiter, plan)).toEqual([60])
    expect(limitsUnder(limiter, { limit: 5 })).toEqual([5])
  })

  test('follows changes to a list, and tells lists from policies', () => {
    const limiter = createLimiter()
    const plan = [{ limit: 5 }]
    expect(under(limiter, plan).policy).toBe('5-per-1m')
    expect(under(limiter, plan[0]).policy).toBe('default')
    plan.push({ limit: 7, window: '1h' })
    expect(limitsUnder(limiter, plan)).toEqual([5, 7])
    expect(limitsUnder(limiter, plan.reverse())).toEqual([7, 5])
    expect(limitsUnder(limiter, [{ limit: 5 }, { window: '1h' }])).toEqual([5, 60])
    expect(limitsUnder(limiter, [{ limit: 5, window: '1h' }, {}])).toEqual([5, 60])
    expect(limitsUnder(limiter, [{}, { limit: 5, window: '1h' }])).toEqual([60, 5])
    expect(limitsUnder(limiter, [])).toEqual([])
    expect(limitsUnder(limiter, {})).toEqual([60])
  })

  test('follows changes to a list in blockFor', () => {
    const limiter = createLimiter()
    const blockFor = ['1m', '1h']
    expect(under(limiter, { limit: 0, blockFor }).blockedMs).toBe(60_000)
    blockFor[0] = '2m'
    expect(under(limiter, { limit: 0, blockFor }).blockedMs).toBe(120_000)
    expect(under(limiter, { limit: 0, blockFor: ['1m', '1h'] }).blockedMs).toBe(60_000)
  })

  test('knows a Date by its time', async () => {
    const { limiter } = await starter((clock) => memoryStore({ clock }))()
    const daily = (anchor) => ({ algorithm: 'fixed-window', window: 'day', anchor })
    const anchor = new Date('2025-06-01T01:00Z')
    expect(under(limiter, daily(anchor)).resetMs).toBe(3_600_000)
    expect(isChecked(limiter, daily(new Date(anchor)))).toBe(false)
    anchor.setUTCHours(2)
    expect(under(limiter, daily(anchor)).resetMs).toBe(7_200_000)
    for (const bad of [anchor.getTime(), new Date(Number.NaN), { '[time]': anchor.getTime() }]) {
      expect(() => under(limiter, daily(bad))).toThrow(/plan\.anchor/)
    }
  })

  test('shares usage whatever the order of its options', () => {
    const limiter = createLimiter()
    const plans = [
      { limit: 9, window: '1h', burst: 5 },
      { burst: 5, window: '1h', limit: 9 },
    ]
    expect([...plans, ...plans].map((plan) => limiter.consumeSync('key', { plan }).remaining)).toEqual([4, 3, 2, 1])
    expect(limitsUnder(limiter, { limit: 5, window: '1h', burst: 9 })).toEqual([9])
  })

  class Tier {
    get limit() {
      return 5
    }
  }

  test.each([
    ['a null prototype', () => Object.assign(Object.create(null), { limit: 5 })],
    ['an inherited option', () => Object.create({ limit: 5 })],
    ['an inherited option that is not enumerable', () => Object.create(hidden({}, 'limit', 5))],
    ['an option that is not enumerable', () => hidden({}, 'limit', 5)],
    ["a class's getter", () => new Tier()],
    ['a getter of its own', () => Object.defineProperty({}, 'limit', { get: () => 5, enumerable: true })],
  ])('with %s is read in full, and never taken for another', (_, make) => {
    const limiter = createLimiter()
    for (let round = 0; round < 2; round++) {
      expect(limitsUnder(limiter, make())).toEqual([5])
      expect(limitsUnder(limiter, {})).toEqual([60])
      expect(limitsUnder(limiter, [make()])).toEqual([5])
      expect(limitsUnder(limiter, [{}])).toEqual([60])
    }
  })

  test("with a getter that changes, or behind a proxy, never sets another plan's limits", () => {
    const limiter = createLimiter()
    let reads = 0
    under(limiter, Object.defineProperty({}, 'limit', { get: () => ++reads, enumerable: true }))
    for (let limit = 1; limit <= reads; limit++) expect(limitsUnder(limiter, { limit })).toEqual([limit])
    const proxy = new Proxy({}, { get: (target, option) => (option === 'limit' ? 5 : target[option]) })
    expect(limitsUnder(limiter, proxy)).toEqual([5])
    expect(limitsUnder(limiter, {})).toEqual([60])
  })

  const circular = { limit: 5 }
  circular.window = circular

  test.each(
    [
      { limit: '5' },
      { limit: 5, burst: null },
      { limit: 5, max: 1 },
      { limit: [5] },
      { '[length]': 0 },
      { length: 0 },
      [{ limit: 5 }, { limit: 5 }],
      [{ limit: 5 }, undefined],
      [[{ limit: 5 }]],
      circular,
    ].map((plan) => [plan]),
  )('throws every time if it is bad: %o', (plan) => {
    const limiter = createLimiter()
    for (const good of [{ limit: 5 }, [], [{ limit: 5 }], Object.create({ limit: 5, max: 1 })]) under(limiter, good)
    for (let call = 0; call < 3; call++) expect(() => under(limiter, plan)).toThrow(/plan/)
  })

  test('takes an override for its key alone, until that is cleared', async () => {
    const limiter = createLimiter({ admin: true })
    const limitOf = (key) => limiter.consumeSync(key, { plan: { limit: 5 } }).limit
    expect(limitOf('acme')).toBe(5)
    await limiter.admin.override({ limit: 50 }, { key: 'acme' })
    expect(['acme', 'other', 'acme'].map(limitOf)).toEqual([50, 5, 50])
    await limiter.admin.clearOverride({ key: 'acme' })
    expect(limitOf('acme')).toBe(5)
  })

  test('is forgotten past 10,000 plans, and its usage is not', () => {
    const limiter = createLimiter()
    const first = () => ({ limit: 3, window: '1d' })
    limiter.consumeSync('key', { plan: first() })
    const limits = Array.from({ length: 9999 }, (_, index) => index + 1)
    expect(limits.map((limit) => under(limiter, { limit }).limit)).toEqual(limits)
    // One that is never kept takes no room.
    under(limiter, new Tier())
    expect(isChecked(limiter, first())).toBe(false)
    expect(limitsUnder(limiter, { limit: 10_000 })).toEqual([10_000])
    expect(isChecked(limiter, first())).toBe(true)
    expect(isChecked(limiter, first())).toBe(false)
    expect(limiter.consumeSync('key', { plan: first() }).remaining).toBe(1)
  })
})
