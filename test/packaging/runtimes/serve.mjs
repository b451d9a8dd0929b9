// Serves the routes on Node, Bun or Deno, behind the adapter that the last argument names.
import process from 'node:process'
import { rateLimit, shed } from '@spillway/hono'
import { Hono } from 'hono'
import { fetchRoutes } from './fetch-routes.mjs'
import { limited, limits, oneAtWork, twice, unlimited, upload } from './routes.mjs'

const { Bun, Deno } = globalThis

function withHono() {
  const app = new Hono().onError(() => new Response('failed', { status: 500 }))
  const both = limits.map((options) => rateLimit(options))
  for (const [name, route] of Object.entries(limited)) app.get(`/${name}`, ...both, (c) => route(c.req.raw))
  for (const [name, route] of Object.entries(unlimited)) app.get(`/${name}`, route)
  app.get('/twice', rateLimit(twice), (c) => c.json(c.get('rateLimit').remaining))
  app.get('/local', rateLimit({ limit: 0, allowList: ['127.0.0.1'] }), (c) => c.text('ok'))
  app.post('/upload', shed(oneAtWork), (c) => upload(c.req.raw))
  return app.fetch
}

function withFetch() {
  const routes = fetchRoutes(
    Bun ? (request, server) => server.requestIP(request)?.address : (_request, info) => info.remoteAddr.hostname,
  )
  return (request, ...rest) => routes[new URL(request.url).pathname.slice(1)](request, ...rest)
}

const fetch = process.argv.at(-1) === 'hono' ? withHono() : withFetch()
const address = { hostname: '127.0.0.1', port: 0 }
const announce = ({ port }) => console.log(`Local: http://127.0.0.1:${port}`)

if (Bun) announce(Bun.serve({ ...address, fetch }))
else if (Deno) Deno.serve({ ...address, onListen: announce }, fetch)
else (await import('@hono/node-server')).serve({ ...address, fetch }, announce)
