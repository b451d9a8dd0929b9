import { createLimiter } from '@spillway/core'
import { describe, expect, test, vi } from 'vitest'
import { freezeClock } from './clock.js'
import { draft6, fieldNames } from './fields.js'
import { frameworks } from './frameworks.js'

freezeClock()

const costing = (cost) => ({ 'X-Cost': String(cost) })
const cost = (request) => Number(request.headers['x-cost'])

describe.each(frameworks)('$name', ({ start }) => {
  describe('cost', () => {
    test('a number is charged for every request', async () => {
      const app = await start({ limiters: [{ limit: 5, cost: 2 }] })
      expect(await app.statuses(3)).toEqual([200, 200, 429])
    })

    test.each([
      ['a plain function', cost],
      ['an async function', async (request) => cost(request)],
    ])('%s prices each request, and a denial charges nothing', async (_kind, cost) => {
      const app = await start({ limiters: [{ limit: 10, cost }] })
      expect(await app.statusesOf([8, 5, 2, 1, 0].map(costing))).toEqual([200, 429, 200, 429, 200])
    })

    test.each([-1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '2'])(
      '%o is an error and charges nothing',
      async (bad) => {
        const app = await start({ limiters: [{ limit: 5, cost: vi.fn(() => 1).mockReturnValueOnce(bad) }] })
        expect(await app.statuses(1)).toEqual([500])
        expect(app.errors).toMatchObject([
          { code: 'SPILLWAY_INVALID_ARGUMENT', message: expect.stringMatching('cost') },
        ])
        expect(draft6(await app.get())).toMatchObject({ remaining: 4 })
      },
    )
  })

  describe('skip', () => {
    const internal = (request) => request.headers['x-internal'] === 'yes'

    test.each([
      ['a plain function', internal],
      ['an async function', async (request) => internal(request)],
    ])('true from %s leaves the request uncharged and without headers', async (_kind, skip) => {
      const app = await start({ limiters: [{ limit: 1, skip }] })
      const skipped = { 'X-Internal': 'yes' }
      expect(fieldNames(await app.get('/', skipped))).toEqual([])
      expect(await app.statusesOf([{}, {}, skipped])).toEqual([200, 429, 200])
    })

    test.each([1, 'true', {}, undefined])('%j is not true, so the request is limited', async (value) => {
      const app = await start({ limiters: [{ limit: 1, skip: () => value }] })
      expect(await app.statuses(2)).toEqual([200, 429])
    })

    test('a skipped request needs no key', async () => {
      const key = vi.fn()
      const app = await start({ limiters: [{ limit: 0, skip: () => true, key }] })
      expect(await app.statuses(1)).toEqual([200])
      expect(key).not.toHaveBeenCalled()
    })
  })

  describe.each([
    ['key', 'owner'],
    ['plan', undefined],
    ['cost', 1],
    ['skip', false],
  ])('the %s callback', (option, value) => {
    test("is called once, with the framework's own request", async () => {
      const callback = vi.fn(() => value)
      const handle = ({ request }) => ({ same: request === callback.mock.calls[0][0] })
      const app = await start({ limiters: [{ [option]: callback }], routes: [{ path: '/', handle }] })
      expect((await app.get()).body).toEqual({ same: true })
      expect(callback).toHaveBeenCalledTimes(1)
    })

    const failure = new Error('the callback failed')
    const raise = () => {
      throw failure
    }

    test.each([
      ['throws', raise],
      ['rejects', async () => raise()],
    ])('reaches the error handling with nothing charged when it %s', async (_how, fail) => {
      const callback = vi.fn(() => value).mockImplementationOnce(fail)
      const app = await start({ limiters: [{ limit: 1, [option]: callback }] })
      expect(await app.statuses(3)).toEqual([500, 200, 429])
      expect(app.errors).toEqual([failure])
      expect(app.handled).toHaveLength(1)
    })
  })

  // To a callback-style framework, an empty error means "go on", and Express reads 'route' as "try the next one".
  test.each([undefined, 'route'])('a callback that rejects with %j is still an error', async (reason) => {
    const app = await start({ limiters: [{ limit: 0, key: () => Promise.reject(reason) }] })
    expect((await app.request.get('/').timeout(5000)).status).toBe(500)
    expect(app.handled).toEqual([])
  })

  test('async callbacks combine, and simultaneous requests get exactly the limit', async () => {
    const limiter = createLimiter({ limit: 1, plans: { pro: { limit: 10 } } })
    const callbacks = {
      skip: async () => false,
      key: async () => 'owner',
      plan: async () => 'pro',
      cost: async () => 2,
    }
    const app = await start({ limiters: [{ limiter, ...callbacks }] })
    const responses = await Promise.all(Array.from({ length: 20 }, () => app.get()))
    expect(responses.map(({ status }) => status).sort()).toEqual([...Array(5).fill(200), ...Array(15).fill(429)])
    expect(await limiter.peek('owner', { plan: 'pro' })).toMatchObject({ remaining: 0 })
  })
})
