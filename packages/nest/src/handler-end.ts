import { type HttpServer, RequestMethod } from '@nestjs/common'
import { clientLeft } from '@spillway/core/internal'
import { Platform } from './platform.js'

type RouteHandler = (request: object, response: object, next: unknown) => unknown

const watched = new WeakSet<HttpServer>()

/**
 * Tells a request's slots, and `shed`, when Nest is done with a client that has left. Nest then drops an Observable or
 * a stream, and never ends the response. An interceptor could tell too, but would send every request through RxJS.
 * This must run before Nest gives its routes to the adapter.
 */
export function watchHandlers(adapter: HttpServer): void {
  if (watched.has(adapter)) return
  watched.add(adapter)
  const { framework } = new Platform(adapter)

  function watch(handler: RouteHandler): RouteHandler {
    const watching: RouteHandler = function (this: unknown, request, response, next) {
      const result = handler.call(this, request, response, next)
      // While the client is there, a handler with @Res() may have left its work to callbacks.
      const finish = (): void => {
        if (clientLeft(framework.rawRequest(request))) framework.handlerFinished(response)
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

/** Express tells an error handler by its four parameters. */
function isRouteHandler(value: unknown): value is RouteHandler {
  return typeof value === 'function' && value.length < 4
}
