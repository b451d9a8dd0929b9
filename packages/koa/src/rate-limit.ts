import { createGate, type GateOptions, handlerFinished, type Verdict } from '@spillway/core/internal'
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

  async function act(checked: Verdict | Promise<Verdict>, ctx: Context, next: Next): Promise<void> {
    try {
      const verdict = checked instanceof Promise ? await checked : checked
      if (verdict === 'proceed') await next()
      else await turnAway(verdict, handler, ctx, next)
    } catch (error) {
      keepHeaders(ctx, error)
    } finally {
      // Koa does not end the response of a client that has left, or leaves while outer middleware finishes.
      if (ctx.respond !== false) handlerFinished(ctx.res)
    }
  }

  return function rateLimit(ctx: Context, next: Next): Promise<void> {
    try {
      const checked = gate.check(ctx, ctx)
      // Most requests hold nothing, and need no async function.
      if (checked !== 'proceed' || koa.followsHandler(ctx)) return act(checked, ctx, next)
      return Promise.resolve(next()).catch((error) => keepHeaders(ctx, error))
    } catch (error) {
      return act(Promise.reject(error), ctx, next)
    }
  }
}

/** Koa's error handler removes every header. The error is not the place to keep ours: other requests may share it. */
function keepHeaders({ res }: Context, error: unknown): never {
  const { removeHeader } = res
  res.removeHeader = (name: string): void => {
    if (!LIMIT_HEADER.test(name)) removeHeader.call(res, name)
  }
  throw error
}
