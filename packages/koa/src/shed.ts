import { type ShedOptions as CoreOptions, ShedGate, type Verdict } from '@spillway/core/internal'
import type { Context, Middleware, Next } from 'koa'
import { koa } from './framework.js'
import { type Handler, turnAway } from './verdict.js'

export type ShedOptions = CoreOptions<Context, Handler>

/**
 * Middleware that keeps the service up under overload. Requests then wait briefly, the most important go first, and the
 * rest get a 503.
 *
 * @example app.use(shed({ priority: (ctx) => (ctx.path === '/checkout' ? 1 : 0) }))
 */
export function shed(options: ShedOptions = {}): Middleware {
  const gate = new ShedGate(koa, options)
  const { handler } = options

  function act(verdict: Verdict, ctx: Context, next: Next): unknown {
    if (verdict !== 'proceed') return turnAway(verdict, handler, ctx, next)
    const { counted } = koa.notes(ctx)
    const handled = next()
    // Koa does not end the response of a client that has left. Only then is the handler's end worth a promise.
    counted?.onHangUp(() => {
      const finish = (): unknown => ctx.respond === false || counted.handlerFinished()
      Promise.resolve(handled).then(finish, () => counted.handlerFinished())
    })
    return handled
  }

  return function shed(ctx: Context, next: Next): unknown {
    const verdict = gate.check(ctx, ctx)
    return verdict instanceof Promise ? verdict.then((awaited) => act(awaited, ctx, next)) : act(verdict, ctx, next)
  }
}
