import { createHook } from 'node:async_hooks'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { PassThrough } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import serverlessExpress from '@codegenie/serverless-express'
import fastifyWebsocket from '@fastify/websocket'
import { shed as expressShed, rateLimit } from '@spillway/express'
import { shed as fastifyShed } from '@spillway/fastify'
import { shed as koaShed } from '@spillway/koa'
import express from 'express'
import expressWs from 'express-ws'
import Fastify from 'fastify'
import Koa from 'koa'
import serverlessHttp from 'serverless-http'
import { expect, onTestFinished, test } from 'vitest'
import WebSocket from 'ws'
import { listen } from '../http/client.js'
import { gate } from '../http/gate.js'
import { until } from '../http/until.js'

const ONE = { concurrency: 1, maxWait: '300ms' }
const greet = (socket) => socket.send('welcome')
const ok = (_request, response) => void response.send('ok')

async function fastifyServer(addRoutes) {
  const app = Fastify()
  await app.register(fastifyWebsocket)
  await app.register(fastifyShed, ONE)
  await addRoutes(app.get('/', ok)).ready()
  return app.server
}

function expressWsServer() {
  const app = express()
  const server = createServer(app)
  expressWs(app, server, { leaveRouterUntouched: true })
  app.use(expressShed(ONE)).ws('/ws', greet).get('/', ok)
  return server
}

test.each([
  ['@fastify/websocket', () => fastifyServer((app) => app.get('/ws', { websocket: true }, greet))],
  ['express-ws', expressWsServer],
])('open WebSockets of %s hold nothing', async (_name, build) => {
  const { url, statuses } = await listen(await build())
  for (let count = 0; count < 3; count++) {
    const socket = new WebSocket(`${url}/ws`)
    onTestFinished(() => socket.terminate())
    await once(socket, 'message')
  }
  expect(await statuses(1)).toEqual([200])
})

test('a hijacked Fastify reply counts until it writes to the socket', async () => {
  const sockets = []
  const hijack = (_request, reply) => void sockets.push(reply.hijack().raw.socket)
  const app = await listen(await fastifyServer((app) => app.get('/raw', hijack)))
  await app.open('/raw')
  await until(() => expect(sockets).toHaveLength(1))
  expect(await app.statuses(1)).toEqual([503])
  sockets[0].write('HTTP/1.1 200 OK\r\n\r\n')
  expect(await app.statuses(1)).toEqual([200])
})

test('a Fastify handler that returns its reply counts after a hang-up, until it sends', async () => {
  const replies = []
  const later = async (_request, reply) => replies.push(reply) && reply
  const app = await listen(await fastifyServer((app) => app.get('/later', later)))
  const client = await app.open('/later')
  await until(() => expect(replies).toHaveLength(1))
  await client.leave()
  expect(await app.statuses(1)).toEqual([503])
  replies[0].send('late')
  expect(await app.statuses(1)).toEqual([200])
})

test.each(['before', 'after'])('a stream that is piped %s a hang-up ends the count', async (when) => {
  const responses = []
  const routes = express().use(expressShed(ONE)).get('/', ok)
  const app = await listen(createServer(routes.get('/file', (_request, response) => void responses.push(response))))
  const client = await app.open('/file')
  await until(() => expect(responses).toHaveLength(1))
  if (when === 'after') await client.leave()
  new PassThrough().pipe(responses[0])
  await client.leave()
  expect(await app.statuses(1)).toEqual([200])
})

test('a client that leaves while a later rateLimit delays it stops counting', async () => {
  const delay = rateLimit({ algorithm: 'leaky-bucket', limit: 1, window: '10s', burst: 5 })
  const { open, opened } = gate()
  const routes = express().use(expressShed(ONE)).get('/', ok)
  const reached = (request, _response, next) => next(void (request.query.second && open()))
  const app = await listen(createServer(routes.get('/paced', reached, delay, ok)))
  await app.get('/paced')
  const client = await app.open('/paced?second=1')
  await opened
  expect(await app.statuses(1)).toEqual([503])
  await client.leave()
  expect(await app.statuses(1)).toEqual([200])
})

test('a large body that nobody reads does not stall the answer', async () => {
  const app = await listen(createServer(express().use(expressShed(ONE), ok)))
  expect((await app.request.post('/').type('text').send('x'.repeat(200_000))).status).toBe(200)
  expect(await app.statuses(1)).toEqual([200])
})

const expressApp = () => express().use(expressShed(ONE), ok)
const koaApp = () => new Koa().use(koaShed(ONE)).use((context) => Object.assign(context, { body: 'ok' }))

test.each([
  ['Express under serverless-express', () => serverlessExpress({ app: expressApp() })],
  ['Koa under serverless-express', () => serverlessExpress({ app: koaApp() })],
  ['Express under serverless-http', () => serverlessHttp(expressApp())],
  ['Koa under serverless-http', () => serverlessHttp(koaApp())],
  ['Fastify under serverless-http', () => serverlessHttp(Fastify().register(fastifyShed, ONE).all('/', ok))],
])('%s stops counting a request that it has answered', async (_name, deploy) => {
  const handler = deploy()
  for (const [method, body] of [['GET'], ['POST', 'hello'], ['GET']]) {
    const headers = { host: 'localhost', 'content-type': 'text/plain' }
    const requestContext = { http: { method, path: '/', sourceIp: '192.0.2.1' } }
    const event = { version: '2.0', rawPath: '/', rawQueryString: '', headers, body, requestContext }
    expect((await handler(event, {})).statusCode).toBe(200)
  }
})

test('a request that passes at once makes no promise', async () => {
  let promises = 0
  const hook = createHook({ init: (_id, type) => void (type === 'PROMISE' && promises++) })
  onTestFinished(() => void hook.disable())
  const before = (...args) => {
    promises = 0
    hook.enable()
    return args.at(-1)()
  }
  const after = (...args) => {
    hook.disable()
    return args.at(-1)()
  }
  const fastify = Fastify().addHook('onRequest', before)
  await fastify.register(fastifyShed)
  await fastify.addHook('onRequest', after).get('/', ok).ready()
  const koa = new Koa().use(before).use(koaShed()).use(after)
  for (const server of [
    createServer(express().use(before, expressShed(), after, ok)),
    fastify.server,
    createServer(koa.callback()),
  ]) {
    const app = await listen(server)
    await until(async () => {
      // Lets the event loop rest.
      await sleep(25)
      promises = -1
      await app.get()
      expect(promises).toBe(0)
    })
  }
})
