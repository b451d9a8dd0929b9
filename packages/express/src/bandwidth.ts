import { Bandwidth, type BandwidthOptions as CoreOptions } from '@spillway/core/internal'
import type { NextFunction, Request, Response } from 'express'
import { express, type Middleware } from './framework.js'

export type BandwidthOptions = CoreOptions<Request>

/**
 * Middleware that paces response bodies. The responses of one key share its rate.
 *
 * @example app.use('/files', bandwidth({ limit: 1_000_000, window: '1s' }), express.static('files'))
 */
export function bandwidth(options: BandwidthOptions): Middleware {
  const bytes = new Bandwidth(express, options)

  return function bandwidth(req: Request, res: Response, next: NextFunction): void {
    const pending = bytes.pace(req, res)
    if (pending) pending.then(() => next(), next)
    else next()
  } as Middleware
}
