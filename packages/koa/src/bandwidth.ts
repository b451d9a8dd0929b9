import { Bandwidth, type BandwidthOptions as CoreOptions } from '@spillway/core/internal'
import type { Context, Middleware, Next } from 'koa'
import { koa } from './framework.js'

export type BandwidthOptions = CoreOptions<Context>

/**
 * Middleware that paces response bodies. The responses of one key share its rate.
 *
 * @example router.get('/files/:name', bandwidth({ limit: 1_000_000, window: '1s' }), download)
 */
export function bandwidth(options: BandwidthOptions): Middleware {
  const bytes = new Bandwidth(koa, options)

  return async function bandwidth(ctx: Context, next: Next): Promise<void> {
    await bytes.pace(ctx, ctx)
    await next()
  }
}
