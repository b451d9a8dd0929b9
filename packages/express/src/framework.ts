import { type NodeFramework, type Notes, nodeFramework, notesOn } from '@spillway/core/internal'
import type { NextFunction, Request, Response } from 'express'

/** Generic, unlike `RequestHandler`, so that the handlers after it keep the parameter types of their route. */
export type Middleware = <Params, ResBody, ReqBody, Query>(
  req: Request<Params, ResBody, ReqBody, Query>,
  res: Response<ResBody>,
  next: NextFunction,
) => void

/**
 * Each response has a hidden class of its own, so a new property on it is slower than one on `res.locals`. But an app
 * may give every response the same `locals`, and one request's notes must never stand for another's.
 */
function notesOf(res: Response): Notes {
  const { locals } = res
  const notes = locals && Object.isExtensible(locals) ? notesOn(locals, res) : undefined
  return notes?.belongTo(res) ? notes : notesOn(res)
}

export const express: NodeFramework<Request, Response> = nodeFramework({
  address: (req) => req.ip,
  rawRequest: (req) => req,
  rawResponse: (res) => res,
  notes: notesOf,
  publish(req, decision) {
    req.rateLimit = decision
  },
  app: (req) => req.app ?? express,
  trustsEveryProxy: (req) => req.app?.get('trust proxy') === true,
  proxyRemedy: "set Express's 'trust proxy' to the number of your proxies (a number, not text) or to their addresses",
})
