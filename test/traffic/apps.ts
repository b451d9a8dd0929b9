import { once } from 'node:events'
import * as http from 'node:http'
import * as http2 from 'node:http2'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import fastifyCompress from '@fastify/compress'
import fastifyStatic from '@fastify/static'
import * as forExpress from '@spillway/express'
import * as forFastify from '@spillway/fastify'
import * as forKoa from '@spillway/koa'
import compression from 'compression'
import Fastify from 'fastify'
import koaCompress from 'koa-compress'
import koaRange from 'koa-range'
import koaStatic from 'koa-static'
import { onTestFinished } from 'vitest'
import { listen } from '../http/client.ts'
import { expressVersions, koaVersions } from '../http/frameworks.ts'

/*
 * An app is a list of layers, such as `{ bandwidth: options }`, `{ rateLimit: options }`, `{ compress: true }` or
 * `{ files: folder }`, and then one route. Its `handle` returns a body for the framework to send; `raw` writes to
 * Node's response instead.
 */

const entryOf = (layer) => Object.entries(layer)[0]

const expressBuilder =
  (express) =>
  (layers, { handle, raw, status }) => {
    const app = express().set('env', 'test').set('trust proxy', 1)
    const middleware = { ...forExpress, compress: () => compression(), files: express.static }
    for (const [name, options] of layers.map(entryOf)) app.use(middleware[name](options))
    app.get('/', async (request, response, next) => {
      try {
        if (raw) return await raw(response)
        const body = await handle(request)
        response.status(status).type('text')
        if (body.pipe) pipeline(body, response, () => {})
        else response.send(body)
      } catch (error) {
        next(error)
      }
    })
    return http.createServer(app)
  }

async function buildFastify(layers, { handle, raw, status }, protocol) {
  const app = Fastify({ http2: protocol === http2, trustProxy: (_address, hop) => hop === 0 })
  const plugins = { ...forFastify, compress: fastifyCompress, files: fastifyStatic }
  for (const [name, options] of layers.map(entryOf)) {
    await app.register(plugins[name], { compress: {}, files: { root: options } }[name] ?? options)
  }
  app.get('/', async (request, reply) => {
    if (raw) return await raw(reply.hijack().raw)
    const body = await handle(request)
    return reply.code(status).type('text/plain').send(body)
  })
  await app.ready()
  return app.server
}

const koaBuilder =
  (Koa) =>
  (layers, { handle, raw, status }, protocol) => {
    const app = new Koa({ proxy: true, maxIpsCount: 1 })
    app.silent = true
    const middleware = { ...forKoa, compress: () => koaCompress(), files: (root) => [koaRange, koaStatic(root)] }
    for (const [name, options] of layers.map(entryOf)) {
      for (const each of [middleware[name](options)].flat()) app.use(each)
    }
    app.use(async (context) => {
      context.status = status
      if (raw) {
        context.respond = false
        return await raw(context.res)
      }
      context.body = await handle(context)
      context.type = 'text'
    })
    return protocol.createServer(app.callback())
  }

async function serveHttp1(server) {
  const { url } = await listen(server)
  /** Resolves once the head has come. */
  async function open({ path = '/', ...options } = {}) {
    const [stream] = await once(http.request(url + path, { agent: false, ...options }).end(), 'response')
    return { status: stream.statusCode, headers: stream.headers, stream, leave: () => stream.destroy() }
  }
  return open
}

async function serveHttp2(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const session = http2.connect(`http://127.0.0.1:${server.address().port}`)
  onTestFinished(() => {
    session.destroy()
    server.close()
  })
  async function open({ path = '/', method = 'GET', headers: sent = {} } = {}) {
    const stream = session.request({ ':path': path, ':method': method, ...sent })
    const [headers] = await once(stream, 'response')
    return { status: headers[':status'], headers, stream, leave: () => stream.close(http2.constants.NGHTTP2_CANCEL) }
  }
  return open
}

function defineApp(name, build, protocol) {
  async function start(layers, route = {}) {
    const server = await build(layers, { status: 200, ...route }, protocol)
    const open = await (protocol === http ? serveHttp1 : serveHttp2)(server)
    async function get(options) {
      const response = await open(options)
      return { ...response, body: await buffer(response.stream) }
    }
    return { server, open, get }
  }
  return { name, start }
}

export const http1Apps = [
  ...expressVersions.map(({ name, express }) => defineApp(name, expressBuilder(express), http)),
  defineApp('Fastify 5', buildFastify, http),
  ...koaVersions.map(({ name, Koa }) => defineApp(name, koaBuilder(Koa), http)),
]

/** Express does not run on HTTP/2. */
export const apps = [
  ...http1Apps,
  defineApp('Fastify 5 on HTTP/2', buildFastify, http2),
  ...koaVersions.map(({ name, Koa }) => defineApp(`${name} on HTTP/2`, koaBuilder(Koa), http2)),
]
