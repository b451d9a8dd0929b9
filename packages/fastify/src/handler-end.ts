import { handlerFinished, tookSlots } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'

/** What Fastify keeps for a route, and calls its handler from. */
interface RouteContext {
  handler: (request: FastifyRequest, reply: FastifyReply) => unknown
}

const watchedRoutes = new WeakSet<RouteContext>()
/** Replies that a handler returned or awaited. Its promise then settles on a hang-up, while its callbacks work on. */
const awaitedReplies = new WeakSet<FastifyReply>()

/** Tells the request's slots when its handler is done. Fastify does not end the response of a client that has left. */
export function watchHandler(request: FastifyRequest & { ws?: unknown }, reply: FastifyReply): void {
  before(reply, 'send', () => handlerFinished(reply.raw))
  before(reply, 'then', () => awaitedReplies.add(reply))
  // @fastify/websocket takes the socket over, even one that has closed by then.
  if (request.ws) before(reply, 'hijack', () => handlerFinished(reply.raw))
  const route = routeContextOf(request)
  if (route && !watchedRoutes.has(route)) watchPromises(route)
}

function before(reply: FastifyReply, method: 'send' | 'then' | 'hijack', action: () => void): void {
  const original = reply[method]
  reply[method] = (...args: unknown[]): FastifyReply => {
    action()
    return Reflect.apply(original, reply, args)
  }
}

/**
 * No hook follows a handler that sends nothing, and `onRoute` misses not-found handlers and routes declared before the
 * plugin has loaded. So the handler is reached through the request, where Fastify keeps it under a private symbol.
 */
function routeContextOf(request: FastifyRequest): RouteContext | undefined {
  const symbol = Object.getOwnPropertySymbols(request).find(({ description }) => description === 'fastify.context')
  return symbol && Reflect.get(request, symbol)
}

function watchPromises(route: RouteContext): void {
  const { handler } = route
  watchedRoutes.add(route)
  route.handler = (request, reply): unknown => {
    const result = handler(request, reply)
    if (result instanceof Promise && tookSlots(reply.raw)) {
      const finish = (): void => handlerFinished(reply.raw)
      result.then(() => awaitedReplies.has(reply) || finish(), finish)
    }
    return result
  }
}
