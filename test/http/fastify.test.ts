import { createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test, vi } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'
import { draft6, fieldNames, legacy, list } from './fields.js'
import { captureWarnings } from './warnings.js'

freezeClock()

const ok = async () => 'ok'
const limited = (options) => ({ config: { rateLimit: options } })
const user = (request) => request.headers['x-user']
const as = (name) => ({ 'X-User': name })

async function serve(build) {
  const app = Fastify()
  await build(app)
  await app.ready()
  return listen(app.server)
}

/** The plugin with `/route`, which has the given config, and `/plain`, which has none. */
const serveRoute = (plugin, route) =>
  serve(async (app) => {
    await app.register(rateLimit, plugin)
    app.get('/route', limited(route), ok)
    app.get('/plain', ok)
  })

describe('the plugin', () => {
  test('needs no options', async () => {
    const app = await serve((app) => app.register(rateLimit).get('/', ok))
    expect(draft6(await app.get())).toMatchObject({ limit: 60, remaining: 59 })
  })

  test('in a scope limits that scope only', async () => {
    const app = await serve((app) => {
      app.register(async (scope) => scope.register(rateLimit, { limit: 1 }).get('/inside', ok))
      app.get('/outside', ok)
    })
    expect(await app.statuses(2, '/inside')).toEqual([200, 429])
    expect(await app.statuses(2, '/outside')).toEqual([200, 200])
  })

  test('stops the handler of a denied request when an onSend hook is async', async () => {
    const route = vi.fn(ok)
    const app = await serve((app) => {
      app.addHook('onSend', (_request, _reply, payload) => new Promise((resolve) => setImmediate(resolve, payload)))
      app.register(rateLimit, { limit: 0, key: async () => 'owner' }).get('/', route)
    })
    expect(await app.statuses(2)).toEqual([429, 429])
    expect(route).not.toHaveBeenCalled()
  })

  test("sends its own body whatever the route's response schema says", async () => {
    const schema = { response: { '4xx': { type: 'object', properties: { error: { type: 'string' } } } } }
    const app = await serve((app) => app.register(rateLimit, { limit: 0 }).get('/', { schema }, ok))
    expect((await app.get()).body).toMatchObject({ 'violated-policies': ['default'] })
  })

  test.each([
    ['a plain handler', () => ({ slow: 'down' })],
    ['an async handler', async () => ({ slow: 'down' })],
  ])('sends what %s returns, as a route would', async (_kind, handler) => {
    const app = await serveRoute({ limit: 0, handler })
    expect(await app.request.get('/plain').timeout(5000)).toMatchObject({ status: 429, body: { slow: 'down' } })
  })

  test.each([{ hook: 'onSend' }, { global: 'no' }])('refuses %j', async (options) => {
    await expect(serveRoute(options)).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_OPTION' })
  })
})

describe('route config', () => {
  test("is enforced on top of the plugin's limit", async () => {
    const app = await serveRoute({ limit: 3 }, { limit: 1 })
    expect(await app.statuses(2, '/route')).toEqual([200, 429])
    expect(await app.statuses(2, '/plain')).toEqual([200, 429])
  })

  test("cannot lift the plugin's limit", async () => {
    const app = await serveRoute({ limit: 1 }, { limit: 100 })
    expect(await app.statuses(2, '/route')).toEqual([200, 429])
  })

  test.each([
    ['before the plugin', (app) => app.get('/', limited({ limit: 1 }), ok).register(rateLimit)],
    ['after a register that is not awaited', (app) => app.register(rateLimit).get('/', limited({ limit: 1 }), ok)],
    [
      'in an earlier scope',
      (app) => app.register(async (scope) => scope.get('/', limited({ limit: 1 }), ok)).register(rateLimit),
    ],
  ])('is enforced on a route declared %s', async (_when, declare) => {
    const app = await serve((app) => {
      declare(app)
    })
    expect(await app.statuses(2)).toEqual([200, 429])
    expect((await app.request.head('/')).status).toBe(429)
  })

  test('that is invalid never leaves a route unlimited, even one declared before the plugin', async () => {
    const outcome = await serve((app) => app.get('/', limited({ limit: '2' }), ok).register(rateLimit)).then(
      async (app) => (await app.get()).body,
      (error) => error,
    )
    expect(outcome).toMatchObject({ code: 'SPILLWAY_INVALID_OPTION' })
  })

  test.each([true, 5, 'strict'])('of %j is refused', async (value) => {
    await expect(serveRoute({}, value)).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_OPTION' })
  })

  test('of a route with several methods is one allowance', async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { global: false })
      app.route({ method: ['GET', 'POST'], url: '/', ...limited({ limit: 3 }), handler: ok })
    })
    const statuses = []
    for (const method of ['get', 'post', 'head', 'post', 'get', 'head']) {
      statuses.push((await app.request[method]('/')).status)
    }
    expect(statuses).toEqual([200, 200, 200, 429, 429, 429])
  })

  test('covers a prefixed route with and without its trailing slash in one allowance', async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { global: false })
      app.register(async (scope) => scope.get('/', limited({ limit: 1 }), ok), { prefix: '/login' })
    })
    expect([(await app.get('/login')).status, (await app.get('/login/')).status]).toEqual([200, 429])
  })

  describe('under two registrations', () => {
    const nested = (outer, inner, route) =>
      serve(async (app) => {
        await app.register(rateLimit, outer)
        app.register(async (scope) => {
          await scope.register(rateLimit, inner)
          scope.get('/inner', limited(route), ok)
        })
        app.get('/outer', limited(route), ok)
      })

    test('is charged once', async () => {
      const app = await nested({}, {}, { limiter: createLimiter({ limit: 2 }) })
      expect(await app.statuses(3, '/inner')).toEqual([200, 200, 429])
    })

    test('is charged once when both are on one instance', async () => {
      const app = await serve((app) =>
        app
          .register(rateLimit)
          .register(rateLimit)
          .get('/', limited({ limiter: createLimiter({ limit: 2 }) }), ok),
      )
      expect(await app.statuses(3)).toEqual([200, 200, 429])
    })

    test('inherits from the nearest', async () => {
      const app = await nested({ key: () => 'everyone' }, { key: user }, { limit: 1 })
      expect(await app.statusesOf([as('owner'), as('guest'), as('owner')], '/inner')).toEqual([200, 200, 429])
      expect(await app.statusesOf([as('owner'), as('guest')], '/outer')).toEqual([200, 429])
    })

    test('false exempts the route from both', async () => {
      const app = await nested({ limit: 0 }, { limit: 0 }, false)
      expect(await app.statuses(1, '/inner')).toEqual([200])
    })
  })
})

describe('a route inherits', () => {
  test('key, unless it has its own', async () => {
    const requests = [as('owner'), as('guest'), as('owner')]
    const inheriting = await serveRoute({ key: user }, { limit: 1 })
    expect(await inheriting.statusesOf(requests, '/route')).toEqual([200, 200, 429])
    const overriding = await serveRoute({ key: user }, { limit: 1, key: () => 'everyone' })
    expect(await overriding.statusesOf(requests, '/route')).toEqual([200, 429, 429])
  })

  test.each([{ skip: () => true }, { allowList: ['127.0.0.0/8'] }])('%o', async (options) => {
    const app = await serveRoute(options, { limit: 0 })
    expect(await app.statuses(1, '/route')).toEqual([200])
  })

  test('headers and handler', async () => {
    const handler = (_request, reply) => reply.send('slow down')
    const app = await serveRoute({ global: false, headers: 'legacy', handler }, { limit: 0 })
    const denied = await app.get('/route')
    expect(denied).toMatchObject({ status: 429, text: 'slow down' })
    expect(legacy(denied)).toMatchObject({ limit: 0 })
  })

  test("apiKey's accounts, beside a plan of its own", async () => {
    const route = { limit: 0, plans: { pro: { limit: 1 } }, plan: () => 'pro' }
    const app = await serveRoute({ apiKey: { lookup: (id) => ({ id }) } }, route)
    const requests = ['owner', 'guest', 'owner'].map((key) => ({ 'X-API-Key': key }))
    expect(await app.statusesOf(requests, '/route')).toEqual([200, 200, 429])
  })

  test('apiKey, without a second look-up', async () => {
    const lookup = vi.fn((key) => ({ id: key }))
    const app = await serveRoute({ apiKey: { lookup } }, { limit: 1 })
    const requests = ['owner', 'guest', 'owner'].map((key) => ({ 'X-API-Key': key }))
    expect(await app.statusesOf(requests, '/route')).toEqual([200, 200, 429])
    expect(lookup).toHaveBeenCalledTimes(2)
  })

  test.each([
    ['key over an inherited apiKey', { apiKey: { lookup: () => undefined } }, { key: user }],
    ['apiKey over an inherited key', { key: () => 'all' }, { apiKey: { header: 'x-user', lookup: (id) => ({ id }) } }],
  ])('nothing that conflicts with its own %s', async (_what, plugin, route) => {
    const app = await serveRoute(plugin, { limit: 1, ...route })
    expect(await app.statusesOf([as('owner'), as('guest'), as('owner')], '/route')).toEqual([200, 200, 429])
  })

  test('store, but not the name, so instances share each route and routes stay apart', async () => {
    const store = memoryStore()
    const instance = () =>
      serve(async (app) => {
        await app.register(rateLimit, { name: 'api', store, limit: 100 })
        app.get('/a', limited({ limit: 1 }), ok)
        app.post('/a', limited({ limit: 1 }), ok)
        app.get('/b', limited({ limit: 1 }), ok)
      })
    const [first, second] = [await instance(), await instance()]
    expect(await first.statuses(1, '/a')).toEqual([200])
    expect((await second.request.head('/a')).status).toBe(429)
    expect((await second.request.post('/a')).status).toBe(200)
    expect(await second.statuses(1, '/b')).toEqual([200])
  })

  test('no part of a policy, and no cost', async () => {
    const app = await serveRoute({ limit: 500, window: '1h', burst: 900, cost: 10 }, { limit: 2 })
    const response = await app.get('/route')
    expect(draft6(response)).toEqual({ limit: 2, remaining: 1, reset: 30 })
    expect(list(response, 'ratelimit-policy')).toEqual([
      [500, { w: 3600 }],
      [2, { w: 60 }],
    ])
  })

  test.each([
    ['policies', () => ({ policies: [{ limit: 100 }] })],
    ['limiter', () => ({ limiter: createLimiter({ limit: 100 }) })],
  ])('no %s', async (_option, plugin) => {
    const app = await serveRoute(plugin(), { limit: 1 })
    expect(await app.statuses(2, '/route')).toEqual([200, 429])
  })

  test('no store when it brings a limiter', async () => {
    const app = await serveRoute({ name: 'api', store: memoryStore() }, { limiter: createLimiter({ limit: 1 }) })
    expect(await app.statuses(2, '/route')).toEqual([200, 429])
  })
})

describe.each([
  ['plan', (plan) => ({ plan: () => plan })],
  ['apiKey', (plan) => ({ apiKey: { lookup: () => ({ id: 'owner', plan }) } })],
])('a plan inherited through %s', (_option, choose) => {
  const plans = { pro: { limit: 100 } }
  const statuses = (app) => app.statuses(3, '/route', { 'X-API-Key': 'owner-1' })

  test.each([['pro'], [{ limit: 100 }], [[]]])("%j does not lift the route's limit", async (plan) => {
    const warnings = captureWarnings()
    expect(await statuses(await serveRoute({ plans, ...choose(plan) }, { limit: 1 }))).toEqual([200, 429, 429])
    expect(warnings).toEqual([])
  })

  test("counts as a name in the route's own plans", async () => {
    const app = await serveRoute({ plans, ...choose('pro') }, { limit: 1, plans: { pro: { limit: 2 } } })
    expect(await statuses(app)).toEqual([200, 200, 429])
  })

  test("gives way to the route's own choice, which may be a policy", async () => {
    const app = await serveRoute({ plans, ...choose('pro') }, { limit: 1, ...choose({ limit: 2 }) })
    expect(await statuses(app)).toEqual([200, 200, 429])
  })
})

describe("a route's name", () => {
  const violated = async (app, path) => (await app.get(path)).body['violated-policies']

  test("comes from the plugin's, its method and its URL pattern", async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { name: 'api' })
      app.register(async (scope) => scope.get('/users/:id', limited({ limit: 0 }), ok), { prefix: '/v1' })
    })
    await app.request.head('/v1/users/7')
    expect(await violated(app, '/v1/users/7')).toEqual([expect.stringMatching(/api.*GET.*\/v1\/users\/:id/)])
  })

  test('can be given', async () => {
    expect(await violated(await serveRoute({}, { name: 'login', limit: 0 }), '/route')).toEqual(['login'])
  })

  test('is printable ASCII when the URL is not', async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { global: false, headers: 'draft-10' })
      app.get('/検索', limited({ limit: 1 }), ok)
    })
    expect(list(await app.get(encodeURI('/検索')), 'ratelimit')).toEqual([[expect.any(String), { r: 0, t: 60 }]])
  })
})

describe('exemptions', () => {
  test('global: false on the plugin limits only routes with a config', async () => {
    const app = await serveRoute({ global: false, limit: 1 }, { limit: 2 })
    expect(await app.statuses(3, '/route')).toEqual([200, 200, 429])
    expect(await app.statuses(2, '/plain')).toEqual([200, 200])
    expect(await app.statuses(2, '/missing')).toEqual([404, 404])
  })

  test("global: false on a route keeps its own limit and drops the plugin's", async () => {
    const app = await serveRoute({ limit: 1 }, { global: false, limit: 2 })
    expect(await app.statuses(3, '/route')).toEqual([200, 200, 429])
    expect(await app.statuses(2, '/plain')).toEqual([200, 429])
  })

  test('rateLimit: false leaves a route uncharged and without headers', async () => {
    const app = await serveRoute({ limit: 1 }, false)
    expect(fieldNames(await app.get('/route'))).toEqual([])
    expect(await app.statuses(2, '/plain')).toEqual([200, 429])
    expect(await app.statuses(1, '/route')).toEqual([200])
  })
})

describe('hook', () => {
  const key = (request) => request.body?.user

  async function logIns(plugin, route) {
    const app = await serve(async (app) => {
      await app.register(rateLimit, plugin)
      app.post('/', limited(route), ok)
    })
    const statuses = []
    for (const user of ['owner', 'guest', 'owner']) statuses.push((await app.request.post('/').send({ user })).status)
    return statuses
  }

  test('is onRequest by default, before the body is read', async () => {
    expect(await logIns({ limit: 1, key })).toEqual([200, 429, 429])
  })

  test.each([
    ['the plugin', { limit: 1, key, hook: 'preHandler' }, undefined],
    ['a route', {}, { limit: 1, key, hook: 'preHandler' }],
    ['a route, by inheritance', { hook: 'preHandler' }, { limit: 1, key }],
  ])('preHandler on %s sees the body', async (_where, plugin, route) => {
    expect(await logIns(plugin, route)).toEqual([200, 200, 429])
  })

  test('onRequest on a route overrides an inherited preHandler', async () => {
    expect(await logIns({ hook: 'preHandler' }, { limit: 1, key, hook: 'onRequest' })).toEqual([200, 429, 429])
  })

  test('preHandler sees the user that an earlier hook signed in', async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { limit: 1, hook: 'preHandler', key: (request) => request.user })
      const onRequest = async (request) => {
        request.user = user(request)
      }
      app.get('/', { onRequest }, ok)
    })
    expect(await app.statusesOf([as('owner'), as('guest'), as('owner')])).toEqual([200, 200, 429])
  })

  test('preHandler charges once when the handler calls callNotFound', async () => {
    const app = await serve(async (app) => {
      await app.register(rateLimit, { limit: 2, hook: 'preHandler' })
      app.get('/', (_request, reply) => reply.callNotFound())
    })
    expect(await app.statuses(3)).toEqual([404, 404, 429])
  })
})
