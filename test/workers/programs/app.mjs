import { env } from 'cloudflare:workers'
import { durableObjectStore } from '@spillway/cloudflare'
import { createLimiter, createShedder } from '@spillway/core'
import * as forFetch from '@spillway/fetch'
import * as forHono from '@spillway/hono'
import { Hono } from 'hono'

export { SpillwayObject } from '@spillway/cloudflare'

const store = durableObjectStore({ namespace: () => env.SPILLWAY, timeout: '15s' })
const arrived = new Set()
const working = new Set()
const finished = new Set()

/** With `?hold=name`, it goes on until `/finish?hold=name`. */
async function hold(name) {
  if (!name) return
  working.add(name)
  while (!finished.has(name)) await scheduler.wait(5)
}

async function handle(request) {
  const query = new URL(request.url).searchParams
  await hold(query.get('hold'))
  return new Response('ok', { status: Number(query.get('status') ?? 200) })
}

/** The first look-up of a key that starts with "held" is held under that name. */
async function lookup(apiKey) {
  await (apiKey.startsWith('held') && !working.has(apiKey) ? hold(apiKey) : scheduler.wait(1))
  return apiKey === 'unknown' ? undefined : { id: apiKey }
}

function limitsOf(framework, headerOf) {
  const address = (request) => headerOf(request, 'cf-connecting-ip') ?? '203.0.113.1'
  const named = (name, options) => ({ name: `${framework}-${name}`, address, store, ...options })
  return {
    plain: named('plain', { limit: 2, window: '1h' }),
    count: named('count', { limit: 2, window: '1h', count: 'failures' }),
    slots: named('slots', { algorithm: 'concurrency', limit: 1, lease: '1m' }),
    lease: named('lease', { algorithm: 'concurrency', limit: 1, lease: '1s' }),
    keys: named('keys', { limit: 3, window: '1h', apiKey: { lookup, timeout: '1m' } }),
    parts: named('parts', {
      limits: { all: { limit: 3, window: '1h', key: () => 'all' }, each: { limit: 2, window: '1h' } },
    }),
  }
}

const sheds = { shed: { concurrency: 1, maxWait: '1m' }, hasty: { concurrency: 1, maxWait: '50ms' } }
const app = new Hono()
for (const [name, options] of Object.entries(limitsOf('hono', (c, name) => c.req.header(name)))) {
  app.get(`/hono/${name}`, forHono.rateLimit(options), (c) => handle(c.req.raw))
}
const routes = {}
for (const [name, options] of Object.entries(limitsOf('fetch', (request, name) => request.headers.get(name)))) {
  routes[`/fetch/${name}`] = forFetch.rateLimit(options)(handle)
}
for (const [name, options] of Object.entries(sheds)) {
  app.get(`/hono/${name}`, forHono.shed(options), (c) => handle(c.req.raw))
  routes[`/fetch/${name}`] = forFetch.shed(options)(handle)
}

const oneAtATime = { algorithm: 'concurrency', limit: 1, lease: '1m' }
const paced = { algorithm: 'leaky-bucket', limit: 20, window: '1s' }
const runners = {
  memory: createLimiter(oneAtATime),
  objects: createLimiter({ ...oneAtATime, name: 'run', store }),
  'paced-memory': createLimiter(paced),
  'paced-objects': createLimiter({ ...paced, name: 'paced', store }),
}
for (const [name, limiter] of Object.entries(runners)) {
  routes[`/run/${name}`] = (request) => {
    const query = new URL(request.url).searchParams
    const options = { signal: request.signal, maxQueue: Number(query.get('maxQueue') ?? 100) }
    // A body can be read only in its own request.
    const work = async () => (await request.text()) === 'body' && handle(request)
    return limiter.run('key', work, options).catch((error) => new Response(error.code ?? error.stack, { status: 503 }))
  }
}
const shedder = createShedder(sheds.shed)
routes['/run/shedder'] = (request) =>
  shedder.run(async () => (await request.text()) === 'body' && handle(request), { signal: request.signal })

export default {
  fetch(request, ...rest) {
    const { pathname, searchParams } = new URL(request.url)
    if (pathname === '/state') return Response.json({ arrived: [...arrived], working: [...working] })
    if (pathname === '/finish') return Response.json(finished.add(searchParams.get('hold')).size)
    arrived.add(searchParams.get('id'))
    const response = (routes[pathname] ?? app.fetch)(request, ...rest)
    if (!searchParams.has('doomed')) return response
    // A local workerd lets a request go on when its client leaves. Answering early ends its timers, I/O and promises.
    return Promise.race([response, hold(searchParams.get('id')).then(() => new Response(null, { status: 499 }))])
  },
}
