import { createServer } from 'node:http'
import { createLimiter } from '@spillway/core'
import * as forExpress from '@spillway/express'
import * as forKoa from '@spillway/koa'
import { describe, expect, test } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'
import { list } from './fields.js'
import { expressVersions, koaVersions } from './frameworks.js'

freezeClock()

/** Each app runs the `middleware` in turn, in Express from a router each, and answers with the decision's policy. */
const apps = [
  ...expressVersions.map(({ name, express }) => ({
    name,
    ...forExpress,
    signIn(request, _response, next) {
      request.user = 'owner'
      next()
    },
    serve(...middleware) {
      const app = express()
      for (const each of middleware) app.use(express.Router().use(each))
      app.use((request, response) => response.send(request.rateLimit?.policy ?? 'ok'))
      return listen(createServer(app))
    },
  })),
  ...koaVersions.map(({ name, Koa }) => ({
    name,
    ...forKoa,
    signIn(context, next) {
      context.user = 'owner'
      return next()
    },
    serve(...middleware) {
      const app = new Koa()
      for (const each of middleware) app.use(each)
      app.use((context) => {
        context.body = context.state.rateLimit?.policy ?? 'ok'
      })
      return listen(createServer(app.callback()))
    },
  })),
]

describe.each(apps)('$name: a middleware that a request meets twice', ({ rateLimit, bandwidth, signIn, serve }) => {
  test.each([
    ['the address', {}],
    ['an async key', { key: async () => 'owner' }],
  ])('charges %s once, and lists its policy once', async (_key, options) => {
    const limit = rateLimit({ limit: 3, headers: 'draft-10', ...options })
    const app = await serve(limit, limit)
    expect(list(await app.get(), 'ratelimit-policy')).toHaveLength(1)
    expect(await app.statuses(3)).toEqual([200, 200, 429])
  })

  test('takes one slot', async () => {
    const limit = rateLimit({ algorithm: 'concurrency', limit: 1 })
    expect(await (await serve(limit, limit)).statuses(2)).toEqual([200, 200])
  })

  test('puts its decision back on the request', async () => {
    const limit = rateLimit({ name: 'twice', limit: 1 })
    expect((await (await serve(limit, rateLimit({ name: 'between' }), limit)).get()).text).toBe('twice')
  })

  test('charges the address before authentication and the user after it, once each', async () => {
    const limiter = createLimiter({ limit: 5 })
    const limit = rateLimit({ limiter, key: (request) => request.user })
    await (await serve(limit, limit, signIn, limit, limit)).get()
    for (const key of ['ip:127.0.0.1', 'owner']) expect(await limiter.peek(key)).toMatchObject({ remaining: 4 })
  })

  test('charges each of its limits once for each key', async () => {
    const [users, everyone] = [createLimiter({ limit: 5 }), createLimiter({ limit: 5 })]
    const limits = { user: { limiter: users }, everyone: { limiter: everyone, key: () => 'all' } }
    const limit = rateLimit({ key: (request) => request.user, headers: 'draft-10', limits })
    const response = await (await serve(limit, limit, signIn, limit, limit)).get()
    expect(list(response, 'ratelimit-policy')).toHaveLength(3)
    for (const key of ['ip:127.0.0.1', 'owner']) expect(await users.peek(key)).toMatchObject({ remaining: 4 })
    expect(await everyone.peek('all')).toMatchObject({ remaining: 4 })
  })

  test('is not two middlewares that share a limiter', async () => {
    const limiter = createLimiter({ limit: 2 })
    expect(await (await serve(rateLimit({ limiter }), rateLimit({ limiter }))).statuses(2)).toEqual([200, 429])
  })

  test("charges a body's bytes once", async () => {
    const limiter = createLimiter({ limit: 1000 })
    const pace = bandwidth({ limiter })
    expect((await (await serve(pace, pace)).get()).text).toBe('ok')
    expect(await limiter.peek('ip:127.0.0.1')).toMatchObject({ remaining: 998 })
  })
})
