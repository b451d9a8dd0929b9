import { clientLeft, countedOn, handlerFinished, tookSlots, warnOnce } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { fastify } from './framework.js'

const watched: unique symbol = Symbol('spillway.watched')

/** What Fastify keeps for a route, and calls its handler from. */
interface RouteContext {
  handler: (request: FastifyRequest, reply: FastifyReply) => unknown
  preParsing: readonly PreParsingHook[] | null
  [watched]?: true
}

type PreParsingHook = (request: FastifyRequest, reply: FastifyReply, payload: unknown, done: () => void) => void

/** Marks a reply that a handler returned or awaited. Its promise then settles on a hang-up, while its callbacks work on. */
const awaited: unique symbol = Symbol('spillway.awaited')
type Reply = FastifyReply & { [awaited]?: true; [watched]?: true }
let contextSymbol: symbol | undefined

/**
 * Tells the request's slots, and `shed`, when its handler is done. Fastify does not end the response of a client that has
 * left.
 */
export function watchHandler(request: FastifyRequest, reply: Reply): void {
  if (!fastify.followsHandler(reply)) return
  if (!reply[watched]) watchReplies(Object.getPrototypeOf(reply))
  const route = routeContextOf(request)
  if (typeof route?.handler !== 'function' || route.preParsing === undefined) {
    warnOfMissingContext(request)
    return
  }
  if (!route[watched]) watchPromises(route)
  // Added here and not to the instance, where every request would pay for it.
  if ((hasBody(request) || tookSlots(reply.raw)) && !route.preParsing?.includes(finishIfLeft)) {
    route.preParsing = [...(route.preParsing ?? []), finishIfLeft]
  }
}

/** Each Fastify instance has a prototype of its own for its replies, so no request pays for these functions. */
function watchReplies(prototype: Reply): void {
  const { send, then, hijack } = prototype
  prototype[watched] = true
  prototype.send = function (this: Reply, ...args: unknown[]): FastifyReply {
    finish(this)
    return Reflect.apply(send, this, args)
  }
  // biome-ignore lint/suspicious/noThenProperty: a reply is a thenable already
  prototype.then = function (this: Reply, fulfilled, rejected): void {
    this[awaited] = true
    then.call(this, fulfilled, rejected)
  }
  prototype.hijack = function (this: Reply): FastifyReply {
    // @fastify/websocket takes the socket over, even one that has closed by then.
    if ('ws' in this.request && this.request.ws) finish(this)
    else watchSocket(this.request, this)
    return hijack.call(this)
  }
}

function hasBody({ raw }: FastifyRequest): boolean {
  return raw.method !== 'GET' && raw.headers['content-type'] !== undefined
}

/** Fastify would wait for ever for the body of a client that left during an earlier hook, and never run the handler. */
const finishIfLeft: PreParsingHook = (request, reply, _payload, done) => {
  const left = clientLeft(request.raw)
  if (left && (hasBody(request) || tookSlots(reply.raw))) finish(reply)
  // No handler may run without its slot.
  if (!left || !tookSlots(reply.raw)) done()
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

function warnOfMissingContext(request: FastifyRequest): void {
  const cause = `Fastify ${request.server.version} does not keep a route's handler where Spillway looks for it`
  const risk =
    'so a request whose client leaves may hold its concurrency slot, or its place in shed, after its handler ends'
  const remedy = 'update Spillway, or go back to an earlier Fastify'
  warnOnce(fastify.app(request), 'SPILLWAY_UNSUPPORTED_FASTIFY', `${cause}, ${risk}: ${remedy}.`)
}

function watchPromises(route: RouteContext): void {
  const { handler } = route
  route[watched] = true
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
