import { type ShedOptions as CoreOptions, ShedGate } from '@spillway/core/internal'
import type { Context, Env, MiddlewareHandler } from 'hono'
import { hono } from './framework.js'
import { type Handler, middlewareOf } from './middleware.js'

// biome-ignore lint/suspicious/noExplicitAny: Hono's own default, with which middleware fits any app
export type ShedOptions<E extends Env = any> = CoreOptions<Context<E>, Handler<E>>

/**
 * Middleware that keeps the service up under overload. Requests then wait briefly, the most important go first, and the
 * rest get a 503.
 *
 * @example app.use(shed({ priority: (c) => (c.req.path === '/checkout' ? 1 : 0) }))
 */
// biome-ignore lint/suspicious/noExplicitAny: as above
export function shed<E extends Env = any>(options: ShedOptions<E> = {}): MiddlewareHandler<E> {
  return middlewareOf(new ShedGate(hono, options), options.handler)
}
