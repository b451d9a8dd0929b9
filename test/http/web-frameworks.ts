import { createServer } from 'node:http'
import { createServer as createHttp2Server } from 'node:http2'
import { Readable } from 'node:stream'
import { getRequestListener } from '@hono/node-server'
import { decisionOf, rateLimit as fetchRateLimit } from '@spillway/fetch'
import { rateLimit as honoRateLimit } from '@spillway/hono'
import { Hono as Hono4 } from 'hono'
import { isMatrix } from '../tiers.ts'

/*
 * The shared suites write their callbacks for Node's request. So each app here passes Node's request and response along
 * as `test`, where no adapter looks, and the callbacks get that request in place of the framework's own arguments.
 */

const CALLBACKS = ['key', 'plan', 'skip', 'address', 'cost', 'priority']

export function withNodeCallbacks(options, nodeOf) {
  const adapted = { ...options }
  for (const name of CALLBACKS.filter((name) => typeof options[name] === 'function')) {
    adapted[name] = (...args) => options[name](nodeOf(...args).incoming)
  }
  if (options.limits?.constructor === Object) {
    const adapt = ([name, part]) => [name, part?.constructor === Object ? withNodeCallbacks(part, nodeOf) : part]
    adapted.limits = Object.fromEntries(Object.entries(options.limits).map(adapt))
  }
  return adapted
}

/** The arguments that the runtimes give `app.fetch` beside the request. Only Node's lead to its response. */
const nodeEnv = (node) => ({ ...node, test: node })
const denoEnv = (node) => ({ remoteAddr: { hostname: node.incoming.socket.remoteAddress }, test: node })

export const everyHono = [
  { name: 'Hono 4', Hono: Hono4, envOf: nodeEnv, seesNode: true },
  { name: "Hono 4 without Node's bindings", Hono: Hono4, envOf: denoEnv, seesNode: false },
]
if (Number.parseInt(process.versions.node, 10) >= 22) {
  everyHono.push({ name: 'Hono 5', Hono: (await import('hono5')).Hono, envOf: nodeEnv, seesNode: true })
}

/** For the suites that all frameworks share. */
export const honoVersions = isMatrix ? everyHono : [everyHono.findLast(({ seesNode }) => seesNode)]

/** The global Request and Response stay Node's own, whose rules are the stricter. */
export function serverOf(fetch, http2 = false) {
  return (http2 ? createHttp2Server : createServer)(getRequestListener(fetch, { overrideGlobalObjects: false }))
}

export function responseOf(answer, status = 200) {
  if (answer instanceof Readable) return new Response(Readable.toWeb(answer), { status })
  return typeof answer === 'object' ? Response.json(answer, { status }) : new Response(answer, { status })
}

/** These frameworks have no proxy setting, so an app behind one proxy gives `address`. */
const peer = (request) => request.socket?.remoteAddress
const lastHop = (request) => request.headers['x-forwarded-for']?.split(',').at(-1).trim() ?? peer(request)

/** As the other frameworks match by default. */
const pathOf = (request) => new URL(request.url).pathname.toLowerCase().replace(/(?<=.)\/$/, '')

const isJson = (request) => request.headers.get('content-type') === 'application/json'

const honoHandler = (handle) => async (c) => {
  const { incoming, outgoing } = c.env.test
  const answer = await handle({ request: incoming, response: outgoing, decision: c.get('rateLimit') })
  if (outgoing.statusCode !== 200) c.status(outgoing.statusCode)
  if (answer instanceof Readable) return c.body(Readable.toWeb(answer))
  return typeof answer === 'object' ? c.json(answer) : c.text(answer)
}

function honoFramework({ name, Hono, envOf, seesNode }) {
  function build({ limiters, routes, trust, json, http2, onArrival, onError }) {
    const limit = (options) =>
      honoRateLimit(withNodeCallbacks(trust === 'none' ? options : { address: lastHop, ...options }, (c) => c.env.test))
    const app = new Hono({ getPath: pathOf })
    app.onError((error) => {
      onError(error)
      return new Response('failed', { status: error.status ?? 500, headers: error.headers })
    })
    if (json) {
      app.use(async (c, next) => {
        if (isJson(c.req.raw)) c.env.test.incoming.body = await c.req.json()
        await next()
      })
    }
    for (const options of limiters) app.use(limit(options))
    for (const route of routes) app[route.method](route.path, ...route.limiters.map(limit), honoHandler(route.handle))
    return serverOf((request, node) => {
      onArrival(node.incoming, node.outgoing)
      return app.fetch(request, envOf(node))
    }, http2)
  }
  return { name, build, handler: honoHandler, seesNode }
}

const fetchHandler =
  (handle) =>
  async (request, { incoming, outgoing }) => {
    const answer = await handle({ request: incoming, response: outgoing, decision: decisionOf(request) })
    return responseOf(answer, outgoing.statusCode)
  }

function buildFetch({ limiters, routes, trust, json, http2, onArrival, onError }) {
  function fail(error) {
    onError(error)
    return new Response('failed', { status: error.status ?? 500, headers: error.headers })
  }
  function limit(handler, options) {
    const address = options.address ?? (trust === 'none' ? peer : lastHop)
    return fetchRateLimit(withNodeCallbacks({ ...options, address, onError: fail }, (_request, node) => node))(handler)
  }
  const table = routes.map((route) => ({
    method: route.method.toUpperCase(),
    pattern: new RegExp(`^${route.path.replace(/:\w+/g, '[^/]+')}$`),
    handler: route.limiters.reduceRight(limit, fetchHandler(route.handle)),
  }))
  const app = limiters.reduceRight(limit, (request, node) => {
    const method = request.method === 'HEAD' ? 'GET' : request.method
    const route = table.find((route) => route.method === method && route.pattern.test(pathOf(request)))
    return route ? route.handler(request, node) : new Response('not found', { status: 404 })
  })
  return serverOf(async (request, node) => {
    onArrival(node.incoming, node.outgoing)
    if (json && isJson(request)) node.incoming.body = await request.json()
    return app(request, node)
  }, http2)
}

export const webFrameworks = [
  ...honoVersions.map(honoFramework),
  { name: 'fetch', build: buildFetch, handler: fetchHandler, seesNode: false },
].map((framework) => ({ ...framework, hasProxySetting: false, body: (request) => request.body }))
