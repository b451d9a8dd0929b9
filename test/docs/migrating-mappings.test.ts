// Gives the same calls to another library and to what docs/migrating.md puts in its place.
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createLimiter } from '@spillway/core'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import express from 'express'
import Fastify from 'fastify'
import Koa from 'koa'
import { BurstyRateLimiter, RateLimiterMemory, RateLimiterUnion } from 'rate-limiter-flexible'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock, START } from '../http/clock.js'
import { ROOT } from './pages.js'
import { sampleFinder } from './sample-finder.js'

const sampleWith = sampleFinder('docs/migrating.md', 'migrating-mappings')
const peer = createRequire(join(ROOT, 'bench/package.json'))
const clock = freezeClock()
const MINUTE = 60_000
const TEN = { algorithm: 'fixed-window', limit: 10, window: '60s' }

/** How many of `count` calls in turn are admitted, by either library. */
async function admitted(count, call) {
  let total = 0
  for (let index = 0; index < count; index++) {
    const result = await call(index).catch((denial) => (denial instanceof Error ? Promise.reject(denial) : false))
    if (result.allowed ?? result) total++
  }
  return total
}

describe('rate-limiter-flexible', () => {
  const oldLimiter = (options = {}) => new RateLimiterMemory({ points: 10, duration: 60, ...options })

  test('customDuration: the sample admits the same while each key keeps its duration', async () => {
    const { consume } = await sampleWith('customDuration')
    const old = oldLimiter()
    const seen = []
    for (const pause of [0, MINUTE + 1, 60 * MINUTE]) {
      clock.advance(pause)
      for (const [user, options] of Object.entries({ trial: { customDuration: 3600 }, paid: {} })) {
        seen.push(await admitted(12, () => consume(user, user === 'trial')))
        expect(seen.at(-1)).toBe(await admitted(12, () => old.consume(user, 1, options)))
      }
    }
    expect(seen).toEqual([10, 10, 0, 10, 10, 10])
  })

  test('customDuration: a key with two durations gets 20, not 10', async () => {
    const { consume } = await sampleWith('customDuration')
    const old = oldLimiter()
    expect(await admitted(30, (n) => old.consume('both', 1, n % 2 ? { customDuration: 3600 } : {}))).toBe(10)
    expect(await admitted(30, (n) => consume('both', n % 2 === 1))).toBe(20)
  })

  test('customDuration until midnight: align matches it, and a computed window denies nothing', async () => {
    const [old, computed] = [oldLimiter(), createLimiter()]
    const aligned = createLimiter({ ...TEN, window: '1d', align: true })
    const secondsLeft = () => 86_400 - ((Date.now() / 1000) % 86_400)
    const eachSecond = (call) =>
      admitted(15, () => {
        clock.advance(1000)
        return call()
      })
    for (const hours of [23, 24]) {
      vi.setSystemTime(START + hours * 60 * MINUTE)
      expect(await eachSecond(() => old.consume('user', 1, { customDuration: secondsLeft() }))).toBe(10)
      expect(await eachSecond(() => aligned.consume('user'))).toBe(10)
      expect(await eachSecond(() => computed.consume('user', { plan: { ...TEN, window: `${secondsLeft()}s` } }))).toBe(
        15,
      )
    }
  })

  test.each([
    [0, 3, 7],
    [4, 3, 3],
    [8, 5, 0],
  ])('penalty: after %i calls and a penalty of %i, both admit %i', async (calls, amount, left) => {
    const { points, penalty } = await sampleWith('function penalty')
    const [old, user] = [oldLimiter(), `after-${calls}`]
    for (const limiter of [old, points]) await admitted(calls, () => limiter.consume(user))
    await old.penalty(user, amount)
    await penalty(user, amount)
    for (const limiter of [old, points]) expect(await admitted(12, () => limiter.consume(user))).toBe(left)
    clock.advance(MINUTE + 1)
    for (const limiter of [old, points]) expect(await admitted(12, () => limiter.consume(user))).toBe(10)
  })

  test("reward: the sample gives a call's own point back", async () => {
    const { attempt } = await sampleWith('function attempt')
    const old = oldLimiter()
    const oldAttempt = (succeeds) => old.consume('user').then(() => (succeeds ? old.reward('user') : true))
    expect(await admitted(30, (n) => oldAttempt(n % 2 === 0))).toBe(20)
    expect(await admitted(30, (n) => attempt('user', async () => n % 2 === 0))).toBe(20)
  })

  test('reward: settle cannot give extra points, and grant can', async () => {
    const [old, moved] = [oldLimiter(), createLimiter(TEN)]
    await old.consume('user', 4)
    await old.reward('user', 5)
    const decision = await moved.consume('user', { cost: 4 })
    await expect(async () => decision.settle(4 - 5)).rejects.toThrow('cost')
    expect(await admitted(20, () => old.consume('user'))).toBe(11)
    await moved.grant('user', 5)
    expect(await admitted(20, () => moved.consume('user'))).toBe(11)
  })

  test('execEvenly: a leaky bucket admits as many only with maxWait', async () => {
    vi.useFakeTimers({ now: START })
    const old = oldLimiter({ execEvenly: true })
    const calls = Promise.allSettled(Array.from({ length: 12 }, () => old.consume('user')))
    await vi.advanceTimersByTimeAsync(MINUTE)
    expect((await calls).filter(({ status }) => status === 'fulfilled')).toHaveLength(10)

    const leaky = { ...TEN, algorithm: 'leaky-bucket' }
    const [patient, plain] = [createLimiter({ ...leaky, maxWait: '60s' }), createLimiter(leaky)]
    expect(await admitted(12, () => patient.consume('user'))).toBe(10)
    expect(await admitted(12, () => plain.consume('user'))).toBe(6)
  })

  test('block: only the old one shortens a block and resets the count', async () => {
    const [old, moved] = [oldLimiter(), createLimiter(TEN)]
    for (const limiter of [old, moved]) await admitted(4, () => limiter.consume('user'))
    for (const seconds of [20, 5]) await Promise.all([old.block('user', seconds), moved.block('user', `${seconds}s`)])
    clock.advance(6000)
    expect([await admitted(12, () => old.consume('user')), await admitted(12, () => moved.consume('user'))]).toEqual([
      10, 0,
    ])
    clock.advance(15_000)
    expect(await admitted(12, () => moved.consume('user'))).toBe(6)
  })

  test('BurstyRateLimiter: a burst of the sum admits as many at once', async () => {
    const old = new BurstyRateLimiter(oldLimiter(), oldLimiter({ points: 5, duration: 600 }))
    const moved = createLimiter({ limit: 10, window: '60s', burst: 15 })
    for (const limiter of [old, moved]) expect(await admitted(20, () => limiter.consume('user'))).toBe(15)
  })

  test('RateLimiterUnion: only the old one charges a denied call', async () => {
    const hourly = oldLimiter({ keyPrefix: 'hour', points: 100, duration: 3600 })
    const old = new RateLimiterUnion(oldLimiter(), hourly)
    const moved = createLimiter({ policies: [TEN, { ...TEN, limit: 100, window: '1h' }] })
    for (const limiter of [old, moved]) expect(await admitted(15, () => limiter.consume('user'))).toBe(10)
    expect((await hourly.get('user')).remainingPoints).toBe(85)
    expect((await moved.peek('user')).policies[1].remaining).toBe(90)
  })
})

describe('express-rate-limit', () => {
  const { rateLimit: oldRateLimit } = peer('express-rate-limit')
  const serve = (middleware) =>
    listen(createServer(express().use(middleware, (req, res) => res.sendStatus(Number(req.get('status') ?? 200)))))

  test('a function for the limit: the sample admits the same through the hour', async () => {
    const { hourly } = await sampleWith('function hourly')
    const limit = (req) => Number(req.get('limit'))
    const apps = [await serve(oldRateLimit({ windowMs: 60 * MINUTE, limit })), await serve(hourly(limit))]
    for (const [pause, headers, expected] of [
      [0, { limit: '2' }, [200, 200]],
      [5 * MINUTE, { limit: '3' }, [200, 429]],
      [56 * MINUTE, { limit: '1' }, [200, 429]],
    ]) {
      clock.advance(pause)
      for (const app of apps) expect(await app.statuses(2, '/', headers)).toEqual(expected)
    }
  })

  test.each([
    [{ skipSuccessfulRequests: true }, 'failures', [200, 401, 200, 500, 429]],
    [{ skipFailedRequests: true }, 'successes', [200, 401, 200, 429, 429]],
  ])('%o is count: %s', async (options, count, expected) => {
    const requests = ['200', '401', '200', '500', '200'].map((status) => ({ status }))
    for (const middleware of [oldRateLimit({ limit: 2, ...options }), expressRateLimit({ ...TEN, limit: 2, count })]) {
      expect(await (await serve(middleware)).statusesOf(requests)).toEqual(expected)
    }
  })

  test.each([
    [{}, 'legacy'],
    [{ standardHeaders: true }, ['draft-6', 'legacy']],
    [{ standardHeaders: 'draft-6', legacyHeaders: false }, 'draft-6'],
  ])('%o sends the same headers as %j', async (options, headers) => {
    async function sentBy(middleware) {
      const response = await (await serve(middleware)).get()
      return Object.fromEntries(Object.entries(response.headers).filter(([name]) => name.includes('ratelimit')))
    }
    expect(await sentBy(expressRateLimit({ ...TEN, headers }))).toEqual(
      await sentBy(oldRateLimit({ limit: 10, ...options })),
    )
  })
})

test("@fastify/rate-limit: a route's limit replaces the plugin's only with global: false", async () => {
  async function admittedBy(plugin, options, rateLimit) {
    const server = Fastify()
    onTestFinished(() => server.close())
    await server.register(plugin, options)
    server.get('/', { config: { rateLimit } }, () => [])
    return admitted(5, async () => (await server.inject('/')).statusCode === 200)
  }
  expect(await admittedBy(peer('@fastify/rate-limit'), { max: 1 }, { max: 3 })).toBe(3)
  expect(await admittedBy(fastifyRateLimit, { limit: 1 }, { limit: 3, global: false })).toBe(3)
  expect(await admittedBy(fastifyRateLimit, { limit: 1 }, { limit: 3 })).toBe(1)
})

test('koa-ratelimit: a client on both lists is refused there, and skipped here', async () => {
  async function statusUnder(middleware) {
    const app = new Koa().use(middleware).use((ctx) => {
      ctx.body = 'ok'
    })
    return (await (await listen(createServer(app.callback()))).get()).status
  }
  const [always, plan] = [() => true, () => ({ limit: 0 })]
  const old = peer('koa-ratelimit')({ driver: 'memory', db: new Map(), whitelist: always, blacklist: always })
  expect(await statusUnder(old)).toBe(403)
  expect(await statusUnder(koaRateLimit({ plan }))).toBe(429)
  expect(await statusUnder(koaRateLimit({ plan, skip: always }))).toBe(200)
})
