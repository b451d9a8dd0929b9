import { describe, expect, test } from 'vitest'
import { freezeClock, START } from './clock.js'
import { draft6, fieldNames, legacy, list } from './fields.js'
import { frameworks } from './frameworks.js'

const clock = freezeClock()

const DRAFT_6 = ['ratelimit-limit', 'ratelimit-policy', 'ratelimit-remaining', 'ratelimit-reset']
const DRAFT_10 = ['ratelimit', 'ratelimit-policy']
const LEGACY = ['x-ratelimit-limit', 'x-ratelimit-remaining', 'x-ratelimit-reset']
const fixed = (limit, window, name) => ({ algorithm: 'fixed-window', limit, window, name })

describe.each(frameworks)('$name: headers', ({ start }) => {
  const startWith = (options) => start({ limiters: [options] })
  const firstResponse = async (options) => (await startWith(options)).get()

  test.each([
    [undefined, DRAFT_6],
    ['draft-6', DRAFT_6],
    ['draft-10', DRAFT_10],
    ['legacy', LEGACY],
    [
      ['draft-6', 'legacy'],
      [...DRAFT_6, ...LEGACY],
    ],
    [
      ['legacy', 'draft-10'],
      [...DRAFT_10, ...LEGACY],
    ],
    [false, []],
  ])('%j sends its own fields only, and Retry-After with a denial', async (headers, names) => {
    const app = await startWith({ limit: 1, headers })
    const [admitted, denied] = [await app.get(), await app.get()]
    expect([fieldNames(admitted), fieldNames(denied)]).toEqual([names, names])
    expect([admitted.headers['retry-after'], denied.headers['retry-after']]).toEqual([undefined, '60'])
  })

  describe('draft 6', () => {
    test('the default is a burst of 60, then 1 a second', async () => {
      const app = await startWith({ algorithm: 'token-bucket' })
      const response = await app.get()
      expect(draft6(response)).toEqual({ limit: 60, remaining: 59, reset: 1 })
      expect(list(response, 'ratelimit-policy')).toEqual([[60, { w: 60 }]])
      expect(await app.statuses(60)).toEqual([...Array(59).fill(200), 429])
      clock.advance(1000)
      expect(await app.statuses(2)).toEqual([200, 429])
    })

    test('Remaining counts down and Reset rounds up', async () => {
      const app = await startWith(fixed(2, '1m'))
      expect(draft6(await app.get())).toEqual({ limit: 2, remaining: 1, reset: 60 })
      clock.advance(20_900)
      expect(draft6(await app.get())).toEqual({ limit: 2, remaining: 0, reset: 40 })
    })

    test("a bucket's Limit is its burst, and its Policy is its rate", async () => {
      const response = await firstResponse({ limit: 10, window: '1s', burst: 20 })
      expect(draft6(response)).toMatchObject({ limit: 20, remaining: 19 })
      expect(list(response, 'ratelimit-policy')).toEqual([[10, { w: 1 }]])
    })

    test('of several policies the tightest is described and all are listed', async () => {
      const app = await startWith({ policies: [fixed(3, '1h'), fixed(2, '1s')] })
      const response = await app.get()
      expect(draft6(response)).toEqual({ limit: 2, remaining: 1, reset: 1 })
      expect(list(response, 'ratelimit-policy')).toEqual([
        [3, { w: 3600 }],
        [2, { w: 1 }],
      ])
      await app.get()
      clock.advance(1000)
      expect(draft6(await app.get())).toEqual({ limit: 3, remaining: 0, reset: 3599 })
    })

    test('of two policies with one quota number the longer window is listed', async () => {
      const response = await firstResponse({ policies: [fixed(5, '1s'), fixed(5, '1h'), fixed(5, '1m')] })
      expect(list(response, 'ratelimit-policy')).toEqual([[5, { w: 3600 }]])
    })
  })

  describe('draft 10', () => {
    test.each([
      ['token-bucket', 10],
      ['fixed-window', 50],
      ['sliding-window', 50],
      ['sliding-window-counter', 70],
    ])('t is the time until a %s has more to give', async (algorithm, t) => {
      const app = await startWith({ algorithm, limit: 3, headers: 'draft-10' })
      await app.get()
      clock.advance(10_000)
      await app.get()
      expect(list(await app.get(), 'ratelimit')).toEqual([['default', { r: 0, t }]])
      clock.advance(t * 1000 - 1000)
      expect(await app.statuses(1)).toEqual([429])
      clock.advance(1000)
      expect(await app.statuses(1)).toEqual([200])
    })

    test('t of a request that can never pass is the reset', async () => {
      const response = await firstResponse({ limit: 3, cost: () => 4, headers: 'draft-10' })
      expect(list(response, 'ratelimit')).toEqual([['default', { r: 3, t: 0 }]])
    })

    const headers = 'draft-10'

    test("a lone policy has the limiter's name", async () => {
      const response = await firstResponse({ ...fixed(5, '1m', 'api'), headers })
      expect(list(response, 'ratelimit-policy')).toEqual([['api', { q: 5, w: 60 }]])
      expect(list(response, 'ratelimit')).toEqual([['api', { r: 4, t: 60 }]])
    })

    test('every policy is listed with its own remaining and reset', async () => {
      const app = await startWith({ policies: [fixed(10, '1s'), fixed(10, '1h', 'hourly')], headers })
      await app.get()
      clock.advance(1500)
      const response = await app.get()
      expect(list(response, 'ratelimit-policy')).toEqual([
        ['10-per-1s', { q: 10, w: 1 }],
        ['hourly', { q: 10, w: 3600 }],
      ])
      expect(list(response, 'ratelimit')).toEqual([
        ['10-per-1s', { r: 9, t: 1 }],
        ['hourly', { r: 8, t: 3599 }],
      ])
    })

    test('a name with quotes, backslashes and separators survives parsing', async () => {
      const name = 'a "b", c\\d;q=1'
      const response = await firstResponse({ ...fixed(5, '1m', name), headers })
      expect(list(response, 'ratelimit-policy')).toEqual([[name, { q: 5, w: 60 }]])
      expect(list(response, 'ratelimit')).toEqual([[name, { r: 4, t: 60 }]])
    })

    test("a violated policy's t is not later than Retry-After", async () => {
      const app = await startWith({ limit: 3, window: '1m', headers })
      await app.statuses(3)
      const denied = await app.get()
      expect(denied.headers['retry-after']).toBe('20')
      expect(list(denied, 'ratelimit')).toEqual([['default', { r: 0, t: 20 }]])
    })
  })

  test('the legacy reset is a Unix time in seconds, rounded up', async () => {
    clock.advance(250)
    const response = await firstResponse({ ...fixed(5, '1m'), headers: 'legacy' })
    expect(legacy(response)).toEqual({ limit: 5, remaining: 4, reset: START / 1000 + 61 })
  })

  describe.each(['draft-6', 'draft-10'])('%s', (headers) => {
    async function advertised(policy) {
      const [[value, { q = value, w }]] = list(await firstResponse({ ...policy, headers }), 'ratelimit-policy')
      return { q, w }
    }

    test.each([
      [5, 500],
      [1, 300],
      [2, 1500],
    ])('%i in %i ms is advertised at the same rate over whole seconds', async (limit, window) => {
      const { q, w } = await advertised({ limit, window })
      expect([q % 1, w % 1]).toEqual([0, 0])
      expect(w).toBeGreaterThanOrEqual(1)
      expect(q * window).toBe(limit * w * 1000)
    })

    test('a limit too large for a Structured Field is sent as the largest integer it has', async () => {
      expect(await advertised(fixed(Number.MAX_SAFE_INTEGER, '1m'))).toEqual({ q: 999_999_999_999_999, w: 60 })
    })
  })

  test('the error response of a handler that throws keeps the headers', async () => {
    const handle = () => Promise.reject(new Error('the handler failed'))
    const app = await start({
      limiters: [{ ...fixed(9, '1h'), headers: ['draft-6', 'legacy'] }],
      routes: [{ path: '/', limiters: [fixed(2, '1m')], handle }],
    })
    const response = await app.get()
    expect(response.status).toBe(500)
    expect(fieldNames(response)).toEqual([...DRAFT_6, ...LEGACY])
    expect(draft6(response)).toEqual({ limit: 2, remaining: 1, reset: 60 })
    expect(list(response, 'ratelimit-policy')).toHaveLength(2)
    expect(app.errors).toHaveLength(1)
  })

  test('an error object that is thrown again gets fresh headers, and keeps its own', async () => {
    const error = Object.assign(new Error('who are you?'), { status: 401, headers: { 'WWW-Authenticate': 'Bearer' } })
    const skip = (request) => request.url.endsWith('?skip')
    const app = await start({
      limiters: [{ limit: 5, skip }],
      routes: [{ path: '/', handle: () => Promise.reject(error) }],
    })
    await app.get()
    const response = await app.get()
    expect(response).toMatchObject({ status: 401, headers: { 'www-authenticate': 'Bearer' } })
    expect(draft6(response)).toMatchObject({ remaining: 3 })
    expect(fieldNames(await app.get('/?skip'))).toEqual([])
  })
})
