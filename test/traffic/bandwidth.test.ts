import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { Agent } from 'node:http'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer, text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { gunzipSync } from 'node:zlib'
import { createLimiter } from '@spillway/core'
import { bandwidth as fastifyBandwidth } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { from } from '../http/client.ts'
import { gate } from '../http/gate.ts'
import { apps, http1Apps } from './apps.ts'
import { bytes, charged, chunksOf, digest, meter } from './bytes.ts'

const data = bytes(300_000)
const address = 'ip:127.0.0.1'
const fast = { bandwidth: { limit: 10_000_000, window: '1s' } }
const slow = { bandwidth: { limit: 1000, window: '1s' } }
const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 10 })
const streamOf = (body, size = 5000) => Readable.from(chunksOf(body, size), { objectMode: false })

function endless() {
  const chunk = bytes(16_384)
  return new Readable({
    read() {
      this.push(chunk)
    },
  })
}

function metered(options = {}) {
  const limiter = createLimiter(meter)
  return { limiter, layer: { bandwidth: { limiter, ...options } } }
}

const routes = {
  'a buffer': { handle: () => data },
  'a stream': { handle: () => streamOf(data) },
  'a stream of one large chunk': { handle: () => streamOf(data, data.length) },
  'a pipeline': { raw: (response) => pipeline(streamOf(data), response) },
  'a Uint8Array': { raw: (response) => void response.end(new Uint8Array(data)) },
  'encoded text': {
    raw(response) {
      response.write(data.toString('hex', 0, 1000), 'hex')
      response.write('')
      response.write(data.toString('latin1', 1000, 2000), 'latin1')
      response.end(data.toString('base64', 2000), 'base64')
    },
  },
  'a loop that waits for drain': {
    async raw(response) {
      for (const chunk of chunksOf(data, 7000)) if (!response.write(chunk)) await once(response, 'drain')
      response.end()
    },
  },
}

describe.each(apps)('bandwidth in $name', ({ name, start }) => {
  test.each(Object.keys(routes))('paces %s, byte for byte', async (kind) => {
    const { limiter, layer } = metered()
    const app = await start([layer, { bandwidth: { limit: 3_000_000, window: '1s' } }], routes[kind])
    const began = performance.now()
    expect(digest((await app.get()).body)).toBe(digest(data))
    expect(performance.now() - began).toBeGreaterThan(50)
    expect(await charged(limiter, address)).toBe(data.length)
  })

  test('lets a writer reuse its buffer once the write has called back', async () => {
    const large = bytes(8_000_000)
    async function raw(response) {
      const reused = Buffer.alloc(8000)
      for (const chunk of chunksOf(large, reused.length)) {
        chunk.copy(reused)
        await new Promise((resolve) => response.write(reused, resolve))
      }
      response.end()
    }
    const app = await start([metered().layer], { raw })
    expect(digest((await app.get()).body)).toBe(digest(large))
  })

  test('keeps the status and the Content-Length of text', async () => {
    const app = await start([fast], { status: 201, handle: () => 'é€😀' })
    const { status, headers, body } = await app.get()
    expect([status, headers['content-length'], String(body)]).toEqual([201, '9', 'é€😀'])
  })

  test('looks ended to the handler at once, and calls back when it is sent', async () => {
    const sent = gate()
    let seen = []
    function raw(response) {
      response.end(data, sent.open)
      seen = [response.headersSent, response.writableEnded]
    }
    await (await start([fast], { raw })).get()
    await sent.opened
    expect(seen).toEqual([true, true])
  })

  test('tells a writer that writes after the end', async () => {
    const told = vi.fn()
    function raw(response) {
      response.on('error', () => {})
      response.end('whole')
      response.write('late', told)
    }
    expect(String((await (await start([fast], { raw })).get()).body)).toBe('whole')
    await eventually(() => expect(told.mock.calls[0][0].code).toBe('ERR_STREAM_WRITE_AFTER_END'))
  })

  test.each([
    [204, 'GET'],
    [304, 'GET'],
    // Koa 2 by itself never answers HEAD on HTTP/2.
    ...(name === 'Koa 2 on HTTP/2' ? [] : [[200, 'HEAD']]),
  ])('charges nothing for a %i to %s', async (status, method) => {
    const { limiter, layer } = metered()
    const response = await (await start([layer], { status, handle: () => data })).get({ method })
    expect([response.status, response.body.length]).toEqual([status, 0])
    expect(await charged(limiter, address)).toBe(0)
  })

  test('serves a file whole and by range', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'spillway-files-'))
    onTestFinished(() => rm(folder, { recursive: true }))
    await writeFile(join(folder, 'file.bin'), data)
    const { limiter, layer } = metered()
    const app = await start([layer, { files: folder }])
    const whole = await app.get({ path: '/file.bin' })
    expect([whole.headers['content-length'], digest(whole.body)]).toEqual(['300000', digest(data)])
    const part = await app.get({ path: '/file.bin', headers: { range: 'bytes=1000-100999' } })
    expect([part.status, part.headers['content-range']]).toEqual([206, 'bytes 1000-100999/300000'])
    expect(digest(part.body)).toBe(digest(data.subarray(1000, 101_000)))
    expect(await charged(limiter, address)).toBe(400_000)
  })

  describe.each([
    ['before', [fast, { compress: true }]],
    ['after', [{ compress: true }, fast]],
  ])('%s compression', (_, layers) => {
    test.each(['a buffer', 'a stream'])('sends %s compressed', async (kind) => {
      const { headers, body } = await (await start(layers, routes[kind])).get({
        headers: { 'accept-encoding': 'gzip' },
      })
      expect([headers['content-encoding'], digest(gunzipSync(body))]).toEqual(['gzip', digest(data)])
    })

    test.each(Object.keys(routes))('sends %s plain to a client that wants that', async (kind) => {
      const { body } = await (await start(layers, routes[kind])).get({ headers: { 'accept-encoding': 'identity' } })
      expect(digest(body)).toBe(digest(data))
    })
  })

  test('shares a rate between downloads of one key', async () => {
    const app = await start([{ bandwidth: { limit: 3_000_000, window: '1s' } }], routes['a buffer'])
    const began = performance.now()
    await Promise.all([app.get(), app.get()])
    expect(performance.now() - began).toBeGreaterThan(150)
  })

  test('stops charging for a client that does not read', async () => {
    const { limiter, layer } = metered()
    const { leave } = await (await start([layer], { handle: endless })).open()
    let before = -1
    await vi.waitUntil(
      async () => {
        const previous = before
        before = await charged(limiter, address)
        return before === previous
      },
      { timeout: 10_000, interval: 50 },
    )
    expect(before).toBeLessThan(50_000_000)
    leave()
  })

  test('stops the source when the client leaves', async () => {
    const source = endless()
    const { leave } = await (await start([slow], { handle: () => source })).open()
    leave()
    await eventually(() => expect(source.destroyed).toBe(true))
  })

  test("leaves a handler's error to the framework", async () => {
    const app = await start([fast], { handle: () => Promise.reject(new Error('broken')) })
    const { status, headers, body } = await app.get()
    expect([status, body.length]).toEqual([500, Number(headers['content-length'])])
  })

  test("leaves a callback's error to the framework", async () => {
    const app = await start([metered({ key: () => Promise.reject(new Error('broken')) }).layer], routes['a buffer'])
    expect((await app.get()).status).toBe(500)
  })

  describe.each(['outside', 'inside'])('%s rateLimit', (side) => {
    const stack = (layer, rateLimit) => (side === 'outside' ? [layer, { rateLimit }] : [{ rateLimit }, layer])

    test.each(['a buffer', 'a stream'])('holds a slot while %s is paced, until the client leaves', async (kind) => {
      const limiter = createLimiter({ algorithm: 'concurrency', limit: 1, lease: '1h' })
      const { leave } = await (await start(stack(slow, { limiter }), routes[kind])).open()
      expect(await charged(limiter, address)).toBe(1)
      leave()
      await eventually(async () => expect(await charged(limiter, address)).toBe(0))
    })

    test('frees the slot and refunds an uncounted request at the end', async () => {
      const limiter = createLimiter({ policies: [{ algorithm: 'concurrency', limit: 1 }, meter] })
      await (await start(stack(fast, { limiter, count: 'failures' }), routes['a buffer'])).get()
      const remaining = async () => (await limiter.peek(address)).policies.map((policy) => policy.remaining)
      await eventually(async () => expect(await remaining()).toEqual([1, meter.limit]))
    })
  })
})

describe.each(http1Apps)('bandwidth in $name', ({ start }) => {
  test('gives a whole body its length, as Node does', async () => {
    const app = await start([fast], { raw: (response) => void response.end('00ff', 'hex') })
    expect((await app.get()).headers['content-length']).toBe('2')
  })

  test('reuses a connection without gathering listeners', async () => {
    const app = await start([fast], { handle: () => 'ok' })
    const agent = new Agent({ keepAlive: true, maxSockets: 1 })
    const sockets = []
    app.server.on('connection', (socket) => sockets.push(socket))
    for (let count = 0; count < 20; count++) expect(String((await app.get({ agent })).body)).toBe('ok')
    expect(sockets).toHaveLength(1)
    expect(sockets[0].listenerCount('close')).toBeLessThan(5)
  })

  test('answers pipelined requests in order', async () => {
    const { server } = await start([fast], { handle: ({ headers }) => headers.letter.repeat(100_000) })
    const socket = connect(server.address().port, '127.0.0.1')
    const request = (letter, connection) =>
      `GET / HTTP/1.1\r\nHost: localhost\r\nLetter: ${letter}\r\nConnection: ${connection}\r\n\r\n`
    socket.write(request('x', 'keep-alive') + request('y', 'keep-alive') + request('z', 'close'))
    const bodies = (await text(socket)).split(/HTTP\/1\.1 200.*?\r\n\r\n/s).slice(1)
    expect(bodies.map(digest)).toEqual([...'xyz'].map((letter) => digest(letter.repeat(100_000))))
  })

  test('cuts the response off when the handler destroys it', async () => {
    const raw = vi.fn((response) => void response.end(data))
    const { stream } = await (await start([slow], { raw })).open()
    raw.mock.calls[0][0].destroy()
    await expect(buffer(stream)).rejects.toMatchObject({ code: 'ECONNRESET' })
  })

  test('closes the connection under a limit of 0', async () => {
    const app = await start([{ bandwidth: { limit: 0, window: '1s' } }], routes['a buffer'])
    await expect(app.get()).rejects.toMatchObject({ code: 'ECONNRESET' })
  })

  test.each([
    ['the address', {}, from('203.0.113.7'), 'ip:203.0.113.7', 2],
    ['key', { key: async ({ headers }) => headers.user }, { user: 'u1' }, 'u1', 2],
    ['apiKey', { apiKey: { lookup: async () => ({ id: 'account' }) } }, { 'x-api-key': 'k' }, 'account', 2],
    ['an empty plan', { plan: () => [] }, {}, address, 0],
    ['skip', { skip: () => true }, {}, address, 0],
    ['allowList', { allowList: ['127.0.0.0/8'] }, {}, address, 0],
  ])('charges according to %s', async (_, options, headers, key, cost) => {
    const { limiter, layer } = metered(options)
    expect(String((await (await start([layer], { handle: () => 'ok' })).get({ headers })).body)).toBe('ok')
    expect(await charged(limiter, key)).toBe(cost)
  })

  test.each([
    ['a named plan', 'paid'],
    ["a customer's own plan", { limit: 3_000_000, window: '1s' }],
    ["a plan that takes the base's window", { limit: 3_000_000 }],
  ])('paces %s evenly too', async (_, plan) => {
    const plans = { paid: { limit: 3_000_000, window: '1s' } }
    const app = await start([{ bandwidth: { limit: 0, window: '1s', plans, plan: () => plan } }], routes['a buffer'])
    const began = performance.now()
    expect(digest((await app.get()).body)).toBe(digest(data))
    expect(performance.now() - began).toBeGreaterThan(50)
  })

  test.each([
    [{}, /limit/],
    [{ limit: 1000 }, /window/],
    [{ policies: [{ window: '1s' }] }, /limit/],
    [{ ...slow.bandwidth, plans: { paid: { window: '1s' } } }, /paid.*limit/],
    [{ ...slow.bandwidth, blockFor: '1m' }, /blockFor/],
    [{ ...slow.bandwidth, cost: 2 }, /cost/],
    [{ ...slow.bandwidth, limiter: createLimiter() }, /limiter/],
    [{ algorithm: 'concurrency', limit: 2 }, /concurrency/],
    [{ algorithm: 'Concurrency', limit: 2 }, /rateLimit/],
  ])('refuses %j', async (bandwidth, message) => {
    await expect(start([{ bandwidth }])).rejects.toThrow(message)
  })
})

test("Fastify's bandwidth covers its own scope, and works with inject", async () => {
  const limiter = createLimiter(meter)
  const app = Fastify().get('/outside', async () => data)
  await app.register(async (scope) => {
    await scope.register(fastifyBandwidth, { limiter, hook: 'preHandler', key: (request) => request.body.user })
    scope.post('/buffer', async () => data).post('/stream', async () => streamOf(data))
  })
  await app.inject('/outside')
  for (const url of ['/buffer', '/stream']) {
    expect(digest((await app.inject({ method: 'POST', url, body: { user: 'u1' } })).rawPayload)).toBe(digest(data))
  }
  expect([await charged(limiter, 'u1'), await charged(limiter, address)]).toEqual([2 * data.length, 0])
})
