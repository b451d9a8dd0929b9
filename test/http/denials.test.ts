import { describe, expect, test, vi } from 'vitest'
import { freezeClock } from './clock.js'
import { draft6 } from './fields.js'
import { frameworks } from './frameworks.js'

const clock = freezeClock()

describe.each(frameworks)('$name', ({ start, handler }) => {
  describe('a denial', () => {
    test('is a quota-exceeded problem, and no error to the framework', async () => {
      const app = await start({ limiters: [{ name: 'a "quoted" name', limit: 1 }] })
      await app.get()
      const denied = await app.get()
      expect(denied).toMatchObject({ status: 429, type: 'application/problem+json' })
      expect(denied.body).toMatchObject({
        type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
        title: expect.any(String),
        'violated-policies': ['a "quoted" name'],
      })
      expect(app.handled).toHaveLength(1)
      expect(app.errors).toEqual([])
    })

    test('names each violated policy and waits for the slowest', async () => {
      const policies = [
        { name: 'second', limit: 1, window: '1s' },
        { name: 'minute', limit: 5, window: '1m' },
        { name: 'hour', limit: 1, window: '1h' },
      ]
      const app = await start({ limiters: [{ policies }] })
      await app.get()
      const denied = await app.get()
      expect(denied.body['violated-policies']).toEqual(['second', 'hour'])
      expect(denied.headers['retry-after']).toBe('3600')
    })

    test('of a POST with a body is answered too', async () => {
      const app = await start({ limiters: [{ limit: 0 }], routes: [{ method: 'post', path: '/' }] })
      const denied = await app.request.post('/').send({ text: 'x'.repeat(10_000) })
      expect(denied).toMatchObject({ status: 429, body: { 'violated-policies': ['default'] } })
    })
  })

  describe('Retry-After', () => {
    test.each(['fixed-window', 'sliding-window', 'token-bucket'])(
      'at 1 a minute is 15 after 45.5 s and 1 after 59.6 s (%s)',
      async (algorithm) => {
        const app = await start({ limiters: [{ algorithm, limit: 1, window: '1m' }] })
        await app.get()
        clock.advance(45_500)
        expect((await app.get()).headers).toMatchObject({ 'retry-after': '15', 'ratelimit-reset': '15' })
        clock.advance(14_100)
        expect((await app.get()).headers).toMatchObject({ 'retry-after': '1', 'ratelimit-reset': '1' })
        clock.advance(1000)
        expect(await app.statuses(1)).toEqual([200])
      },
    )

    test.each([
      { algorithm: 'fixed-window' },
      { algorithm: 'sliding-window' },
      { algorithm: 'sliding-window-counter' },
      { algorithm: 'token-bucket' },
      { algorithm: 'leaky-bucket', maxWait: 0 },
    ])('is the first whole second at which a retry succeeds ($algorithm)', async (policy) => {
      const app = await start({ limiters: [{ ...policy, limit: 7, window: '1m', cost: 4 }] })
      await app.get()
      for (const pause of [1, 450, 999]) {
        clock.advance(pause)
        const denied = await app.get()
        const seconds = Number(denied.headers['retry-after'])
        expect(draft6(denied).reset).toBe(seconds)
        clock.advance((seconds - 1) * 1000)
        expect(await app.statuses(1)).toEqual([429])
        clock.advance(1000)
        expect(await app.statuses(1)).toEqual([200])
      }
    })

    test('is 1 when the wait is a millisecond', async () => {
      const app = await start({ limiters: [{ limit: 1, window: 1 }] })
      await app.get()
      expect((await app.get()).headers['retry-after']).toBe('1')
    })

    test.each([{ limit: 0 }, { limit: 3, cost: 4 }])('is absent when the call can never pass: %j', async (options) => {
      const app = await start({ limiters: [options] })
      const denied = await app.get()
      expect(denied.status).toBe(429)
      expect(denied.headers).not.toHaveProperty('retry-after')
      expect(draft6(denied)).toEqual({ limit: options.limit, remaining: options.limit, reset: expect.any(Number) })
    })
  })

  describe('handler', () => {
    test('writes the denial, with the status, the headers and the decision set already', async () => {
      const handle = vi.fn(({ decision }) => ({ allowed: decision.allowed, wait: decision.retryAfterMs }))
      const app = await start({ limiters: [{ limit: 1, handler: handler(handle) }] })
      expect(await app.statuses(1)).toEqual([200])
      const denied = await app.get()
      expect(denied).toMatchObject({ status: 429, type: 'application/json', headers: { 'retry-after': '60' } })
      expect(denied.body).toEqual({ allowed: false, wait: 60_000 })
      expect(draft6(denied)).toEqual({ limit: 1, remaining: 0, reset: 60 })
      expect(handle).toHaveBeenCalledTimes(1)
      expect(app.handled).toHaveLength(1)
    })

    test('may take its time without the route running', async () => {
      const slowly = () => new Promise((resolve) => setImmediate(resolve, 'slow down'))
      const app = await start({ limiters: [{ limit: 0, key: async () => 'owner', handler: handler(slowly) }] })
      expect(await app.get()).toMatchObject({ status: 429, text: 'slow down' })
      expect(app.handled).toEqual([])
    })

    const raise = () => {
      throw Object.assign(new Error('the handler failed'), { status: 429 })
    }

    test.each([
      ['throws', raise],
      ['rejects', async () => raise()],
    ])('reaches the error handling, with the headers, when it %s', async (_how, fail) => {
      const app = await start({ limiters: [{ limit: 1, handler: fail }] })
      await app.get()
      expect(await app.get()).toMatchObject({ status: 429, headers: { 'retry-after': '60', 'ratelimit-limit': '1' } })
      expect(app.errors).toMatchObject([{ message: 'the handler failed' }])
      expect(app.handled).toHaveLength(1)
    })
  })
})
