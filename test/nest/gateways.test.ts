import { once } from 'node:events'
import { NEVER } from 'rxjs'
import { io } from 'socket.io-client'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import WebSocket from 'ws'
import { gate } from '../http/gate.js'
import { slots } from '../http/slots.js'
import { until } from '../http/until.js'
import { captureWarnings } from '../http/warnings.js'
import { inMatrix } from '../tiers.js'
import { asyncStore, classOf, versions } from './versions.js'

const hourly = (limit, more = {}) => ({ limit, window: '1h', algorithm: 'sliding-window', ...more })
const LIMITED = 'RATE_LIMITED'
const echo = (_client, data) => ({ event: 'echo', data })
const numbers = (count) => [...Array(count).keys()]

const clients = {
  async ws(host, headers, hear) {
    const socket = new WebSocket(`ws://${host}/?room=red`, { headers })
    socket.on('message', (text) => hear(JSON.parse(text).data))
    await once(socket, 'open')
    return { send: (event, data) => socket.send(JSON.stringify({ event, data })), leave: () => socket.terminate() }
  },
  async 'Socket.IO'(host, extraHeaders, hear, transports = ['websocket']) {
    const socket = io(`http://${host}?room=red`, { extraHeaders, transports, forceNew: true, reconnection: false })
    socket.onAny((_event, data) => hear(data))
    await once(socket, 'connect')
    return { send: (event, data) => socket.emit(event, data), leave: () => void socket.close() }
  },
}

const setUps = [
  { kind: 'ws', platform: 'Fastify' },
  { kind: 'Socket.IO', platform: 'Express' },
  ...inMatrix({ kind: 'ws', platform: 'Express' }, { kind: 'Socket.IO', platform: 'Fastify' }),
]

describe.each(versions.flatMap((nest) => setUps.map((on) => ({ nest, version: nest.version, ...on }))))(
  'Nest $version, $kind on $platform',
  ({ nest, kind, platform }) => {
    const { RateLimit, RateLimitGuard, SkipRateLimit, common, load } = nest
    const { SubscribeMessage, WebSocketGateway, WsException } = load('@nestjs/websockets')

    const gateway = ({ onClass = [], a = [], b = [], run = echo } = {}) =>
      classOf('Chat', [WebSocketGateway(), ...onClass], {
        a: [SubscribeMessage('a'), ...a, run],
        b: [SubscribeMessage('b'), ...b, echo],
      })

    async function start(options, type, { adapterOptions, ...more } = {}) {
      function prepare(app) {
        if (kind === 'ws') app.useWebSocketAdapter(new (load('@nestjs/platform-ws').WsAdapter)(app, adapterOptions))
      }
      const host = await nest.start(options, { platform, providers: [type], prepare, ...more })
      return async function connect(headers = {}, transports = undefined) {
        const heard = []
        const client = await clients[kind](host, headers, (data) => heard.push(data), transports)
        onTestFinished(client.leave)
        /** Sends a message for each letter, with its place as its data, and returns the answers. */
        async function say(events) {
          heard.length = 0
          for (const [index, event] of [...events].entries()) client.send(event, index)
          await until(() => expect(heard.length).toBe(events.length))
          return heard.map((data) => data.code ?? data)
        }
        return { ...client, heard, say }
      }
    }

    test("a class's messages share its limit, the client can read a denial, and reconnecting resets nothing", async () => {
      const warnings = captureWarnings()
      const connect = await start({ limit: 1 }, gateway({ onClass: [RateLimit(hourly(2))] }))
      const first = await connect()
      expect(await first.say('abb')).toEqual(expect.arrayContaining([0, 1, LIMITED]))
      first.leave()
      const second = await connect({}, ['polling'])
      await second.say('a')
      expect(second.heard).toEqual([
        {
          status: 'error',
          message: 'Too Many Requests',
          code: LIMITED,
          retryAfterMs: expect.closeTo(3_600_000, -6),
          cause: { pattern: 'a' },
        },
      ])
      expect(warnings).toEqual([])
    })

    test.each([
      ['a global guard', { a: [RateLimit(hourly(1))] }, undefined],
      ['a guard of its own', { a: [RateLimit(hourly(1)), common.UseGuards(RateLimitGuard)] }, []],
      ['both', { a: [RateLimit(hourly(1))], onClass: [common.UseGuards(RateLimitGuard)] }, undefined],
      ['a skipped neighbour', { onClass: [RateLimit(hourly(1))], b: [SkipRateLimit()] }, undefined],
    ])('a method is limited alone, with %s', async (_what, decorators, guards) => {
      const client = await (await start({}, gateway(decorators), { guards }))()
      expect((await client.say('abab')).toSorted()).toEqual([0, 1, 3, LIMITED])
    })

    test.each([
      [true, [0]],
      [false, [LIMITED]],
    ])('believes X-Forwarded-For only if the app does: %s', async (trustsProxy, second) => {
      const warnings = captureWarnings()
      const connect = await start({}, gateway({ a: [RateLimit(hourly(1))] }), { trustsProxy })
      const from = async (chain) => (await connect({ 'x-forwarded-for': chain })).say('a')
      expect([await from('192.0.2.1'), await from('192.0.2.2'), await from('192.0.2.9, 192.0.2.1')]).toEqual([
        [0],
        second,
        [LIMITED],
      ])
      expect(warnings.map(({ code }) => code)).toEqual(trustsProxy ? [] : ['SPILLWAY_PROXY_NOT_TRUSTED'])
    })

    test("callbacks get the handshake and the context, and the module's key is inherited", async () => {
      const key = vi.fn((request) => `${request.headers['x-user']} ${request.query.room} ${request.ip}`)
      const cost = (_request, context) => context.switchToWs().getData()
      const connect = await start({ key }, gateway({ a: [RateLimit({ limits: { units: hourly(3, { cost }) } })] }))
      expect((await (await connect({ 'x-user': 'ann' })).say('aaaa')).toSorted()).toEqual([0, 1, 2, LIMITED])
      expect(await (await connect({ 'x-user': 'bob' })).say('aa')).toEqual([0, 1])
      expect(key).toHaveLastReturnedWith('bob red 127.0.0.1')
    })

    test.each([
      ['a global guard', [], undefined],
      ['a guard on one method', [common.UseGuards(RateLimitGuard)], []],
    ])('keeps the order of messages on an asynchronous store, with %s', async (_what, onMethod, guards) => {
      // Earlier messages take longer to decide.
      async function key(_request, context) {
        for (let turns = 40 - context.switchToWs().getData(); turns > 0; turns--) await new Promise(setImmediate)
      }
      const type = gateway({ a: [...onMethod, RateLimit(hourly(15, { key }))] })
      const client = await (await start({ name: 'api', store: asyncStore() }, type, { guards }))()
      const answers = await client.say('ab'.repeat(20))
      expect(answers.filter((answer) => answer !== LIMITED)).toEqual(numbers(40).filter((n) => n < 30 || n % 2))
    })

    if (kind === 'ws') {
      test('refuses the messages beyond the 1,000 that wait for a decision', async () => {
        const { open, opened } = gate()
        const type = gateway({ a: [RateLimit({ limit: 5000, key: () => opened })] })
        const client = await (await start({}, type, { adapterOptions: { maxConcurrentMessages: Infinity } }))()
        const answers = client.say('a'.repeat(1004))
        await until(() => expect(client.heard).toHaveLength(3))
        open()
        expect(await answers).toEqual([LIMITED, LIMITED, LIMITED, ...numbers(1001)])
      })
    }

    test('a message holds its slot until its handler or its stream ends, or a later guard refuses it', async () => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const run = (client, data) => (data === 'stream' ? NEVER : opened.then(() => echo(client, data)))
      const type = gateway({ onClass: [RateLimit(options)], b: [common.UseGuards({ canActivate: () => false })], run })
      const client = await (await start({}, type))()
      client.send('a', 'slow')
      await untilHeld(1)
      expect(await client.say('a')).toEqual([LIMITED])
      open()
      await until(() => expect(client.heard).toContain('slow'))
      await untilHeld(0)
      client.send('b')
      client.send('a', 'done')
      await until(() => expect(client.heard).toContain('done'))
      await untilHeld(0)
      client.send('a', 'stream')
      await untilHeld(1)
      client.leave()
      await untilHeld(0)
    })

    test('under an interceptor, an async handler keeps its slot after its client has left', async () => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const left = vi.fn()
      const asAsync = (_target, _name, descriptor) => ({ ...descriptor, value: async () => await opened })
      const onClass = [RateLimit(options), common.UseInterceptors({ intercept: (_context, next) => next.handle() })]
      const type = gateway({ onClass, a: [asAsync] })
      type.prototype.handleDisconnect = left
      const connect = await start({}, type)
      const client = await connect()
      client.send('a')
      await untilHeld(1)
      client.leave()
      await until(() => expect(left).toHaveBeenCalled())
      expect(await (await connect()).say('b')).toEqual([LIMITED])
      open()
      await untilHeld(0)
    })

    test('a stream that is returned after its client has left holds no slot', async () => {
      const { options, untilHeld } = slots()
      const { open, opened } = gate()
      const type = gateway({ a: [RateLimit(options)], run: () => opened.then(() => NEVER) })
      type.prototype.handleDisconnect = () => open()
      const client = await (await start({}, type))()
      client.send('a')
      await untilHeld(1)
      client.leave()
      await untilHeld(0)
    })

    test('a global guard that extends ours may exempt a message', async () => {
      class Lenient extends RateLimitGuard {
        canActivate(context) {
          return context.switchToWs().getData() < 2 || super.canActivate(context)
        }
      }
      const guards = [{ ...nest.globalGuard, useClass: Lenient }]
      const client = await (await start({}, gateway({ a: [RateLimit(hourly(1))] }), { guards }))()
      expect((await client.say('aaaa')).toSorted()).toEqual([0, 1, 2, LIMITED])
    })

    test('an exception filter gets a WsException', async () => {
      const caught = vi.fn()
      const filter = new (classOf('Filter', [common.Catch(WsException)], { catch: [caught] }))()
      const client = await (await start({}, gateway({ a: [RateLimit({ limit: 0 }), common.UseFilters(filter)] })))()
      client.send('a')
      await until(() => expect(caught.mock.calls[0][0].getError()).toMatchObject({ code: LIMITED }))
    })

    test('start-up finds a decorator without the guard, and refuses count', async () => {
      const warnings = captureWarnings()
      await start({}, gateway({ a: [RateLimit()] }), { guards: [] })
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_NOT_GUARDED', message: expect.stringContaining('Chat.a') }])
      await expect(start({}, gateway({ a: [RateLimit({ count: 'failures' })] }))).rejects.toThrow(/Chat\.a.*"count"/)
    })

    test('overriding the guard lifts the limit', async () => {
      const override = (builder) => builder.overrideGuard(RateLimitGuard).useValue({ canActivate: () => true })
      const client = await (await start({}, gateway({ a: [RateLimit({ limit: 0 })] }), { override }))()
      expect(await client.say('a')).toEqual([0])
    })
  },
)
