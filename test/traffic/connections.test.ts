import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import * as http from 'node:http'
import * as http2 from 'node:http2'
import * as https from 'node:https'
import * as net from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import * as tls from 'node:tls'
import { createLimiter, limitConnections } from '@spillway/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis, host } from '../redis/servers.ts'
import { bytes, charged, digest } from './bytes.ts'

const address = 'ip:127.0.0.1'
const data = bytes(300_000)
const oneOpen = { algorithm: 'concurrency', limit: 1, lease: '1h' }
const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 10 })

function makeCertificate() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-tls-'))
  const command = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost'
  try {
    execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'pipe' })
    return { key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

const certificate = makeCertificate()
const trust = { ca: certificate.cert, servername: 'localhost' }

/** Every server answers with the digest of what it was sent. */
async function answer(request, response) {
  response.end(await buffer(request).then(digest, String))
}

function answerSocket(socket) {
  const chunks = []
  socket.allowHalfOpen = true
  socket.on('error', () => {})
  socket.on('data', (chunk) => chunks.push(chunk))
  socket.on('end', () => socket.end(digest(Buffer.concat(chunks))))
}

const askSocket = (library) => (port) => text(library.connect({ host, port, ...trust }).end(data))

const askHttp1 = (library) => async (port) => {
  const request = library.request({ host, port, method: 'POST', agent: false, ...trust })
  request.on('error', () => {})
  return text((await once(request.end(data), 'response'))[0])
}

const askHttp2 = (scheme) => async (port) => {
  const session = http2.connect(`${scheme}://${host}:${port}`, trust).on('error', () => {})
  return text(session.request({ ':method': 'POST' }).end(data)).finally(() => session.destroy())
}

const kinds = [
  { name: 'net', create: () => net.createServer(answerSocket), ask: askSocket(net) },
  { name: 'http', create: () => http.createServer(answer), ask: askHttp1(http) },
  { name: 'https', create: () => https.createServer(certificate, answer), ask: askHttp1(https) },
  { name: 'plain http2', create: () => http2.createServer(answer), ask: askHttp2('http') },
  { name: 'secure http2', create: () => http2.createSecureServer(certificate, answer), ask: askHttp2('https') },
  { name: 'tls', create: () => tls.createServer(certificate, answerSocket), ask: askSocket(tls) },
]

async function serve({ create, ask }, options) {
  const server = create()
  const admitted = []
  limitConnections(server, options)
  server.on('connection', (socket) => admitted.push(socket))
  await once(server.listen(0, host), 'listening')
  onTestFinished(() => void server.close())
  const { port } = server.address()
  async function dial() {
    const socket = net.connect(port, host).on('error', () => {})
    onTestFinished(() => void socket.destroy())
    await once(socket, 'connect')
    return socket.resume()
  }
  const open = () => new Promise((resolve) => server.getConnections((_error, count) => resolve(count)))
  return { admitted, dial, open, ask: () => ask(port).catch(() => '') }
}

function describeServers(makeLimiter) {
  describe.each(kinds)('on a $name server', (kind) => {
    test('serves connections within the limit, and closes the rest before the server sees them', async () => {
      const limiter = makeLimiter({ algorithm: 'fixed-window', limit: 2, window: '1h' })
      const { ask, admitted } = await serve(kind, { limiter })
      expect([await ask(), await ask(), await ask()]).toEqual([digest(data), digest(data), ''])
      expect(admitted).toHaveLength(2)
    })

    test.each(['end', 'resetAndDestroy'])('holds a slot until the client calls %s', async (close) => {
      const limiter = makeLimiter(oneOpen)
      const { ask, dial, admitted } = await serve(kind, { limiter })
      const holder = await dial()
      await eventually(() => expect(admitted).toHaveLength(1))
      expect(await ask()).toBe('')
      holder[close]()
      await eventually(async () => expect(await charged(limiter, address)).toBe(0))
      expect(await ask()).toBe(digest(data))
      await eventually(async () => expect(await charged(limiter, address)).toBe(0))
    })

    test('delays a connection without losing what it sent meanwhile', async () => {
      const limiter = makeLimiter({ algorithm: 'leaky-bucket', limit: 10, window: '1s' })
      const { ask } = await serve(kind, { limiter })
      const began = performance.now()
      await limiter.consume(address, { cost: 2 })
      expect(await ask()).toBe(digest(data))
      expect(performance.now() - began).toBeGreaterThan(190)
    })

    test('frees the slot of a client that left unread bytes behind, once its delay is over', async () => {
      const limiter = makeLimiter({ policies: [oneOpen, { algorithm: 'leaky-bucket', limit: 10, window: '1s' }] })
      const { ask, dial } = await serve(kind, { limiter })
      await (await limiter.consume(address)).release()
      const socket = await dial()
      await new Promise((resolve) => socket.write('GET', resolve))
      socket.resetAndDestroy()
      await eventually(async () => expect(await ask()).toBe(digest(data)))
    })

    test.each([
      ['resets', (socket) => socket.resetAndDestroy()],
      ['hangs up', (socket) => socket.end()],
    ])('frees the slot of a client that %s while it waits', async (_, leave) => {
      const queue = { algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 5, maxWait: '1d' }
      const limiter = makeLimiter({ policies: [oneOpen, queue] })
      await (await limiter.consume(address)).release()
      const { dial, open, admitted } = await serve(kind, { limiter })
      const held = () => charged(limiter, address, { plan: oneOpen })
      const socket = await dial()
      await eventually(async () => expect(await held()).toBe(1))
      leave(socket)
      await eventually(async () => expect([await held(), await open()]).toEqual([0, 0]))
      expect(admitted).toEqual([])
    })
  })
}

describe('limitConnections', () => {
  describeServers(createLimiter)

  test.each([
    ['127.0.0.0/8', digest(data)],
    ['203.0.113.7', ''],
  ])('exempts only the allow list %s', async (range, reply) => {
    expect(await (await serve(kinds[1], { limit: 0, allowList: [range] })).ask()).toBe(reply)
  })

  test('refuses bad arguments', () => {
    expect(() => limitConnections(() => {})).toThrow(/server/)
    expect(() => limitConnections(net.createServer(), { key: () => 'key' })).toThrow(/key/)
    expect(() => limitConnections(net.createServer(), { allowList: ['nowhere'] })).toThrow(/allowList/)
    expect(() => limitConnections(net.createServer(), { ipv6Subnet: 129 })).toThrow(/ipv6Subnet/)
  })
})

describeRedis('limitConnections on Redis', () => {
  const redis = useRedis()
  describeServers((options) => redis.instances().instance(options))

  test.each(kinds)('survives a reset that comes before the decision: $name', async (kind) => {
    const limiter = redis.instances().instance(oneOpen)
    const { ask, dial, open } = await serve(kind, { limiter })
    redis.server.freeze()
    try {
      const socket = await dial()
      await eventually(async () => expect(await open()).toBe(1))
      socket.resetAndDestroy()
      await eventually(async () => expect(await open()).toBe(0))
    } finally {
      redis.server.thaw()
    }
    await eventually(async () => expect(await ask()).toBe(digest(data)))
    await eventually(async () => expect(await charged(limiter, address)).toBe(0))
  })
})
