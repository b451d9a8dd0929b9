import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { expect, test, vi } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'

freezeClock()

async function serve(plugin, route, handler = (_request, _reply) => 'ok') {
  const app = Fastify()
  await app.register(rateLimit, plugin)
  app.get('/', { config: { rateLimit: route } }, handler)
  await app.ready()
  return listen(app.server)
}

test("a route's parts inherit from the plugin, and share its look-up", async () => {
  const seen = []
  const observers = [{ decision: ({ limiter, key, plan }) => seen.push([limiter, key, plan]) }]
  const lookup = vi.fn(() => ({ id: 'acme', plan: 'pro' }))
  const limits = { a: { plans: { pro: { limit: 5 } } }, b: { key: () => 'all' } }
  const app = await serve({ name: 'api', observers, apiKey: { lookup } }, { limits })
  await app.get('/', { 'X-API-Key': 'secret' })
  expect(seen).toEqual([
    ['api', 'acme', 'base'],
    ['api GET /.a', 'acme', 'pro'],
    ['api GET /.b', 'all', 'base'],
  ])
  expect(lookup).toHaveBeenCalledTimes(1)
})

test("a route does not inherit the plugin's limits", async () => {
  const app = await serve({ limits: { a: { limit: 5 } } }, { limit: 1 })
  expect(await app.statuses(2)).toEqual([200, 429])
})

test("a hijacked reply has the 'openai' headers", async () => {
  const app = await serve({ global: false, headers: 'openai' }, { limits: { tokens: {} } }, (_request, reply) => {
    reply.hijack().raw.end('ok')
  })
  expect((await app.get()).headers['x-ratelimit-remaining-tokens']).toBe('59')
})
