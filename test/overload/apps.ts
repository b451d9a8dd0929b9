import { createServer } from 'node:http'
import { createServer as createHttp2Server } from 'node:http2'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { shed as expressShed } from '@spillway/express'
import { shed as fastifyShed } from '@spillway/fastify'
import { shed as koaShed } from '@spillway/koa'
import Fastify from 'fastify'
import { onTestFinished } from 'vitest'
import { listen } from '../http/client.js'
import { expressVersions, koaVersions } from '../http/frameworks.js'
import { nestApps } from './nest-apps.js'
import { webApps } from './web-apps.js'

/*
 * Each app has `shed` and one route for every path. `handle` gets Node's response and the text of the body, and returns
 * what to send. `takeOver()` says that it writes the response itself. `around` runs first and calls its second argument.
 */

const expressApps = expressVersions.map(({ name, express }) => ({
  name,
  build(options, handle, { around, mounts }) {
    const app = express().set('env', 'test')
    app.use((request, _response, next) => around(request, next))
    app.use(...Array(mounts).fill(expressShed(options)), express.text())
    async function route({ url, body }, response) {
      const answer = await handle({ url, body, response, takeOver() {} })
      if (answer !== undefined) response.send(answer)
    }
    // Express 4 does not catch a rejection.
    app.use((request, response, next) => void route(request, response).catch(next))
    return createServer(app)
  },
}))

const koaApps = koaVersions.map(({ name, Koa }) => ({
  name,
  build(options, handle, { around, mounts, http2 }) {
    const app = new Koa()
    app.silent = true
    app.use((context, next) => around(context.req, next))
    for (const middleware of Array(mounts).fill(koaShed(options))) app.use(middleware)
    app.use(async (context) => {
      const body = context.method === 'POST' ? await text(context.req) : undefined
      const takeOver = () => Object.assign(context, { respond: false })
      const answer = await handle({ url: context.url, body, response: context.res, takeOver })
      if (answer !== undefined) context.body = answer
    })
    return (http2 ? createHttp2Server : createServer)(app.callback())
  },
}))

const fastifyApp = {
  name: 'Fastify 5',
  async build(options, handle, { around, http2 }) {
    const app = Fastify({ http2 })
    app.addHook('onRequest', (request, _reply, done) => void around(request.raw, done))
    await app.register(fastifyShed, options)
    app.all('/*', async ({ url, body }, reply) =>
      handle({ url, body, response: reply.raw, takeOver: () => reply.hijack() }),
    )
    await app.ready()
    return app.server
  },
}

/** Makes a `handler` that answers with `body`. */
const sending = (body) => (context, response) =>
  response.send ? response.send(body) : Object.assign(context, { body })

const definitions = [...expressApps, fastifyApp, ...koaApps, ...nestApps, ...webApps]

export const apps = definitions.map(({ name, build, answering = sending }) => ({
  name,
  answering,
  async start(options, handle, setup = {}) {
    const arrived: string[] = []
    const handled: string[] = []
    const around = (request, next) => {
      arrived.push(request.url)
      return setup.around ? setup.around(request, next) : next()
    }
    const record = (exchange) => {
      handled.push(exchange.url)
      return handle(exchange)
    }
    const client = await listen(await build(options, record, { mounts: 1, ...setup, around }))
    /** Opens a connection and writes `bytes` to it. */
    function send(bytes: string) {
      const socket = connect(client.server.address().port, '127.0.0.1')
      onTestFinished(() => void socket.destroy())
      socket.on('error', () => {}).write(bytes)
      return socket
    }
    return { ...client, arrived, handled, send }
  },
}))

export const getOf = (path: string) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`
export const postOf = (path: string, framing: string) =>
  `POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\n${framing}\r\n\r\n`
