// Gives the same requests to @nestjs/throttler or hono-rate-limiter, and to what docs/migrating.md puts in its place.
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { NestFactory } from '@nestjs/core'
import { createLimiter } from '@spillway/core'
import { rateLimit } from '@spillway/hono'
import { RateLimit, RateLimitGuard, RateLimitModule } from '@spillway/nest'
import { Hono } from 'hono'
import { describe, expect, onTestFinished, test } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { ROOT } from './pages.js'
import { sampleFinder } from './sample-finder.js'

const sampleWith = sampleFinder('docs/migrating.md', 'migrating-frameworks')
writeFileSync(
  join(ROOT, 'test/docs/dist/migrating-frameworks/tsconfig.json'),
  JSON.stringify({ compilerOptions: { experimentalDecorators: true } }),
)
const peer = createRequire(join(ROOT, 'bench/package.json'))
const clock = freezeClock()

describe('@nestjs/throttler', () => {
  const { Throttle, ThrottlerGuard, ThrottlerModule } = peer('@nestjs/throttler')
  const { Controller, Get } = peer('@nestjs/common')

  async function serve(factory, root) {
    const app = await factory.create(root, { logger: false, abortOnError: false })
    onTestFinished(() => app.close())
    await app.init()
    return listen(createServer(app.getHttpAdapter().getInstance()))
  }

  function shop(limiter, guard, onSearch = []) {
    class Shop {
      items() {}
      search() {}
    }
    for (const [method, decorators] of Object.entries({ items: [], search: onSearch })) {
      for (const decorate of [Get(method), ...decorators])
        decorate(Shop.prototype, method, { value: Shop.prototype[method] })
    }
    Controller()(Shop)
    const providers = [{ provide: 'APP_GUARD', useClass: guard }]
    return { module: class App {}, imports: [limiter], providers, controllers: [Shop] }
  }

  const throttled = (options, onSearch = []) =>
    serve(peer('@nestjs/core').NestFactory, shop(ThrottlerModule.forRoot([options]), ThrottlerGuard, onSearch))
  const limited = (options) => serve(NestFactory, shop(RateLimitModule.forRoot(options), RateLimitGuard))
  const admitted = async (app, count, path) =>
    (await app.statuses(count, path)).filter((status) => status === 200).length

  test('the sample admits the same on each route, through a block and after it', async () => {
    const old = await throttled({ ttl: 60_000, limit: 10 }, [Throttle({ default: { limit: 3 } })])
    const moved = await serve(NestFactory, (await sampleWith('ShopController')).AppModule)
    for (const [pause, count, items, search] of [
      [0, 2, 2, 2],
      [30_000, 12, 8, 1],
      // The first two have left the window, but the block lasts.
      [31_000, 2, 0, 0],
      [30_000, 12, 10, 3],
    ]) {
      clock.advance(pause)
      for (const app of [old, moved]) {
        expect([await admitted(app, count, '/items'), await admitted(app, count, '/search')]).toEqual([items, search])
      }
    }
  })

  test("only here do the routes share the module's limit", async () => {
    const both = async (app) => (await admitted(app, 3, '/items')) + (await admitted(app, 3, '/search'))
    expect(await both(await throttled({ ttl: 60_000, limit: 2 }))).toBe(4)
    expect(await both(await limited({ window: 60_000, limit: 2 }))).toBe(2)
  })

  test('routes that shared a count through generateKey share one limiter, since a key alone multiplies it', async () => {
    const both = async (app) => (await admitted(app, 3, '/items')) + (await admitted(app, 3, '/search'))
    const onEach = (options) => {
      const root = shop(RateLimitModule.forRoot({ global: false }), RateLimitGuard, [RateLimit(options)])
      const { prototype } = root.controllers[0]
      RateLimit(options)(prototype, 'items', { value: prototype.items })
      return serve(NestFactory, root)
    }
    expect(await both(await throttled({ ttl: 60_000, limit: 2, generateKey: () => 'all' }))).toBe(2)
    expect(await both(await onEach({ limit: 2, key: () => 'all' }))).toBe(4)
    expect(await both(await onEach({ limiter: createLimiter({ limit: 2 }), key: () => 'all' }))).toBe(2)
  })

  test("only there does a block's end reset the count", async () => {
    const old = await throttled({ ttl: 60_000, limit: 2, blockDuration: 1000 })
    const moved = await limited({ algorithm: 'sliding-window', window: 60_000, limit: 2, blockFor: 1000 })
    for (const app of [old, moved]) expect(await admitted(app, 3, '/items')).toBe(2)
    clock.advance(2000)
    expect([await admitted(old, 3, '/items'), await admitted(moved, 3, '/items')]).toEqual([2, 0])
  })

  test.each([[{ ttl: 60_000, limit: 2 }], [[{ window: 60_000, limit: 2 }]]])(
    '%j stops the app from starting',
    async (options) => {
      await expect(async () => limited(options)).rejects.toMatchObject({ code: expect.stringMatching(/^SPILLWAY_/) })
    },
  )
})

describe('hono-rate-limiter', () => {
  const { rateLimiter } = peer('hono-rate-limiter')
  const keyGenerator = (c) => c.req.param('team')
  const serve = (middleware) =>
    new Hono().get('/:team', middleware, (c) => c.text('ok', Number(c.req.query('status') ?? 200)))

  test('the sample gives the same statuses, headers and bodies', async () => {
    const apps = [
      rateLimiter({ windowMs: 900_000, limit: 100, keyGenerator }),
      (await sampleWith('perTeam')).perTeam,
    ].map(serve)
    async function answer(app, path) {
      const response = await app.request(path)
      const headers = [...response.headers].filter(([name]) => /ratelimit|retry-after/.test(name))
      return { status: response.status, headers, body: await response.text() }
    }
    const statuses = []
    for (const [pause, path] of [...Array(101).fill([1000, '/red']), [0, '/blue'], [800_001, '/red']]) {
      clock.advance(pause)
      const [old, moved] = [await answer(apps[0], path), await answer(apps[1], path)]
      expect(moved).toEqual(old)
      statuses.push(moved.status)
    }
    expect(statuses.slice(-4)).toEqual([200, 429, 200, 200])
  })

  test.each([
    [{ skipSuccessfulRequests: true }, 'failures', [200, 401, 200, 500, 429]],
    [{ skipFailedRequests: true }, 'successes', [200, 401, 200, 429, 429]],
  ])('%o is count: %s', async (options, count, expected) => {
    const moved = rateLimit({ algorithm: 'fixed-window', limit: 2, key: keyGenerator, count })
    for (const app of [rateLimiter({ limit: 2, keyGenerator, ...options }), moved].map(serve)) {
      const statuses = []
      for (const status of [200, 401, 200, 500, 200]) {
        const response = await app.request(`/red?status=${status}`)
        await response.text()
        statuses.push(response.status)
      }
      expect(statuses).toEqual(expected)
    }
  })
})
