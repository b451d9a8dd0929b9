import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test } from 'vitest'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { listen } from './client.js'
import { START } from './clock.js'
import { draft6, list } from './fields.js'
import { frameworks } from './frameworks.js'
import { gate } from './gate.js'
import { protocols } from './protocols.js'
import { until } from './until.js'
import { captureWarnings, warning } from './warnings.js'

const MINUTE = 60_000

/** Answers with the status in the query, after settling for the cost in it, if any. */
async function answer({ request, response, decision }) {
  const query = new URLSearchParams(request.url.split('?')[1])
  if (query.has('cost')) await decision.settle(Number(query.get('cost')))
  // Koa turns the status into 200 unless it is set through the context.
  if (request.req) request.status = Number(query.get('status') ?? 200)
  else response.statusCode = Number(query.get('status') ?? 200)
  return 'answer'
}

function onStore(makeStore) {
  /** An app in which every request has the key `owner`. With `held`, handlers wait for that promise. */
  async function serve(start, policy, options = {}, held = undefined) {
    const clock = { now: START }
    const store = makeStore({ clock: () => clock.now })
    const limiter = createLimiter({ name: randomUUID(), store, algorithm: 'fixed-window', limit: 10, ...policy })
    const handle = (exchange) => Promise.resolve(held).then(() => answer(exchange))
    const app = await start({
      limiters: [{ limiter, key: () => 'owner', ...options }],
      routes: [{ path: '/', handle }],
    })
    const untilLeft = (remaining) => until(async () => expect(await limiter.peek('owner')).toMatchObject({ remaining }))
    return { ...app, limiter, clock, untilLeft }
  }

  describe.each(frameworks)('$name', ({ start }) => {
    test.each([
      ['all', 'all', [9, 8, 7, 6]],
      ['failures', 'failures', [10, 10, 9, 8]],
      ['successes', 'successes', [9, 8, 8, 8]],
      ['a function', (status) => status === 400, [10, 10, 9, 9]],
      ['an async function', async (status) => status === 400, [10, 10, 9, 9]],
    ])('count: %s keeps the charge of its own statuses only', async (_form, count, left) => {
      const app = await serve(start, {}, { count })
      for (const [index, status] of [200, 308, 400, 500].entries()) {
        expect((await app.get(`/?status=${status}`)).status).toBe(status)
        await app.untilLeft(left[index])
      }
    })

    test('a count that throws counts the request, and warns once', async () => {
      const warnings = captureWarnings()
      const app = await serve(start, {}, { count: () => Promise.reject(new Error('broken')) })
      expect(await app.statuses(2)).toEqual([200, 200])
      await until(() =>
        expect(warnings).toEqual([warning('SPILLWAY_CALLBACK_FAILED', expect.stringMatching(/broken/))]),
      )
      await app.untilLeft(8)
    })

    test('count leaves alone a charge that the handler settled', async () => {
      const app = await serve(start, {}, { count: 'failures' })
      await app.get('/?cost=1')
      await app.get('/?cost=3')
      expect(draft6(await app.get()).remaining).toBe(5)
    })

    test('settle replaces the reserved cost with the true one', async () => {
      const app = await serve(start, {}, { cost: 4 })
      expect(draft6(await app.get('/?cost=1')).remaining).toBe(6)
      expect(draft6(await app.get('/?cost=20')).remaining).toBe(5)
      expect(await app.statuses(1)).toEqual([429])
    })

    test('a monthly quota resets when the calendar month does', async () => {
      const app = await serve(start, { limit: 1, window: 'month' })
      app.clock.now = Date.UTC(2030, 1, 27)
      const response = await app.get()
      expect(draft6(response)).toEqual({ limit: 1, remaining: 0, reset: 2 * 86_400 })
      expect(list(response, 'ratelimit-policy')).toEqual([[1, { w: 31 * 86_400 }]])
      expect((await app.get()).headers['retry-after']).toBe(`${2 * 86_400}`)
      app.clock.now = Date.UTC(2030, 2, 1)
      expect(draft6(await app.get()).reset).toBe(31 * 86_400)
    })

    test.each([
      ['day', 1, 19],
      ['week', 7, 4 * 24 + 19],
      ['year', 366, 307 * 24 + 19],
    ])('a quota for a %s shows %i days, and resets at midnight in its zone', async (window, days, hours) => {
      const app = await serve(start, { limit: 1, window, timeZone: 'America/New_York' })
      app.clock.now = Date.UTC(2030, 1, 27, 10)
      const response = await app.get()
      expect(list(response, 'ratelimit-policy')).toEqual([[1, { w: days * 86_400 }]])
      // 27 February 2030 is a Wednesday.
      expect(draft6(response).reset).toBe(hours * 3600)
    })

    test('a blocked key gets a 429 that lasts as long as the block', async () => {
      const app = await serve(start, {})
      await app.limiter.block('owner', '10m')
      const response = await app.get()
      expect([response.status, response.headers['retry-after']]).toEqual([429, '600'])
      expect(draft6(response)).toEqual({ limit: 10, remaining: 0, reset: 600 })
      expect(response.body['violated-policies']).toHaveLength(1)
      app.clock.now += 10 * MINUTE
      expect(await app.statuses(1)).toEqual([200])
    })

    describe('a login lockout', () => {
      const WRONG = '/?status=401'
      const login = (held) => serve(start, { limit: 5, window: '1m', blockFor: '15m' }, { count: 'failures' }, held)
      const untilLocked = (app) =>
        until(async () => expect((await app.limiter.peek('owner')).retryAfterMs).toBe(15 * MINUTE))

      test('starts when too little is left for another try', async () => {
        const app = await serve(start, { limit: 5, window: '1h', blockFor: '2h' }, { count: 'failures', cost: 2 })
        expect(await app.statuses(2, WRONG)).toEqual([401, 401])
        await until(async () => expect((await app.limiter.peek('owner')).retryAfterMs).toBe(120 * MINUTE))
      })

      test('lasts 15 minutes from the fifth failure, however often it is tried', async () => {
        const app = await login()
        expect(await app.statuses(5, WRONG)).toEqual(Array(5).fill(401))
        await untilLocked(app)
        app.clock.now += 15 * MINUTE - 1
        expect(await app.get()).toMatchObject({ status: 429, headers: { 'retry-after': '1' } })
        app.clock.now += 1
        expect(await app.statuses(1)).toEqual([200])
      })

      test('costs a success nothing, even on the last attempt', async () => {
        const app = await login()
        await app.statuses(4, WRONG)
        expect(await app.statuses(6)).toEqual(Array(6).fill(200))
        await app.untilLeft(1)
      })

      test('lets five of twenty parallel guesses through, and then locks', async () => {
        const { open, opened } = gate()
        const app = await login(opened)
        const statuses = []
        const guesses = Array.from({ length: 20 }, async () => statuses.push((await app.get(WRONG)).status))
        await until(() => expect(statuses).toEqual(Array(15).fill(429)))
        open()
        await Promise.all(guesses)
        expect(app.handled).toHaveLength(5)
        await untilLocked(app)
      })

      test('does not start when parallel successes crowd out a request', async () => {
        const { open, opened } = gate()
        const app = await login(opened)
        const logins = Array.from({ length: 5 }, () => app.get())
        await app.untilLeft(0)
        expect(await app.statuses(1)).toEqual([429])
        open()
        await Promise.all(logins)
        await app.untilLeft(5)
        expect(await app.statuses(1)).toEqual([200])
      })
    })
  })

  test.each(protocols)('$name: an aborted request stays counted, and can start the block', async ({ start }) => {
    const { open, opened } = gate()
    const app = await serve(start, { limit: 1, blockFor: '15m' }, { count: 'failures' }, opened)
    const call = await app.open()
    await app.untilLeft(0)
    await call.leave()
    open()
    await until(async () => expect((await app.limiter.peek('owner')).retryAfterMs).toBe(15 * MINUTE))
  })
}

describe('in memory', () => onStore(memoryStore))

describeRedis('on Redis', () => onStore(useRedis().store))

test("a Fastify route does not inherit the plugin's count", async () => {
  const fastify = Fastify()
  await fastify.register(rateLimit, { limit: 1, window: '1h', count: 'failures' })
  fastify.get('/', { config: { rateLimit: { limit: 2, window: '1h' } } }, async () => 'ok')
  await fastify.ready()
  expect(await (await listen(fastify.server)).statuses(3)).toEqual([200, 200, 429])
})
