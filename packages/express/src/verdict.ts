import { handlerError, PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import type { NextFunction, Request, RequestHandler, Response } from 'express'

/** Runs the route, or answers with `handler` or the problem, as soon as the verdict is known. */
export function act(
  verdict: Verdict | Promise<Verdict>,
  handler: RequestHandler | undefined,
  req: Request,
  res: Response,
  next: NextFunction,
): void {
  if (verdict === 'proceed') next()
  else if (verdict instanceof Promise) verdict.then((awaited) => act(awaited, handler, req, res, next)).catch(next)
  else if (verdict !== 'abandon') {
    res.statusCode = verdict.status
    // Express 4 does not catch an async handler's error.
    if (handler) Promise.resolve(handler(req, res, next)).catch((error) => next(handlerError(error)))
    else res.setHeader('Content-Type', PROBLEM_CONTENT_TYPE).end(verdict.body)
  }
}
