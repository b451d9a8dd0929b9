import { once } from 'node:events'
import { get as httpGet } from 'node:http'
import { PassThrough, Readable } from 'node:stream'
import {
  ForbiddenException,
  Get,
  HttpException,
  Post,
  Redirect,
  Res,
  Scope,
  Sse,
  StreamableFile,
  UnauthorizedException,
  UseGuards,
  UseInterceptors,
  Version,
  VersioningType,
} from '@nestjs/common'
import { APP_GUARD, NestFactory } from '@nestjs/core'
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js'
import { memoryStore } from '@spillway/core'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { RateLimit, RateLimitGuard, RateLimitModule, SkipRateLimit, shed } from '@spillway/nest'
import { NEVER, of } from 'rxjs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'
import { draft6, fieldNames, list } from './fields.js'
import { gate } from './gate.js'
import { controller, globalGuard, moduleOf, nestServer, platforms } from './nest-frameworks.js'
import { slots } from './slots.js'
import { until } from './until.js'
import { captureWarnings } from './warnings.js'

const ok = () => 'ok'
const route = (path, ...decorators) => [Get(path), ...decorators, ok]
const as = (user) => ({ 'X-User': user })
const byUser = (request) => request.user?.id

class AuthGuard {
  async canActivate(context) {
    const request = context.switchToHttp().getRequest()
    if (!request.headers['x-user']) throw new UnauthorizedException()
    request.user = { id: request.headers['x-user'] }
    return true
  }
}

describe.each(platforms)('$name', ({ name, adapter, first }) => {
  async function start(options, controllers, { prepare, ...metadata } = {}) {
    const imports = [RateLimitModule.forRoot(options)]
    return listen(await nestServer(adapter(), { imports, controllers, providers: [globalGuard], ...metadata }, prepare))
  }
  const home = (...decorators) => [controller([], { home: route('/', ...decorators) })]

  describe('the guard', () => {
    freezeClock()

    test.each([
      ['globally', [], [{ provide: APP_GUARD, useClass: AuthGuard }, globalGuard]],
      ['on the route', [UseGuards(AuthGuard, RateLimitGuard)], []],
    ])('keys by the user when it is listed after authentication, %s', async (_where, decorators, providers) => {
      const app = await start({ limit: 1, key: byUser }, home(...decorators), { providers })
      expect(await app.statusesOf([{}, as('ann'), as('bob'), as('ann'), {}])).toEqual([401, 200, 200, 429, 401])
    })

    test('charges once when it is listed twice', async () => {
      const app = await start({ limit: 2 }, home(UseGuards(RateLimitGuard), RateLimit({ limit: 2 })))
      expect(await app.statuses(3)).toEqual([200, 200, 429])
    })

    test('before and after authentication, it can limit the address and then the user', async () => {
      const perUser = RateLimit({ limit: 1, key: byUser, skip: (request) => !request.user })
      const app = await start({ limit: 4 }, home(UseGuards(AuthGuard, RateLimitGuard), perUser))
      expect(await app.statusesOf([as('ann'), as('bob'), as('ann'), {}, {}])).toEqual([200, 200, 429, 401, 429])
    })

    test('is found from a controller in another module, and from one that is made for each request', async () => {
      const [scoped] = home(UseGuards(RateLimitGuard), RateLimit({ limit: 1 }))
      Reflect.defineMetadata('scope:options', { scope: Scope.REQUEST }, scoped)
      const imports = [moduleOf({ controllers: [scoped] }), RateLimitModule.forRoot()]
      const app = await start({}, [], { imports, providers: [] })
      expect(await app.statuses(2)).toEqual([200, 429])
    })

    test('sees the parsed body', async () => {
      const login = controller([], { login: [Post(), ok] })
      const app = await start({ limit: 1, key: (request) => request.body.name }, [login])
      const statuses = []
      for (const name of ['ann', 'bob', 'ann']) statuses.push((await app.request.post('/').send({ name })).status)
      expect(statuses).toEqual([201, 201, 429])
    })

    test("shares the headers with the platform's own adapter, and keeps those of CORS on a denial", async () => {
      function prepare(app) {
        app.enableCors()
        if (name.startsWith('Express')) app.use(expressRateLimit({ limit: 9 }))
        else app.register(fastifyRateLimit, { limit: 9 })
      }
      const app = await start({ limit: 1 }, home(), { prepare })
      const response = await app.get()
      expect(draft6(response)).toMatchObject({ limit: 1, remaining: 0 })
      expect(list(response, 'ratelimit-policy').map(([limit]) => limit)).toEqual([9, 1])
      expect(await app.get()).toMatchObject({ status: 429, headers: { 'access-control-allow-origin': '*' } })
    })

    test.each([
      ['sends', (_request, response) => response.send({ message: 'wait' })],
      ['returns', () => ({ message: 'wait' })],
      ['throws', (_request, response) => Promise.reject(new HttpException('wait', response.statusCode))],
    ])('a handler that %s its answer keeps the status and the headers', async (_how, handler) => {
      const app = await start({ limit: 1, handler }, home())
      await app.get()
      expect(await app.get()).toMatchObject({
        status: 429,
        body: { message: 'wait' },
        headers: { 'retry-after': expect.any(String) },
      })
    })

    test('leaves versioned routes apart', async () => {
      const versions = controller([], {
        old: [Get(), Version('1'), RateLimit({ limit: 1 }), () => 'old'],
        current: [Get(), Version('2'), () => 'current'],
      })
      const prepare = (app) => app.enableVersioning({ type: VersioningType.HEADER, header: 'X-Version' })
      const app = await start({}, [versions], { prepare })
      expect(await app.statuses(2, '/', { 'X-Version': '1' })).toEqual([200, 429])
      expect((await app.get('/', { 'X-Version': '2' })).text).toBe('current')
    })
  })

  describe('decorators', () => {
    freezeClock()
    const limitsAt = async (app, path) => {
      const response = await app.get(path)
      return fieldNames(response).length === 0 ? [] : list(response, 'ratelimit-policy').map(([limit]) => limit)
    }
    const own = (limit, global = undefined) => RateLimit({ limit, global })

    test.each([
      ['stack from the widest', {}, [own(20)], [own(30), own(40)], [10, 20, 30, 40]],
      ['global: false on the module', { global: false }, [], [own(30)], [30]],
      ['global: false on the controller', {}, [own(20, false)], [own(30)], [20, 30]],
      ['global: false on the method', {}, [own(20)], [own(30, false)], [20, 30]],
      ['a skipped method', {}, [own(20)], [SkipRateLimit(), own(30)], []],
      ['a skipped controller', {}, [SkipRateLimit(), own(20)], [], []],
      ['a limited method of a skipped controller', {}, [SkipRateLimit()], [own(30)], [30]],
    ])('%s', async (_case, options, onController, onMethod, expected) => {
      const app = await start({ limit: 10, ...options }, [controller(onController, { home: route('/', ...onMethod) })])
      expect(await limitsAt(app, '/')).toEqual(expected)
    })

    test("a controller's routes share its limit, and other controllers are left alone", async () => {
      const limited = controller([own(1)], { a: route('a'), b: route('b') })
      const app = await start({}, [limited, controller([], { c: route('c') })])
      const statuses = []
      for (const path of ['/a', '/b', '/c']) statuses.push((await app.get(path)).status)
      expect(statuses).toEqual([200, 429, 200])
    })

    test('controllers that extend one class have an allowance each', async () => {
      const Base = controller([], { home: route('/', own(1)) })
      const children = ['a', 'b'].map((path) => {
        class Child extends Base {}
        Reflect.defineMetadata('path', path, Child)
        return Child
      })
      const app = await start({}, children)
      expect([...(await app.statuses(2, '/a')), ...(await app.statuses(2, '/b'))]).toEqual([200, 429, 200, 429])
    })

    test('inherit the store under names of their own, even in classes of one name', async () => {
      const twins = ['a', 'b'].map((path) => controller([], { find: route(path, own(1)) }, 'Users'))
      const app = await start({ name: 'api', store: memoryStore() }, twins)
      const violated = []
      for (const path of ['/a', '/b', '/a', '/b']) violated.push((await app.get(path)).body['violated-policies'])
      expect(violated).toEqual([undefined, undefined, ['api Users.find'], ['api Users.find 2']])
    })

    test('inherit apiKey, and look a key up once', async () => {
      const lookup = vi.fn((id) => ({ id }))
      const app = await start({ apiKey: { lookup } }, home(own(1)))
      const requests = ['one', 'two', 'one'].map((key) => ({ 'X-API-Key': key }))
      expect(await app.statusesOf(requests)).toEqual([200, 200, 429])
      expect(lookup).toHaveBeenCalledTimes(2)
    })
  })

  describe('start-up', () => {
    test('forRootAsync takes its options from other providers', async () => {
      const settings = moduleOf({ providers: [{ provide: 'LIMIT', useValue: 7 }], exports: ['LIMIT'] })
      const useFactory = async (limit) => ({ limit })
      const imports = [RateLimitModule.forRootAsync({ imports: [settings], inject: ['LIMIT'], useFactory })]
      const app = await start({}, home(), { imports })
      expect(draft6(await app.get())).toMatchObject({ limit: 7 })
    })

    test.each([
      [/Routes\.home.*"ttl"/, () => start({}, home(RateLimit({ ttl: 5 })))],
      [/Routes\.home.*"limit"/, () => start({}, home(SkipRateLimit(), RateLimit({ limit: -1 })))],
      [/"global"/, () => start({ global: 'no' }, home())],
      [
        /"options" cannot be undefined/,
        () => start({}, [], { imports: [RateLimitModule.forRootAsync({ useFactory() {} })] }),
      ],
      [/"useFactory"/, async () => RateLimitModule.forRootAsync({})],
      [/import it once/, () => start({}, [], { imports: [RateLimitModule.forRoot(), RateLimitModule.forRoot()] })],
      [/forRoot\(options\)/, () => start({}, home(), { imports: [RateLimitModule] })],
      [/import RateLimitModule.forRoot/, () => start({}, home(), { imports: [] })],
      [/app.get\(RateLimitGuard\)/, async () => new RateLimitGuard()],
      [/@RateLimit\(options\), with the call/, async () => home(RateLimit)],
      [/@RateLimit\(options\), with the call/, async () => controller([RateLimit], {})],
      [/no argument/, async () => SkipRateLimit(false)],
      [/shed\(app, options\)/, async () => shed({ maxWait: 5 })],
    ])('a mistake is an error: %s', async (message, mistake) => {
      await expect(mistake()).rejects.toMatchObject({
        code: expect.stringMatching(/^SPILLWAY_/),
        message: expect.stringMatching(message),
      })
    })

    test('shed refuses an app that has started', async () => {
      const prepare = vi.fn()
      await start({}, home(), { prepare })
      expect(() => shed(prepare.mock.calls[0][0])).toThrow('before listen')
    })

    const guarded = () => route('a', UseGuards(RateLimitGuard))
    test.each([
      ['no guard at all', { a: route('a') }, [], ['Routes.a']],
      ['a decorator without the guard', { a: guarded(), b: route('b', RateLimit()) }, [], ['Routes.b']],
      ['a guard on some routes', { a: guarded(), b: route('b') }, [], []],
      ['a global guard', { a: route('a', RateLimit()) }, [globalGuard], []],
    ])('warns only of a limit that nothing enforces: %s', async (_case, methods, providers, places) => {
      const warnings = captureWarnings()
      await start({}, [controller([], methods)], { providers })
      expect(warnings).toMatchObject(
        places.map((place) => ({ code: 'SPILLWAY_NOT_GUARDED', message: expect.stringContaining(place) })),
      )
    })
  })

  describe('the end of a request', () => {
    const fail = (error) => () => Promise.reject(error)
    const passing = UseInterceptors({ intercept: (_context, next) => next.handle() })

    test.each([
      ['an error', [fail(new Error('broken'))], 500],
      ['an HttpException', [fail(new ForbiddenException())], 403],
      ['a refusal by a later guard', [UseGuards({ canActivate: () => false }), ok], 403],
      ['a redirect', [Redirect('/elsewhere'), () => {}], 302],
      ['a file', [() => new StreamableFile(Readable.from(['a', 'b']))], 200],
      ['server-sent events', [Sse(), () => of({ data: 'a' })], 200],
    ])('%s keeps the headers and frees the slot', async (_what, method, status) => {
      const { options, untilHeld } = slots()
      const app = await start(options, [controller([], { home: [Get(), RateLimit({ limit: 5 }), ...method] })])
      const [response] = await once(httpGet(app.url, { agent: false }), 'response')
      expect([response.resume().statusCode, response.headers['ratelimit-policy']]).toEqual([
        status,
        expect.stringContaining('5;w=60'),
      ])
      await untilHeld(0)
    })

    describe.each([
      ['a value', [], ok],
      ['a value behind an interceptor', [passing], ok],
      ['an error', [], fail(new Error('broken'))],
      ['a redirect', [Redirect('/elsewhere')], () => {}],
      ['a file', [], () => new StreamableFile(new PassThrough())],
      ['a stream', [], () => new PassThrough()],
      ['an Observable', [], () => NEVER],
      ['an Observable behind an interceptor', [passing], () => NEVER],
    ])('a client leaves a handler that later returns %s', (_what, decorators, outcome) => {
      async function leave(options, prepare = undefined) {
        const { open: finish, opened } = gate()
        const slow = vi.fn(() => opened.then(outcome))
        const routes = controller([], { home: route('/'), slow: [Get('slow'), ...decorators, slow] })
        const app = await start(options, [routes], { prepare })
        const call = await app.open('/slow')
        await until(() => expect(slow).toHaveBeenCalled())
        await call.leave()
        return { ...app, finish }
      }

      test('its slot is held until then', async () => {
        const { options, untilHeld } = slots()
        const app = await leave(options)
        expect(await app.statuses(1)).toEqual([429])
        app.finish()
        await untilHeld(0)
      })

      test('shed counts it until then', async () => {
        const app = await leave({ global: false }, (app) => shed(app, { concurrency: 1, maxWait: 20 }))
        expect(await app.statuses(1)).toEqual([503])
        app.finish()
        await until(async () => expect(await app.statuses(1)).toEqual([200]))
      })
    })

    test.each([
      ['an Observable', []],
      ['server-sent events', [Sse()]],
    ])('a client that leaves %s frees its slot', async (_what, decorators) => {
      const { options, untilHeld } = slots()
      const app = await start(options, [controller([], { home: [Get(), ...decorators, () => NEVER] })])
      const call = await app.open()
      await untilHeld(1)
      await call.leave()
      await untilHeld(0)
    })

    test('a handler with @Res() that answers from a callback holds its slot past a hang-up', async () => {
      const { options, held, untilHeld } = slots()
      const { open: finish, opened } = gate()
      class Callbacks extends controller([], {}) {
        home(response) {
          opened.then(() => response.send('late'))
        }
      }
      Res()(Callbacks.prototype, 'home', 0)
      Get()(Callbacks.prototype, 'home', Object.getOwnPropertyDescriptor(Callbacks.prototype, 'home'))
      const app = await start(options, [Callbacks])
      const call = await app.open()
      await untilHeld(1)
      await call.leave()
      expect(await held()).toBe(1)
      finish()
      await untilHeld(0)
    })

    test('shed forgets a POST whose client left during earlier middleware', async () => {
      const platform = adapter()
      const { open: goOn, opened } = gate()
      first(platform, (request, _response, next) => (request.method === 'POST' ? opened.then(() => next()) : next()))
      const controllers = [controller([], { home: route('/'), post: [Post(), ok] })]
      const app = await listen(await nestServer(platform, { controllers }, (app) => shed(app, { concurrency: 1 })))
      const arrival = once(app.server, 'request')
      const call = app.request.post('/').send({ a: 1 })
      call.end(() => {})
      const [request, response] = await arrival
      await until(() => expect(request.complete).toBe(true))
      call.abort()
      await once(response, 'close')
      await until(() => expect(request.closed).toBe(true))
      goOn()
      await until(async () => expect(await app.statuses(1)).toEqual([200]))
    })
  })
})

test("an app without HTTP starts, and says then that a microservice's calls pass", async () => {
  const warnings = captureWarnings()
  const Messages = controller([], { plain: [ok], limited: [RateLimit({ limit: 0 }), ok] }, 'Messages')
  const root = moduleOf({ imports: [RateLimitModule.forRoot({ limit: 0 })], controllers: [Messages] })
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false })
  onTestFinished(() => app.close())
  expect(warnings).toMatchObject([
    { code: 'SPILLWAY_NOT_GUARDED', message: expect.stringContaining('Messages.limited') },
  ])
  for (const method of ['plain', 'limited']) {
    const context = new ExecutionContextHost(['a message'], Messages, Messages.prototype[method])
    context.setType('rpc')
    expect(app.get(RateLimitGuard).canActivate(context)).toBe(true)
  }
})
