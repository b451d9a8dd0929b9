import { type ShedOptions as CoreOptions, ShedGate } from '@spillway/core/internal'
import type { NextFunction, Request, RequestHandler, Response } from 'express'
import { express, type Middleware } from './framework.js'
import { act } from './verdict.js'

export type ShedOptions = CoreOptions<Request, RequestHandler>

/**
 * Middleware that keeps the service up under overload. Requests then wait briefly, the most important go first, and the
 * rest get a 503.
 *
 * @example app.use(shed({ priority: (req) => (req.path === '/checkout' ? 1 : 0) }))
 */
export function shed(options: ShedOptions = {}): Middleware {
  const gate = new ShedGate(express, options)
  const { handler } = options

  return function shed(req: Request, res: Response, next: NextFunction): void {
    act(gate.check(req, res), handler, req, res, next)
  } as Middleware
}
