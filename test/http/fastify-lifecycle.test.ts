import { memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'
import { draft6 } from './fields.js'
import { gate } from './gate.js'
import { slots } from './slots.js'

freezeClock()

async function serve(build) {
  const app = Fastify()
  await build(app)
  await app.ready()
  return listen(app.server)
}

describe.each([
  [
    'a route after the plugin',
    async (app, options, handler) => (await app.register(rateLimit, options)).get('/', handler),
  ],
  ['a route before the plugin', (app, options, handler) => app.get('/', handler).register(rateLimit, options)],
  ['a not-found handler', (app, options, handler) => app.register(rateLimit, options).setNotFoundHandler(handler)],
])('after a hang-up on %s, the slot is held', (_where, declare) => {
  test.each([
    ['an async handler returns nothing', (work) => async () => void (await work)],
    [
      'an async handler that hijacked returns',
      (work) => async (_request, reply) => void (await work.then(() => void reply.hijack())),
    ],
    ['a callback sends', (work) => (_request, reply) => void work.then(() => reply.send())],
    [
      'a callback sends, although the handler returned the reply',
      (work) => async (_request, reply) => {
        work.then(() => reply.send())
        return reply
      },
    ],
  ])('until %s', async (_how, handlerOf) => {
    const { options, untilHeld } = slots()
    const { open, opened } = gate()
    const app = await serve((app) => declare(app, options, handlerOf(opened)))
    await (await app.open()).leave()
    expect(await app.statuses(1)).toEqual([429])
    open()
    await untilHeld(0)
  })
})

test.each([
  ['hijacks the reply', (_request, reply) => void reply.hijack().raw.writeHead(200, { 'X-Own': '1' }).end()],
  ['writes to the raw response', (_request, reply) => void reply.raw.end()],
])('the headers are sent when a handler %s', async (_how, handler) => {
  const app = await serve((app) => app.register(rateLimit, { limit: 2 }).get('/', handler))
  expect(draft6(await app.get())).toEqual({ limit: 2, remaining: 1, reset: 30 })
})

describe.each(['onRequest', 'preHandler'])("a not-found handler's limit on %s", (hook) => {
  const limitNotFound = (app, options) =>
    app.setNotFoundHandler({ config: { rateLimit: { limit: 2, hook, ...options } } }, (_request, reply) =>
      reply.code(404).send(),
    )

  test('is one allowance for every path and method, and leaves the routes alone', async () => {
    const app = await serve((app) => limitNotFound(app.register(rateLimit)).get('/', () => 'ok'))
    const responses = [await app.get('/a'), await app.request.post('/b'), await app.get('/c'), await app.get('/')]
    expect(responses.map(({ status }) => status)).toEqual([404, 404, 429, 200])
  })

  test('covers callNotFound', async () => {
    const app = await serve((app) => {
      limitNotFound(app.register(rateLimit)).get('/', (_request, reply) => reply.callNotFound())
    })
    expect(await app.statuses(3)).toEqual([404, 404, 429])
  })

  test('charges once, even if the key changes between hooks', async () => {
    let calls = 0
    const app = await serve((app) => limitNotFound(app.register(rateLimit), { key: () => ++calls }))
    expect([await app.statuses(1), calls]).toEqual([[404], 1])
  })

  test('is apart from that of another prefix in a shared store', async () => {
    const app = await serve((app) => {
      app.register(rateLimit, { name: 'api', store: memoryStore() })
      for (const prefix of ['/a', '/b']) app.register(async (scope) => void limitNotFound(scope), { prefix })
    })
    expect([await app.statuses(3, '/a/x'), await app.statuses(1, '/b/x')]).toEqual([[404, 404, 429], [404]])
  })
})
