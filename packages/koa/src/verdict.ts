import { PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import type { Context, Next } from 'koa'

export type Handler = (ctx: Context, next: Next) => unknown

/** Acts on a verdict that keeps the route from running. Returns what `handler` does. */
export function turnAway(
  verdict: Exclude<Verdict, 'proceed'>,
  handler: Handler | undefined,
  ctx: Context,
  next: Next,
): unknown {
  if (verdict === 'abandon') ctx.respond = false
  else {
    ctx.status = verdict.status
    if (handler) return handler(ctx, next)
    ctx.set('Content-Type', PROBLEM_CONTENT_TYPE)
    ctx.body = verdict.body
  }
  return undefined
}
