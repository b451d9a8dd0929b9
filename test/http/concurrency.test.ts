import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { PassThrough, Readable } from 'node:stream'
import { memoryStore } from '@spillway/core'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import Fastify from 'fastify'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { listen } from './client.js'
import { draft6, legacy, list } from './fields.js'
import { frameworks, koaVersions } from './frameworks.js'
import { gate } from './gate.js'
import { protocols } from './protocols.js'
import { slots } from './slots.js'
import { until } from './until.js'

const fail = () => {
  throw new Error('broken')
}

/** Answers `/` at once, and `/slow` with `outcome` after `finish`. Both take GET and POST. */
async function serve(start, limiters, outcome = () => 'done') {
  const { open: finish, opened } = gate()
  const slow = (exchange) => opened.then(() => outcome(exchange))
  const routes = ['get', 'post'].flatMap((method) => [
    { method, path: '/' },
    { method, path: '/slow', handle: slow },
  ])
  return { ...(await start({ limiters, routes })), finish }
}

/** Express has no way to return a stream. */
const streaming =
  (source) =>
  ({ request, response }) => {
    if (!request.res || request.req) return source
    source.pipe(response)
    return new Promise(() => {})
  }

/** Puts renewals and the store's clock under the test's control. */
function leaseClock() {
  let now = 0
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => vi.useRealTimers())
  async function pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      now += 1000
      await vi.advanceTimersByTimeAsync(1000)
    }
  }
  return { options: { name: 'slots', lease: '30s', store: memoryStore({ clock: () => now }) }, pass }
}

describe.each(protocols)('$name: a concurrency slot', ({ start }) => {
  test('is held while the handler works, and released when the response ends', async () => {
    const { options, untilHeld } = slots(2)
    const app = await serve(start, [options])
    const calls = [await app.open('/slow'), await app.open('/slow', 'whole')]
    expect(await app.send().status).toBe(429)
    app.finish()
    expect(await Promise.all(calls.map((call) => call.status))).toEqual([200, 200])
    await untilHeld(0)
    expect(await app.send().status).toBe(200)
  })

  test.each([
    ['the handler throws', [], 500],
    ['a later limiter denies the request', [{ limit: 0 }], 429],
    ["a later limiter's key throws", [{ key: fail }], 500],
  ])('is released when %s', async (_when, later, status) => {
    const { options, untilHeld } = slots()
    const app = await serve(start, [options, ...later], fail)
    app.finish()
    expect(await app.send('/slow').status).toBe(status)
    await untilHeld(0)
  })

  test("is released when the client leaves during a later limiter's delay", async () => {
    const { options, untilHeld } = slots()
    const paced = { algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 2, maxWait: '1h' }
    const app = await serve(start, [options, paced])
    await app.send('/?first').closed
    await untilHeld(0)
    const call = await app.open()
    await untilHeld(1)
    await call.leave()
    await untilHeld(0)
    expect(app.handled).toEqual(['/?first'])
  })

  test.each([
    ['answers', () => 'late'],
    ['throws', fail],
    ['answers with a stream', (exchange) => streaming(Readable.from(['late']))(exchange)],
  ])('stays held after an abort until the handler %s', async (_how, outcome) => {
    const { options, untilHeld } = slots(2)
    const app = await serve(start, [options], outcome)
    const calls = [await app.open('/slow'), await app.open('/slow', 'whole')]
    await until(() => expect(app.handled).toHaveLength(2))
    for (const call of calls) await call.leave()
    expect(await app.send().status).toBe(429)
    app.finish()
    await untilHeld(0)
  })

  test('is released by an abort once the response is streaming', async () => {
    const { options, held, untilHeld } = slots()
    const source = new PassThrough()
    source.write('first')
    const app = await serve(start, [options], streaming(source))
    app.finish()
    const call = await app.open('/slow')
    expect([await call.status, await held()]).toEqual([200, 1])
    await call.leave()
    await untilHeld(0)
  })

  test('is released by an abort while a stream has yet to give its first byte', async () => {
    const { options, untilHeld } = slots()
    const source = new PassThrough()
    const app = await serve(start, [options], streaming(source))
    app.finish()
    const call = await app.open('/slow')
    await until(() => expect(source.readableFlowing).toBe(true))
    await call.leave()
    await untilHeld(0)
  })

  test('is released when a POST is aborted in mid-body', async () => {
    const { options, untilHeld } = slots()
    const app = await serve(start, [options])
    const call = await app.open('/slow', 'partial')
    await untilHeld(1)
    await call.leave()
    app.finish()
    await untilHeld(0)
  })

  test('is not kept for a client that left while its key was pending', async () => {
    const { options, held } = slots()
    const { open, opened } = gate()
    const app = await serve(start, [{ ...options, key: () => opened.then(options.key) }])
    await (await app.open('/?leaves')).leave()
    open()
    const stays = await app.open('/slow')
    await until(() => expect(app.handled).toEqual(['/slow']))
    expect(await held()).toBe(1)
    app.finish()
    expect(await stays.status).toBe(200)
  })

  test.each([undefined, 'whole', 'partial'])(
    "is released when the client leaves while a later limiter's key is pending (body: %s)",
    async (body) => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const app = await serve(start, [options, { key: () => opened }])
      const call = await app.open('/', body)
      await untilHeld(1)
      await call.leave()
      open()
      await untilHeld(0)
    },
  )

  test('is kept by a live request that outlasts its lease', async () => {
    const clock = leaseClock()
    const app = await serve(start, [slots(1, clock.options).options])
    const call = await app.open('/slow')
    await clock.pass(100)
    expect(await app.send().status).toBe(429)
    app.finish()
    expect(await call.status).toBe(200)
  })

  test('lapses with its lease after an abort, if the handler never ends the response', async () => {
    const clock = leaseClock()
    const app = await serve(start, [slots(1, clock.options).options])
    await (await app.open('/slow')).leave()
    await clock.pass(29)
    expect(await app.send().status).toBe(429)
    await clock.pass(1)
    expect(await app.send().status).toBe(200)
  })

  test('that the handler released is not released again when the response ends', async () => {
    const { options, held } = slots(2)
    const handle = ({ decision }) => decision.release().then(held).then(String)
    const routes = [
      { path: '/', handle },
      { path: '/slow', handle: () => gate().opened },
    ]
    const app = await start({ limiters: [options], routes })
    await app.open('/slow')
    await app.send().closed
    expect(await held()).toBe(1)
  })
})

describeRedis('a concurrency slot on Redis', () => {
  const redis = useRedis()

  test.each(protocols)('$name: is released if the client left while the store was pending', async ({ name, start }) => {
    const { options, held, untilHeld } = slots(2, { name, store: redis.store() })
    const app = await serve(start, [options])
    await app.open('/slow')
    await untilHeld(1)
    redis.server.freeze()
    try {
      await (await app.open('/?leaves')).leave()
    } finally {
      redis.server.thaw()
    }
    // Redis answers in order, so after this the slot has been taken.
    await held()
    await untilHeld(1)
    expect(app.handled).toEqual(['/slow'])
    app.finish()
    await untilHeld(0)
  })
})

const onNode = frameworks.filter(({ seesNode }) => seesNode)

test.each(onNode)('$name: a slot is released when the handler destroys the response', async ({ start }) => {
  const { options, untilHeld } = slots()
  const app = await serve(start, [options], ({ response }) => {
    response.destroy(new Error('broken'))
    return gate().opened
  })
  await app.open('/slow')
  await untilHeld(1)
  app.finish()
  await untilHeld(0)
})

describe.each(frameworks)('$name: pipelined requests', ({ start }) => {
  function pipeline(app, paths) {
    const socket = connect(app.server.address().port, '127.0.0.1').resume()
    socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`).join(''))
    return socket
  }

  test('each take a slot, and give it back', async () => {
    const { options, untilHeld } = slots(2)
    const app = await serve(start, [options])
    let received = ''
    pipeline(app, ['/slow', '/slow', '/slow']).on('data', (chunk) => {
      received += chunk
    })
    await untilHeld(2)
    app.finish()
    await until(() => expect(received.match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(['200', '200', '429']))
    await untilHeld(0)
  })

  test.each([
    ['answer', () => 'late'],
    ['throw', fail],
    ['answer with a stream', (exchange) => streaming(Readable.from(['late']))(exchange)],
  ])('keep their slots after a hang-up until their handlers %s', async (_how, outcome) => {
    const { options, held, untilHeld } = slots(20)
    const app = await serve(start, [options], outcome)
    const connection = once(app.server, 'connection')
    const socket = pipeline(app, [...Array(12).fill('/slow'), '/'])
    const [accepted] = await connection
    await until(() => expect(app.handled).toHaveLength(13))
    socket.destroy()
    await new Promise((resolve) => accepted.on('close', () => setImmediate(resolve)))
    expect(await held()).toBe(12)
    app.finish()
    await untilHeld(0)
  })
})

test.each(koaVersions)(
  '$name: a slot is released if the client leaves while outer middleware finishes',
  async ({ Koa }) => {
    const { options, untilHeld } = slots()
    const { open, opened } = gate()
    const koa = new Koa().use((_context, next) => next().then(() => opened)).use(koaRateLimit(options))
    const app = await listen(createServer(koa.callback()))
    const call = await app.open()
    await untilHeld(1)
    await call.leave()
    open()
    await untilHeld(0)
  },
)

test("Fastify: a slot is released if a POST's client leaves during the application's own hook", async () => {
  const { options, untilHeld } = slots()
  const { open, opened } = gate()
  const fastify = Fastify()
  await fastify.register(fastifyRateLimit, options)
  await fastify.post('/', { onRequest: () => opened }, async () => 'ok').ready()
  const app = await listen(fastify.server)
  const arrival = once(app.server, 'request')
  const call = app.request.post('/').send({ text: 'hello' })
  call.end(() => {})
  const [, response] = await arrival
  await untilHeld(1)
  call.abort()
  await once(response, 'close')
  open()
  await untilHeld(0)
})

describe.each(frameworks)('$name: the headers of a concurrency policy', ({ start }) => {
  const policy = { algorithm: 'concurrency', limit: 2, name: 'exports' }

  test('in draft 6 and the legacy style count slots, and state no window', async () => {
    const app = await start({ limiters: [{ ...policy, headers: ['draft-6', 'legacy'] }] })
    const response = await app.get()
    expect(draft6(response)).toEqual({ limit: 2, remaining: 1, reset: 0 })
    expect(legacy(response)).toMatchObject({ limit: 2, remaining: 1 })
    expect(response.headers).not.toHaveProperty('ratelimit-policy')
  })

  test('in draft 6 leave RateLimit-Policy to the rate policies beside it', async () => {
    const app = await start({ limiters: [{ policies: [policy, { limit: 10, window: '1m' }] }] })
    expect(list(await app.get(), 'ratelimit-policy')).toEqual([[10, { w: 60 }]])
  })

  test('in draft 10 name the unit', async () => {
    const response = await (await start({ limiters: [{ ...policy, headers: 'draft-10' }] })).get()
    expect(list(response, 'ratelimit-policy')).toEqual([['exports', { q: 2, qu: 'concurrent-requests' }]])
    expect(list(response, 'ratelimit')).toEqual([['exports', { r: 1, t: 0 }]])
  })

  test('on a denial ask for a retry in a second', async () => {
    const app = await serve(start, [{ ...policy, limit: 1 }])
    await app.open('/slow')
    const response = await app.get()
    expect([response.status, response.headers['retry-after']]).toEqual([429, '1'])
    expect(draft6(response)).toEqual({ limit: 1, remaining: 0, reset: 1 })
    expect(response.body['violated-policies']).toEqual(['exports'])
  })
})
