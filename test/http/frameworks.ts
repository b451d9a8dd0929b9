import type { IncomingMessage, ServerResponse } from 'node:http'
import { createServer } from 'node:http'
import { createServer as createHttp2Server } from 'node:http2'
import { json } from 'node:stream/consumers'
import Router from '@koa/router'
import type { Decision } from '@spillway/core'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import express5 from 'express'
import Fastify from 'fastify'
import Koa3 from 'koa'
import { isMatrix } from '../tiers.ts'
import { type Client, listen } from './client.js'
import { nestDefinitions } from './nest-frameworks.js'
import { webFrameworks } from './web-frameworks.js'

type Options = Record<string, unknown>

/** What a handler sees, under the same names in every framework. */
export interface Exchange {
  /** The framework's own `req`, `request` or `ctx`, as the limiter's callbacks get it. */
  request: unknown
  response: ServerResponse
  decision: Decision | undefined
}

/** Returns the response body, or a promise of it. */
export type Handle = (exchange: Exchange) => unknown

export interface Route {
  method?: 'get' | 'post'
  path: string
  limiters?: Options[]
  handle?: Handle
}

export interface Setup {
  /** App-wide limiters, in the order they run. */
  limiters?: Options[]
  /** `GET /` unless given. */
  routes?: Route[]
  /** Which senders of X-Forwarded-For are believed. With `'one-hop'` a test can speak as any address. */
  trust?: 'none' | 'one-hop' | 'all'
  /** Parses JSON bodies before the limiters run. */
  json?: boolean
  /** Runs ahead of every limiter. */
  onArrival?: (request: IncomingMessage, response: ServerResponse) => void
  /** Speaks HTTP/2 without TLS, which Express cannot. */
  http2?: boolean
  /** Listens on this Unix socket instead of a loopback port. */
  socketPath?: string
}

export interface App extends Client {
  /** The URL of each request that reached a route's handler. */
  handled: string[]
  /** What reached the framework's error handling. */
  errors: unknown[]
}

export interface Framework {
  name: string
  /** Whether it can be told to trust X-Forwarded-For. Without that, `trust` gives each limiter an `address`. */
  hasProxySetting: boolean
  /** Whether the adapter sees Node's own server, socket and response, and not only a Request and a Response. */
  seesNode: boolean
  /** Makes an ordinary handler of this framework. */
  handler(handle: Handle): unknown
  /** The parsed body of the framework's own request. */
  body(request: unknown): unknown
  /** Starts an app, which stops when the test ends. */
  start(setup: Setup): Promise<App>
}

type Blueprint = Required<Omit<Setup, 'routes' | 'socketPath'>> & {
  routes: Required<Route>[]
  onError: (error: unknown) => void
}

function defineFramework({ build, ...framework }): Framework {
  async function start({ routes = [{ path: '/' }], socketPath, ...setup }: Setup): Promise<App> {
    const handled: string[] = []
    const errors: unknown[] = []
    const blueprint: Blueprint = {
      limiters: [],
      trust: 'one-hop',
      json: false,
      http2: false,
      onArrival: () => {},
      onError: (error) => errors.push(error),
      ...setup,
      routes: routes.map(({ method = 'get', path, limiters = [], handle = () => 'ok' }) => ({
        method,
        path,
        limiters,
        handle: (exchange) => {
          handled.push(exchange.request.url)
          return handle(exchange)
        },
      })),
    }
    return { ...(await listen(await build(blueprint), socketPath)), handled, errors }
  }
  return { hasProxySetting: true, seesNode: true, ...framework, start }
}

const expressHandler = (handle: Handle) => async (request, response, next) => {
  try {
    response.send(await handle({ request, response, decision: request.rateLimit }))
  } catch (error) {
    next(error)
  }
}

function expressFramework(name: string, express) {
  function build({ limiters, routes, trust, json, onArrival, onError }: Blueprint) {
    const app = express()
    app.set('env', 'test')
    app.set('trust proxy', { none: false, 'one-hop': 1, all: true }[trust])
    app.use((request, response, next) => {
      onArrival(request, response)
      next()
    })
    if (json) app.use(express.json())
    for (const options of limiters) app.use(expressRateLimit(options))
    for (const route of routes) {
      const middleware = route.limiters.map((options) => expressRateLimit(options))
      app[route.method](route.path, ...middleware, expressHandler(route.handle))
    }
    app.use((error, _request, _response, next) => {
      onError(error)
      next(error)
    })
    return createServer(app)
  }
  return defineFramework({ name, build, handler: expressHandler, body: (request) => request.body })
}

const fastifyHandler = (handle: Handle) => async (request, reply) =>
  reply.send(await handle({ request, response: reply.raw, decision: request.rateLimit }))

async function buildFastify({ limiters, routes, trust, json, http2, onArrival, onError }: Blueprint) {
  const app = Fastify({
    http2,
    trustProxy: { none: false, 'one-hop': (_address, hop) => hop === 0, all: true }[trust],
    // The spellings of a path that Express and Koa accept by default.
    routerOptions: { caseSensitive: false, ignoreTrailingSlash: true },
  })
  const hook = json ? { hook: 'preHandler' } : {}
  app.addHook('onRequest', (request, reply, done) => {
    onArrival(request.raw, reply.raw)
    done()
  })
  app.addHook('onError', (_request, _reply, error, done) => {
    onError(error)
    done()
  })
  for (const options of limiters) await app.register(fastifyRateLimit, { ...hook, ...options })
  for (const route of routes) {
    // A route's config holds one limiter, so any before it are plugins in a scope of the route's own. The config is
    // read by a registration without options, so that it inherits nothing, as route middleware would not.
    await app.register(async (scope) => {
      const last = route.limiters.at(-1)
      for (const options of route.limiters.slice(0, -1)) await scope.register(fastifyRateLimit, { ...hook, ...options })
      if (last) await scope.register(fastifyRateLimit, { ...hook, global: false })
      scope[route.method](route.path, { config: last ? { rateLimit: last } : {} }, fastifyHandler(route.handle))
    })
  }
  await app.ready()
  return app.server
}

const koaHandler = (handle: Handle) => async (context) => {
  context.body = await handle({ request: context, response: context.res, decision: context.state.rateLimit })
}

function koaFramework(name: string, Koa) {
  function build({ limiters, routes, trust, json: parsesJson, http2, onArrival, onError }: Blueprint) {
    const app = new Koa({ none: {}, 'one-hop': { proxy: true, maxIpsCount: 1 }, all: { proxy: true } }[trust])
    app.on('error', onError)
    app.use(async (context, next) => {
      onArrival(context.req, context.res)
      if (parsesJson && context.is('json')) context.request.body = await json(context.req)
      await next()
    })
    for (const options of limiters) app.use(koaRateLimit(options))
    const router = new Router()
    for (const route of routes) {
      const middleware = route.limiters.map((options) => koaRateLimit(options))
      router[route.method](route.path, ...middleware, koaHandler(route.handle))
    }
    app.use(router.routes())
    return (http2 ? createHttp2Server : createServer)(app.callback())
  }
  return defineFramework({ name, build, handler: koaHandler, body: (context) => context.request.body })
}

export const expressVersions = [
  ...(isMatrix ? [{ name: 'Express 4', express: (await import('express4')).default }] : []),
  { name: 'Express 5', express: express5 },
].map(({ name, express }) => ({ ...expressFramework(name, express), express }))

export const fastify = defineFramework({
  name: 'Fastify 5',
  build: buildFastify,
  handler: fastifyHandler,
  body: (request) => request.body,
})

export const koaVersions = [
  ...(isMatrix ? [{ name: 'Koa 2', Koa: (await import('koa2')).default }] : []),
  { name: 'Koa 3', Koa: Koa3 },
].map(({ name, Koa }) => ({ ...koaFramework(name, Koa), Koa }))

export const web = webFrameworks.map(defineFramework)

export const frameworks: Framework[] = [
  ...expressVersions,
  fastify,
  ...koaVersions,
  ...nestDefinitions.map(defineFramework),
  ...web,
]
