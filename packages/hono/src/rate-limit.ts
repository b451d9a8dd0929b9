import { createGate, type GateOptions } from '@spillway/core/internal'
import type { Context, Env, MiddlewareHandler } from 'hono'
import { hono } from './framework.js'
import { type Handler, middlewareOf } from './middleware.js'

// biome-ignore lint/suspicious/noExplicitAny: Hono's own default, with which middleware fits any app
export type RateLimitOptions<E extends Env = any> = GateOptions<Context<E>, Handler<E>>

/**
 * Middleware that limits requests: by default 60 a minute for each address.
 *
 * @example
 * app.use(rateLimit({ algorithm: 'token-bucket' }))
 * app.post('/search', rateLimit({ limit: 5, window: '10s' }), search)
 */
// biome-ignore lint/suspicious/noExplicitAny: as above
export function rateLimit<E extends Env = any>(options: RateLimitOptions<E> = {}): MiddlewareHandler<E> {
  return middlewareOf(createGate(hono, options), options.handler)
}
