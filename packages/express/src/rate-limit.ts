import { createGate, type GateOptions, handlerError, PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import type { NextFunction, Request, RequestHandler, Response } from 'express'
import { express, type Middleware } from './framework.js'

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

  function act(verdict: Verdict, req: Request, res: Response, next: NextFunction): void {
    if (verdict === 'proceed') next()
    else if (verdict !== 'abandon') {
      res.statusCode = verdict.status
      // Express 4 does not catch an async handler's error.
      if (handler) Promise.resolve(handler(req, res, next)).catch((error) => next(handlerError(error)))
      else res.setHeader('Content-Type', PROBLEM_CONTENT_TYPE).end(verdict.body)
    }
  }

  return function rateLimit(req: Request, res: Response, next: NextFunction): void {
    const verdict = gate.check(req, res)
    if (verdict instanceof Promise) verdict.then((awaited) => act(awaited, req, res, next)).catch(next)
    else act(verdict, req, res, next)
  } as Middleware
}
