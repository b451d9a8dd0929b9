import { type GateOptions, oneOf } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'

export type Hook = 'onRequest' | 'preHandler'

const HOOKS: readonly Hook[] = ['onRequest', 'preHandler']

export function checkHook(hook: unknown = 'onRequest'): Hook {
  return oneOf('hook', hook, HOOKS)
}

export type Handler = (request: FastifyRequest, reply: FastifyReply) => unknown

/** The options of the plugin, and of a route's `config.rateLimit`. */
export interface RateLimitOptions extends GateOptions<FastifyRequest, Handler> {
  /** False on the plugin: no plugin-wide limit. False on a route: the route is exempt from that limit. */
  global?: boolean | undefined
  /** Default `'onRequest'`. Choose `'preHandler'` for keys that need the body or the signed-in user. */
  hook?: Hook | undefined
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A limit for this route, on top of the plugin's; or false to exempt the route from every limit. */
    rateLimit?: RateLimitOptions | false | undefined
  }
}
