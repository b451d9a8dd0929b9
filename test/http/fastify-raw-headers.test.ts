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
