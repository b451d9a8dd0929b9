import type { Framework } from '@spillway/core/internal'
import type { NextFunction, Request, Response } from 'express'

/** Generic, unlike `RequestHandler`, so that the handlers after it keep the parameter types of their route. */
export type Middleware = <Params, ResBody, ReqBody, Query>(
  req: Request<Params, ResBody, ReqBody, Query>,
  res: Response<ResBody>,
  next: NextFunction,
) => void

export const express: Framework<Request, Response> = {
  address: (req) => req.ip,
  rawRequest: (req) => req,
  rawResponse: (res) => res,
  // Each response has a hidden class of its own, so a new property on it is slow.
  notes: (res) => res.locals ?? res,
  setHeader(res, name, value) {
    res.setHeader(name, value)
  },
  publish(req, decision) {
    req.rateLimit = decision
  },
  app: (req) => req.app ?? express,
  trustsEveryProxy: (req) => req.app?.get('trust proxy') === true,
  proxyRemedy: "set Express's 'trust proxy' to the number of your proxies (a number, not text) or to their addresses",
}
