import { expressFramework, type NodeFramework } from '@spillway/core/internal'
import type { NextFunction, Request, Response } from 'express'

/** Generic, unlike `RequestHandler`, so that the handlers after it keep the parameter types of their route. */
export type Middleware = <Params, ResBody, ReqBody, Query>(
  req: Request<Params, ResBody, ReqBody, Query>,
  res: Response<ResBody>,
  next: NextFunction,
) => void

export const express: NodeFramework<Request, Response> = expressFramework
