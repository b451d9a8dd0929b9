import { rateLimit, shed } from '@spillway/hono'
import { cors } from 'hono/cors'
import { HTTPException } from 'hono/http-exception'
import { streamSSE } from 'hono/streaming'
import { timeout } from 'hono/timeout'
import { describe, expect, test } from 'vitest'
import { from, listen } from './client.js'
import { gate } from './gate.js'
import { slots } from './slots.js'
import { captureWarnings, warning } from './warnings.js'
import { everyHono, serverOf } from './web-frameworks.js'

const ok = (c) => c.text('ok')

describe.each(everyHono)('$name', ({ Hono, envOf }) => {
  const serve = (app) => listen(serverOf((request, node) => app.fetch(request, envOf(node))))

  test('a denial keeps the headers of earlier middleware', async () => {
    const app = await serve(new Hono().use(cors()).use(rateLimit({ limit: 0 })))
    const headers = { 'access-control-allow-origin': '*', 'content-type': 'application/problem+json' }
    expect(await app.get()).toMatchObject({ status: 429, headers })
  })

  test.each([
    [302, (c) => c.redirect('/home')],
    [302, () => Response.redirect('http://localhost/home')],
    [401, () => Promise.reject(new HTTPException(401))],
    [404, (c) => c.notFound()],
  ])('a %i has the headers (%#)', async (status, route) => {
    const app = await serve(new Hono().use(rateLimit({ limit: 5 })).get('/', route))
    expect(await app.get()).toMatchObject({ status, headers: { 'ratelimit-remaining': '4' } })
  })

  test.each([
    [429, () => Response.json('wait')],
    [429, (c) => c.json('wait')],
    [403, (c) => c.json('wait', 403)],
  ])('a `handler` answers with %i (%#)', async (status, handler) => {
    const app = await serve(new Hono().get('/', rateLimit({ limit: 1, handler }), ok))
    await app.get()
    expect(await app.get()).toMatchObject({ status, text: '"wait"', headers: { 'retry-after': expect.any(String) } })
  })

  test('a `handler` that returns next() lets the route answer', async () => {
    const limit = rateLimit({ limit: 0, handler: (_c, next) => next() })
    const app = await serve(new Hono().get('/', limit, (c) => c.text('cached', 200)))
    expect(await app.get()).toMatchObject({ status: 200, text: 'cached' })
  })

  test.each([
    ['at once', {}],
    ['after a wait', { key: async () => 'all' }],
  ])("a route that is admitted %s and returns nothing gets Hono's own error", async (_when, options) => {
    const hono = new Hono().onError((error, c) => c.text(error.message, 500))
    const app = await serve(hono.get('/', rateLimit(options), () => {}))
    expect((await app.get()).text).toContain('Did you forget to return a Response')
  })

  test('one middleware on an app and on its sub-app charges once', async () => {
    const limit = rateLimit({ limit: 2 })
    const app = await serve(new Hono().use(limit).route('/api', new Hono().use(limit).get('/', ok)))
    expect(await app.statuses(3, '/api')).toEqual([200, 200, 429])
  })

  test('server-sent events hold a slot until they end', async () => {
    const { options, held, untilHeld } = slots()
    const { open, opened } = gate()
    const events = (c) => streamSSE(c, (stream) => stream.writeSSE({ data: 'first' }).then(() => opened))
    const app = await serve(new Hono().get('/', rateLimit(options), events))
    const response = await fetch(app.url)
    expect(await held()).toBe(1)
    open()
    expect(await response.text()).toBe('data: first\n\n')
    await untilHeld(0)
  })

  test('a slot is freed after an outer timeout has answered', async () => {
    const { options, untilHeld } = slots()
    const { open, opened } = gate()
    const errors = []
    const hono = new Hono().onError((error, c) => {
      errors.push(error.message)
      return c.text('late', 504)
    })
    const app = await serve(hono.get('/', timeout(10), rateLimit(options), (c) => opened.then(() => ok(c))))
    expect(await app.statuses(1)).toEqual([504])
    open()
    await untilHeld(0)
    expect(errors).toEqual(['Gateway Timeout'])
  })

  test("an `address` that finds none falls back to the socket's", async () => {
    captureWarnings()
    const address = (c) => c.req.header('x-forwarded-for')
    const app = await serve(new Hono().get('/', rateLimit({ limit: 1, address }), ok))
    expect(await app.statusesOf([{}, from('192.0.2.1'), from('127.0.0.1')])).toEqual([200, 200, 429])
  })

  test('an ignored X-Forwarded-For causes one warning, naming address', async () => {
    const warnings = captureWarnings()
    const app = await serve(new Hono().get('/', rateLimit({ limit: 1 }), ok))
    expect(await app.statusesOf(['192.0.2.1', '192.0.2.2'].map(from))).toEqual([200, 429])
    expect(warnings).toEqual([warning('SPILLWAY_PROXY_NOT_TRUSTED', expect.stringContaining('"address"'))])
  })

  test.each([rateLimit, shed])('%o without the call says so', async (middleware) => {
    const app = new Hono().use(middleware).onError((error, c) => c.text(error.message, 500))
    expect((await (await serve(app)).get()).text).toContain('with the call')
  })
})

describe('app.request', () => {
  const [{ Hono }] = everyHono

  test('is limited without an address', async () => {
    captureWarnings()
    const app = new Hono().get('/', rateLimit({ limit: 1 }), ok)
    expect([(await app.request('/')).status, (await app.request('/')).status]).toEqual([200, 429])
  })

  test("finds Bun's server among an app's own bindings", async () => {
    const app = new Hono().get('/', rateLimit({ limit: 0, allowList: ['192.0.2.1'] }), ok)
    const server = { requestIP: () => ({ address: '192.0.2.1' }) }
    expect((await app.request('/', {}, { server })).status).toBe(200)
  })
})
