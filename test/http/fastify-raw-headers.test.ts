import { once } from 'node:events'
import { connect } from 'node:http2'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, onTestFinished, test } from 'vitest'

const transports = {
  async 'HTTP/1.1'(route) {
    const url = await (await appWith(route)).listen({ host: '127.0.0.1', port: 0 })
    return Object.fromEntries((await fetch(url)).headers)
  },
  async 'HTTP/2'(route) {
    const session = connect(await (await appWith(route, { http2: true })).listen({ host: '127.0.0.1', port: 0 }))
    const [headers] = await once(session.request({ ':path': '/' }), 'response')
    session.destroy()
    return headers
  },
  inject: async (route) => (await (await appWith(route)).inject('/')).headers,
}

async function appWith(route, options = {}) {
  const app = Fastify({ forceCloseConnections: true, ...options })
  onTestFinished(() => app.close())
  await app.register(rateLimit, { limit: 2 })
  return app.get('/', (_request, reply) => void route(reply.hijack().raw))
}

describe.each(Object.entries(transports))('a hijacked reply over %s', (_name, headersOf) => {
  test.each([
    ['end', (raw) => raw.end()],
    ['write', (raw) => raw.write('a', () => raw.end())],
    ['flushHeaders', (raw) => [raw.flushHeaders(), raw.end()]],
    ['writeHead with headers', (raw) => [raw.writeHead(200, { 'X-Own': '1' }), raw.end()]],
    ['writeHead with a list', (raw) => [raw.writeHead(200, ['X-Own', '1']), raw.end()]],
  ])('has the headers after %s', async (_how, route) => {
    expect(await headersOf(route)).toMatchObject({ 'ratelimit-limit': '2', 'ratelimit-remaining': '1' })
  })

  test("keeps the handler's own value", async () => {
    const headers = await headersOf((raw) => [raw.setHeader('RateLimit-Limit', '7'), raw.end()])
    expect(headers).toMatchObject({ 'ratelimit-limit': '7', 'ratelimit-remaining': '1' })
  })
})

describe('the raw response of a reply that Fastify sends', () => {
  async function limited(route, options = {}) {
    const app = Fastify()
    onTestFinished(() => app.close())
    await app.register(rateLimit, { limit: 1, ...options })
    return app.get('/', route)
  }

  test('lets a route read a header', async () => {
    const app = await limited(async (_request, reply) => ({ limit: reply.raw.getHeader('RateLimit-Limit') }))
    expect((await app.inject('/')).json()).toEqual({ limit: '1' })
  })

  test('lets a route remove a header', async () => {
    const app = await limited(async (_request, reply) => {
      reply.raw.removeHeader('RateLimit-Limit')
      return 'ok'
    })
    const { headers } = await app.inject('/')
    expect([headers['ratelimit-limit'], headers['ratelimit-remaining']]).toEqual([undefined, '0'])
  })

  test('lets a handler replace Retry-After', async () => {
    const handler = (_request, reply) => {
      reply.raw.setHeader('Retry-After', '999')
      reply.send('no')
    }
    const app = await limited(async () => 'ok', { handler })
    await app.inject('/')
    expect((await app.inject('/')).headers['retry-after']).toBe('999')
  })
})
