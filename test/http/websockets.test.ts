import { once } from 'node:events'
import { createServer } from 'node:http'
import fastifyWebsocket from '@fastify/websocket'
import { createLimiter } from '@spillway/core'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import expressWs from 'express-ws'
import Fastify from 'fastify'
import { describe, expect, onTestFinished, test } from 'vitest'
import WebSocket from 'ws'
import { listen } from './client.js'
import { expressVersions } from './frameworks.js'
import { gate } from './gate.js'
import { slots } from './slots.js'
import { until } from './until.js'
import { captureWarnings } from './warnings.js'

const greet = (socket) => socket.send('welcome')

/** `authenticate` runs between the limiter and the route. */
async function fastifyApp(options, authenticate = async () => {}) {
  const app = Fastify()
  await app.register(fastifyWebsocket)
  await app.register(fastifyRateLimit, options)
  app.get('/', { websocket: true, preHandler: (request) => authenticate(request.raw) }, greet)
  await app.ready()
  return app
}

const servers = [
  { name: '@fastify/websocket', build: async (...setup) => (await fastifyApp(...setup)).server },
  ...expressVersions.map(({ name, express }) => ({
    name: `express-ws on ${name}`,
    build(options, authenticate = async () => {}) {
      const app = express()
      const server = createServer(app)
      expressWs(app, server, { leaveRouterUntouched: true })
      app.use(expressRateLimit(options), (request, _response, next) => authenticate(request).then(next))
      app.ws('/', greet)
      return server
    },
  })),
]

function dial(url) {
  const socket = new WebSocket(url)
  onTestFinished(() => socket.terminate())
  const welcomed = new Promise((resolve) => {
    socket.on('message', () => resolve(true))
    for (const event of ['error', 'close']) socket.on(event, () => resolve(false))
  })
  return { socket, welcomed }
}

describe.each(servers)('$name', ({ build }) => {
  test.each(['close', 'terminate'])('a slot is held while the socket is open, and freed by %s', async (end) => {
    const { options, held, untilHeld } = slots()
    const { url } = await listen(await build(options))
    const first = dial(url)
    expect([await first.welcomed, await dial(url).welcomed, await held()]).toEqual([true, false, 1])
    first.socket[end]()
    await untilHeld(0)
    expect(await dial(url).welcomed).toBe(true)
  })

  test('a slot is freed if the socket closes before the route is reached', async () => {
    const { options, untilHeld } = slots()
    const { open, opened } = gate()
    const closeSocket = async ({ socket }) => {
      await opened
      await once(socket.destroy(), 'close')
    }
    dial((await listen(await build(options, closeSocket))).url)
    await untilHeld(1)
    open()
    await untilHeld(0)
  })

  test('an accepted socket is a success for count', async () => {
    const limiter = createLimiter({ limit: 1, window: '1h' })
    const { url } = await listen(await build({ limiter, key: () => 'all', count: 'failures' }))
    const { socket, welcomed } = dial(url)
    expect(await welcomed).toBe(true)
    socket.close()
    await until(async () => expect((await limiter.peek('all')).remaining).toBe(1))
  })
})

test("the slot of a socket from Fastify's injectWS goes with it", async () => {
  const { options, held, untilHeld } = slots()
  const app = await fastifyApp(options)
  await app.injectWS('/')
  expect(await held()).toBe(1)
  for (const socket of app.websocketServer.clients) socket.terminate()
  await untilHeld(0)
})

test.each([{}, { 'x-forwarded-for': '192.0.2.1' }])(
  'injectWS is limited without an address, given %j',
  async (headers) => {
    const warnings = captureWarnings()
    const app = await fastifyApp({ limit: 1, window: '1h' })
    const socket = await app.injectWS('/', { headers })
    onTestFinished(() => socket.terminate())
    await expect(app.injectWS('/', { headers })).rejects.toThrow('429')
    expect(warnings).toEqual([])
  },
)
