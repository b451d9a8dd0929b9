import { type HttpServer, RequestMethod } from '@nestjs/common'
import { clientLeft } from '@spillway/core/internal'
import type { FastifyReply } from 'fastify'
import { Platform } from './platform.js'

type RouteHandler = (request: object, response: object, next: unknown) => unknown

/** Adapters, and the prototypes of Fastify's replies. */
const watched = new WeakSet<object>()
const awaited: unique symbol = Symbol('spillway.awaited')
type Reply = FastifyReply & { [awaited]?: true }

/**
 * Tells a request's slots, and `shed`, when Nest is done with a client that has left. Nest then drops an Observable or
 * a stream, and never ends the response. An interceptor could tell too, but would send every request through RxJS.
 * This must run before Nest gives its routes to the adapter.
 */
export function watchHandlers(adapter: HttpServer): void {
  if (watched.has(adapter)) return
  watched.add(adapter)
  const { framework, isFastify } = new Platform(adapter)

  function watch(handler: RouteHandler): RouteHandler {
    const watching: RouteHandler = function (this: unknown, request, response, next) {
      if (isFastify) watchReplies(Object.getPrototypeOf(response))
      const result = handler.call(this, request, response, next)
      // While the client is there, a handler with @Res() may have left its work to callbacks.
      const finish = (): void => {
        if (clientLeft(framework.rawRequest(request)) && !(awaited in response)) framework.handlerFinished(response)
      }
      if (result instanceof Promise) result.then(finish, finish)
      return result
    }
    // Fastify's adapter reads the route's version and settings from its handler.
    return Object.setPrototypeOf(watching, handler)
  }

  for (const method of Object.keys(RequestMethod).map((name) => name.toLowerCase())) {
    const addRoute = Reflect.get(adapter, method)
    if (typeof addRoute !== 'function') continue
    Reflect.set(adapter, method, (...args: unknown[]) =>
      addRoute.apply(
        adapter,
        args.map((arg) => (isRouteHandler(arg) ? watch(arg) : arg)),
      ),
    )
  }
}

/** Nest awaits Fastify's reply last of all. If it does so early, its promise settles on a hang-up, while callbacks work on. */
function watchReplies(prototype: Reply): void {
  if (watched.has(prototype)) return
  watched.add(prototype)
  const { then } = prototype
  // biome-ignore lint/suspicious/noThenProperty: a reply is a thenable already
  prototype.then = function (this: Reply, fulfilled, rejected): void {
    if (!clientLeft(this.request.raw)) this[awaited] = true
    then.call(this, fulfilled, rejected)
  }
}

/** Express tells an error handler by its four parameters. */
function isRouteHandler(value: unknown): value is RouteHandler {
  return typeof value === 'function' && value.length < 4
}
