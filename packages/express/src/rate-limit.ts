import { createGate, type GateOptions } from '@spillway/core/internal'
import type { NextFunction, Request, RequestHandler, Response } from 'express'
import { express, type Middleware } from './framework.js'
import { act } from './verdict.js'

export type RateLimitOptions = GateOptions<Request, RequestHandler>

/**
 * Middleware that limits requests: by default 60 a minute for each address.
 *
 * @example
 * app.use(rateLimit({ algorithm: 'token-bucket' }))
 * app.post('/search', rateLimit({ limit: 5, window: '10s' }), search)
 */
export function rateLimit(options: RateLimitOptions = {}): Middleware {
  const gate = createGate(express, options)
  const { handler } = options

  return function rateLimit(req: Request, res: Response, next: NextFunction): void {
    act(gate.check(req, res), handler, req, res, next)
  } as Middleware
}
