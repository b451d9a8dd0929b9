import {
  All,
  Catch,
  Controller,
  Get,
  HttpCode,
  HttpException,
  Module,
  NotFoundException,
  Post,
  Req,
  Res,
  StreamableFile,
} from '@nestjs/common'
import { APP_GUARD, BaseExceptionFilter, NestFactory } from '@nestjs/core'
import { ExpressAdapter } from '@nestjs/platform-express'
import { FastifyAdapter } from '@nestjs/platform-fastify'
import { RateLimit, RateLimitGuard, RateLimitModule } from '@spillway/nest'

export const globalGuard = { provide: APP_GUARD, useClass: RateLimitGuard }

export const platforms = [
  {
    name: 'Express under Nest',
    adapter({ trust = 'none' } = {}) {
      const adapter = new ExpressAdapter()
      adapter.set('trust proxy', { none: false, 'one-hop': 1, all: true }[trust])
      return adapter
    },
    /** Runs `hook` with Node's request and response, ahead of all else. */
    first: (adapter, hook) => adapter.use((request, response, next) => hook(request, response, next)),
  },
  {
    name: 'Fastify under Nest',
    adapter: ({ trust = 'none', http2 = false } = {}) =>
      new FastifyAdapter({
        http2,
        trustProxy: { none: false, 'one-hop': (_address, hop) => hop === 0, all: true }[trust],
        routerOptions: { caseSensitive: false, ignoreTrailingSlash: true },
      }),
    first: (adapter, hook) =>
      adapter.getInstance().addHook('onRequest', (request, reply, done) => void hook(request.raw, reply.raw, done)),
  },
]

/**
 * A controller, made without decorator syntax. Each method is its decorators and then its function, which gets the
 * platform's request and response. What it returns is sent.
 */
export function controller(decorators, methods, name = 'Routes') {
  const { [name]: type } = { [name]: class {} }
  for (const [method, list] of Object.entries(methods)) {
    const { [method]: value } = { [method]: (request, response) => list.at(-1)(request, response) }
    Req()(type.prototype, method, 0)
    Res({ passthrough: true })(type.prototype, method, 1)
    const descriptor = Reflect.decorate(list.slice(0, -1), type.prototype, method, { value })
    Object.defineProperty(type.prototype, method, descriptor)
  }
  return Reflect.decorate([Controller(), ...decorators], type)
}

export const moduleOf = (metadata) => Reflect.decorate([Module(metadata)], class AppModule {})

/** Starts an app, and returns its server. `prepare` gets the app first. */
export async function nestServer(adapter, metadata, prepare = () => {}, options = {}) {
  const app = await NestFactory.create(moduleOf(metadata), adapter, { logger: false, abortOnError: false, ...options })
  prepare(app)
  await app.init()
  await adapter.getInstance().ready?.()
  return app.getHttpServer()
}

/** Passes each error on to Nest's own filter. An error's `status` and `headers` count, as they do in the other frameworks. */
function recordingFilter(adapter, onError) {
  class Filter extends BaseExceptionFilter {
    catch(error, host) {
      if (!(error instanceof NotFoundException)) onError(error)
      for (const header of Object.entries(error.headers ?? {})) host.getArgByIndex(1).header(...header)
      super.catch(error.status ? new HttpException(error.message, error.status) : error, host)
    }
  }
  return new (Reflect.decorate([Catch()], Filter))(adapter)
}

const handler = (handle) => async (request, response) => {
  const body = await handle({ request, response: response.raw ?? response, decision: request.rateLimit })
  return body?.pipe ? new StreamableFile(body) : body
}

function notFound() {
  throw new NotFoundException()
}

/** What `defineFramework` takes, for each platform. */
export const nestDefinitions = platforms.map(({ name, adapter: makeAdapter, first }) => ({
  name,
  handler,
  body: (request) => request.body,
  build({ limiters, routes, trust, json, http2, onArrival, onError }) {
    const adapter = makeAdapter({ trust, http2 })
    first(adapter, (request, response, next) => {
      onArrival(request, response)
      next()
    })
    // Decorators inherit the module's options, as stacked middleware would not. So only a lone limiter is the module's.
    const lone = limiters.length === 1 && routes.every((route) => route.limiters.length === 0)
    const methods = routes.map(({ method, path, limiters, handle }) => [
      { get: Get, post: Post }[method](path),
      HttpCode(200),
      ...limiters.map((options) => RateLimit(options)),
      handler(handle),
    ])
    // Guards run only for routes, so this one stands for the paths that have none.
    methods.push([All('*'), notFound])
    const metadata = {
      imports: [RateLimitModule.forRoot(lone ? limiters[0] : { global: false })],
      controllers: [controller(lone ? [] : limiters.map((options) => RateLimit(options)), methods)],
      providers: [globalGuard],
    }
    // Guards run after the body parsers. Without those, a request whose body never ends reaches the guard too.
    if (!json) adapter.getInstance().addContentTypeParser?.('application/json', (_request, _body, done) => done(null))
    const prepare = (app) => app.useGlobalFilters(recordingFilter(adapter, onError))
    return nestServer(adapter, metadata, prepare, { bodyParser: json })
  },
}))
