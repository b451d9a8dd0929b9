import { createGate, type GateOptions, handlerFinished } from '@spillway/core/internal'
import type { Context, Middleware, Next } from 'koa'
import { koa } from './framework.js'
import { type Handler, turnAway } from './verdict.js'

export type RateLimitOptions = GateOptions<Context, Handler>

const LIMIT_HEADER = /^(?:(?:x-)?ratelimit(?:-|$)|retry-after$)/i

/**
 * Middleware that limits requests: by default 60 a minute for each address.
 *
 * @example
 * app.use(rateLimit({ algorithm: 'token-bucket' }))
 * router.post('/search', rateLimit({ limit: 5, window: '10s' }), search)
 */
export function rateLimit(options: RateLimitOptions = {}): Middleware {
  const gate = createGate(koa, options)
  const { handler } = options

  return async function rateLimit(ctx: Context, next: Next): Promise<void> {
    try {
      const checked = gate.check(ctx, ctx)
      const verdict = checked instanceof Promise ? await checked : checked
      if (verdict === 'proceed') await next()
      else await turnAway(verdict, handler, ctx, next)
    } catch (error) {
      keepHeaders(ctx)
      throw error
    } finally {
      // Koa does not end the response of a client that has left, or leaves while outer middleware finishes.
      if (ctx.respond !== false) handlerFinished(ctx.res)
    }
  }
}

/** Koa's error handler removes every header. The error is not the place to keep ours: other requests may share it. */
function keepHeaders({ res }: Context): void {
  const { removeHeader } = res
  res.removeHeader = (name: string): void => {
    if (!LIMIT_HEADER.test(name)) removeHeader.call(res, name)
  }
}
