import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import express from 'express'
import Fastify from 'fastify'
import Koa from 'koa'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { listen } from '../http/client.js'
import { freezeClock } from '../http/clock.js'
import { ROOT, read } from './pages.js'
import { sampleFinder } from './sample-finder.js'
import { typeErrors } from './type-check.js'

const PAGE = 'docs/migrating.md'
const sampleWith = sampleFinder(PAGE, 'migrating')
const clock = freezeClock()

// The benchmark installs the other libraries.
const peer = createRequire(join(ROOT, 'bench/package.json'))
const installed = (path) => join(ROOT, 'bench/node_modules', path)

test.each([
  'express-rate-limit',
  '@fastify/rate-limit',
  'koa-ratelimit',
  '@nestjs/throttler',
  'hono-rate-limiter',
  'rate-limiter-flexible',
])('the page names the installed version of %s', (name) => {
  const { version } = peer(installed(`${name}/package.json`))
  expect(read(PAGE).replaceAll('\n', ' ')).toContain(`${name} ${version}`)
})

test('the sample admits the same messages as the rate-limiter-flexible limiter that it replaces', async () => {
  const { trySend } = await sampleWith('trySend')
  const old = new (peer('rate-limiter-flexible').RateLimiterMemory)({ points: 10, duration: 60, blockDuration: 300 })
  const send = vi.fn()
  for (const pause of [...Array(12).fill(0), 61_000, 240_000]) {
    clock.advance(pause)
    expect(await trySend('admin', send)).toBe(await old.consume('admin').then(Boolean, () => false))
  }
  expect(send).toHaveBeenCalledTimes(11)
})

describe('beside express-rate-limit', () => {
  async function start(oldOptions) {
    const app = express()
      .use(expressRateLimit({ limit: 1, dryRun: true }), peer('express-rate-limit').rateLimit(oldOptions))
      .use(({ rateLimit, oldRateLimit }, res) => res.json({ rateLimit, oldRateLimit }))
    return listen(createServer(app))
  }

  test('the later middleware wins req.rateLimit', async () => {
    const { get } = await start({})
    expect((await get()).body.rateLimit).toMatchObject({ limit: 5, used: 1 })
  })

  test('with requestPropertyName each keeps its own, and a dry run leaves the denials to the old one', async () => {
    const { get } = await start({ limit: 2, requestPropertyName: 'oldRateLimit' })
    await get()
    expect((await get()).body).toMatchObject({ rateLimit: { wouldDeny: true }, oldRateLimit: { used: 2 } })
    expect((await get()).status).toBe(429)
  })
})

test('beside koa-ratelimit, a route sees the decision', async () => {
  const app = new Koa()
    .use(koaRateLimit({ limit: 7 }))
    .use(peer('koa-ratelimit')({ driver: 'memory', db: new Map(), max: 1 }))
    .use((ctx) => {
      ctx.body = { ...ctx.state.rateLimit }
    })
  const { get } = await listen(createServer(app.callback()))
  expect((await get()).body).toMatchObject({ allowed: true, remaining: 6 })
  expect((await get()).status).toBe(429)
})

describe('beside @fastify/rate-limit', () => {
  function start() {
    const server = Fastify()
    onTestFinished(() => server.close())
    async function statuses(count, path) {
      const responses = await Promise.all(Array.from({ length: count }, () => server.inject(path)))
      return responses.map(({ statusCode }) => statusCode).sort()
    }
    return { server, statuses }
  }

  test('in scopes of their own, each limits its own routes', async () => {
    const { addRoutes } = await sampleWith('addRoutes')
    const { server, statuses } = start()
    await addRoutes(server, async (scope) => {
      await scope.register(peer('@fastify/rate-limit'), { max: 1 })
      scope.get('/old', { config: { rateLimit: { max: 2 } } }, () => [])
    })
    expect(await statuses(3, '/old')).toEqual([200, 200, 429])
    expect(await statuses(6, '/search')).toEqual([200, 200, 200, 200, 200, 429])
  })

  test("in one scope, each trips over the other's route options", async () => {
    const { server, statuses } = start()
    await server.register(peer('@fastify/rate-limit'), { global: false, max: 1 })
    await server.register(fastifyRateLimit, { global: false, dryRun: true })
    server.get('/new', { config: { rateLimit: { limit: 5 } } }, () => [])

    expect(() => server.get('/old', { config: { rateLimit: { max: 2 } } }, () => [])).toThrow('"config.rateLimit.max"')
    expect(await statuses(2, '/new')).toEqual([200, 429])
  })

  test('only Spillway limits requests that match no route', async () => {
    const [old, moved] = [start(), start()]
    await old.server.register(peer('@fastify/rate-limit'), { max: 1 })
    await moved.server.register(fastifyRateLimit, { limit: 1 })
    expect(await old.statuses(2, '/missing')).toEqual([404, 404])
    expect(await moved.statuses(2, '/missing')).toEqual([404, 429])
  })
})

describe('types while both are installed', () => {
  const paths = {
    '@fastify/rate-limit': [installed('@fastify/rate-limit/types/index.d.ts')],
    'express-rate-limit': [installed('express-rate-limit/dist/index.d.ts')],
  }
  const faultsIn = (files) =>
    typeErrors('migration', files, { paths }).map((error) => error.replace(/\(.*?error (TS\d+).*/, ' $1'))
  const OLD = '{ max: 5, keyGenerator: (request) => request.ip }'
  const NEW = '{ limit: 5, key: (request) => request.ip }'
  const route = (name, options) => ({
    name,
    code: `import Fastify from 'fastify'; Fastify().get('/', { config: { rateLimit: ${options} } }, () => [])`,
  })

  test.each([
    ['@fastify/rate-limit', '@spillway/fastify', 'new.ts'],
    ['@spillway/fastify', '@fastify/rate-limit', 'old.ts'],
  ])('with %s before %s, only %s, which lacks satisfies, fails', (first, second, loser) => {
    const faults = faultsIn([
      { name: 'imports.ts', code: `import '${first}'; import '${second}'` },
      route('old.ts', OLD),
      route('new.ts', NEW),
      route('old-satisfies.ts', `${OLD} satisfies import('@fastify/rate-limit').RateLimitOptions`),
      route('new-satisfies.ts', `${NEW} satisfies import('@spillway/fastify').RateLimitOptions`),
    ])
    expect(faults).toEqual([`${loser} TS2353`, `${loser} TS7006`])
  })

  test("an app's own declaration of req.rateLimit fails until it is renamed", () => {
    const declaring = (property) => ({
      name: `${property}.ts`,
      code: `import '@spillway/express'
        import type { RateLimitInfo } from 'express-rate-limit'
        declare global { namespace Express { interface Request { ${property}?: RateLimitInfo } } }`,
    })
    expect(faultsIn([declaring('rateLimit'), declaring('oldRateLimit')])).toEqual(['rateLimit.ts TS2717'])
  })
})
