import type { INestApplication } from '@nestjs/common'
import { clientLeft, invalidOption, ShedGate } from '@spillway/core/internal'
import type { FastifyInstance } from 'fastify'
import { watchHandlers } from './handler-end.js'
import type { ShedOptions } from './options.js'
import { Platform } from './platform.js'

/**
 * Keeps the app up under overload. Requests then wait briefly, the most important go first, and the rest get a 503.
 * It is no guard, so that it runs before the body is read. Call it before `listen` or `init`.
 *
 * @example shed(app, { priority: (request) => (request.url === '/checkout' ? 1 : 0) })
 */
export function shed(app: INestApplication, options: ShedOptions = {}): void {
  if (typeof app?.getHttpAdapter !== 'function') {
    throw invalidOption('app', app, 'write shed(app, options), with the app from NestFactory.create')
  }
  // Express would put it behind the routes, where it sheds nothing.
  if (Reflect.get(app, 'isInitialized'))
    throw invalidOption('app', app, 'it has started; call shed before listen or init')
  const platform = new Platform(app.getHttpAdapter())
  const gate = new ShedGate(platform.framework, options)
  const { handler } = options
  watchHandlers(app.getHttpAdapter())

  function shed(request: object, response: object, next: (error?: Error) => void): void {
    const verdict = gate.check(request, response)
    if (verdict === 'proceed') next()
    else platform.act(verdict, handler, request, response).then((proceeds) => proceeds && next(), next)
  }

  if (!platform.isFastify) {
    app.use(shed)
    return
  }
  const fastify: FastifyInstance = app.getHttpAdapter().getInstance()
  fastify.addHook('onRequest', shed)
  // Fastify would wait for ever for the body of a client that left during an earlier hook, and never run the handler.
  fastify.addHook('preParsing', ({ raw }, reply, _payload, done) => {
    if (clientLeft(raw) && raw.method !== 'GET' && raw.headers['content-type'])
      platform.framework.handlerFinished(reply)
    done()
  })
}
