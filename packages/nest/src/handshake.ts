import type { IncomingMessage } from 'node:http'
import { parse } from 'node:querystring'
import type { Platform } from './platform.js'

/**
 * A WebSocket's handshake never passes through Express or Fastify. This lends it their request's getters and methods,
 * so that `ip` follows the app's proxy setting and the module's callbacks work on it. The handshake is left unchanged.
 */
export function asPlatformRequest(platform: Platform, handshake: IncomingMessage | undefined): object {
  const raw = handshake ?? ({ headers: {}, socket: {}, url: '' } as IncomingMessage)
  const app = platform.adapter?.getInstance()
  // Read now, since a socket that closes before it is first asked has no address.
  const ip = raw.socket?.remoteAddress
  const lent = platform.isFastify ? fastifyRequestOf(app, raw) : (app?.request ?? { ip })
  return layered(raw, lent)
}

/** A live view of `top`, in which `base` supplies what that lacks. */
export function layered(top: object, base: object): object {
  return new Proxy(top, {
    get: (_top, name, receiver) => (name in top ? Reflect.get(top, name) : Reflect.get(base, name, receiver)),
    has: (_top, name) => name in top || name in base,
  })
}

/** Only the class of an instance's requests knows its `trustProxy`, and Fastify keeps that class under a private symbol. */
function fastifyRequestOf(server: object, raw: IncomingMessage): object {
  const symbol = Object.getOwnPropertySymbols(server).find(({ description }) => description === 'fastify.Request')
  const prototype = symbol ? Reflect.get(server, symbol).prototype : { ip: raw.socket?.remoteAddress }
  const query = parse(raw.url?.replace(/^[^?]*\??/, '') ?? '')
  return Object.create(prototype, { raw: { value: raw }, server: { value: server }, query: { value: query } })
}
