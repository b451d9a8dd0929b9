import { countedOn, handlerFinished, tookSlots } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'

/** What Fastify keeps for a route, and calls its handler from. */
interface RouteContext {
  handler: (request: FastifyRequest, reply: FastifyReply) => unknown
}

const watchedRoutes = new WeakSet<RouteContext>()
/** Marks a reply that a handler returned or awaited. Its promise then settles on a hang-up, while its callbacks work on. */
const awaited: unique symbol = Symbol('spillway.awaited')
type Reply = FastifyReply & { [awaited]?: true }
let contextSymbol: symbol | undefined

/**
 * Tells the request's slots, and `shed`, when its handler is done. Fastify does not end the response of a client that has
 * left.
 */
export function watchHandler(request: FastifyRequest & { ws?: unknown }, reply: Reply): void {
  if (!tookSlots(reply.raw) && !countedOn(reply.raw)) return
  const { send, then, hijack } = reply
  reply.send = (...args: unknown[]): FastifyReply => {
    finish(reply)
    return Reflect.apply(send, reply, args)
  }
  // biome-ignore lint/suspicious/noThenProperty: a reply is a thenable already
  reply.then = (fulfilled, rejected): void => {
    reply[awaited] = true
    then.call(reply, fulfilled, rejected)
  }
  reply.hijack = (): FastifyReply => {
    // @fastify/websocket takes the socket over, even one that has closed by then.
    if (request.ws) finish(reply)
    else watchSocket(request, reply)
    return hijack.call(reply)
  }
  const route = routeContextOf(request)
  if (route && !watchedRoutes.has(route)) watchPromises(route)
}

function finish({ raw }: FastifyReply): void {
  handlerFinished(raw)
  countedOn(raw)?.handlerFinished()
}

/** A handler that hijacks the reply may write its headers to the socket, past the response. */
function watchSocket({ raw: { socket, httpVersionMajor } }: FastifyRequest, { raw }: FastifyReply): void {
  const counted = countedOn(raw)
  if (!counted || httpVersionMajor !== 1 || !raw.socket) return
  for (const method of ['write', 'end'] as const) {
    const original = socket[method]
    socket[method] = (...args: unknown[]): never => {
      Object.assign(socket, { [method]: original })
      counted.answered()
      return Reflect.apply(original, socket, args) as never
    }
    raw.once('finish', () => Object.assign(socket, { [method]: original }))
  }
}

/**
 * No hook follows a handler that sends nothing, and `onRoute` misses not-found handlers and routes declared before the
 * plugin has loaded. So the handler is reached through the request, where Fastify keeps it under a private symbol.
 */
function routeContextOf(request: FastifyRequest): RouteContext | undefined {
  const context = contextSymbol && (request as unknown as Record<symbol, RouteContext>)[contextSymbol]
  if (context) return context
  contextSymbol = Object.getOwnPropertySymbols(request).find(({ description }) => description === 'fastify.context')
  return contextSymbol && Reflect.get(request, contextSymbol)
}

function watchPromises(route: RouteContext): void {
  const { handler } = route
  watchedRoutes.add(route)
  route.handler = (request, reply: Reply): unknown => {
    const result = handler(request, reply)
    if (result instanceof Promise) {
      const follow = (): unknown =>
        result.then(
          () => reply[awaited] || finish(reply),
          () => finish(reply),
        )
      if (tookSlots(reply.raw)) follow()
      else countedOn(reply.raw)?.onHangUp(follow)
    }
    return result
  }
}
