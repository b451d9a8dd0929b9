import type { ShedOptions as CoreShedOptions, GateOptions } from '@spillway/core/internal'

/** Express's or Fastify's request or response. A callback may declare which. */
// biome-ignore lint/suspicious/noExplicitAny: as in Nest's own types, since the platform is chosen at run time
type OfPlatform = any

/** It may send the response itself, return the body, or throw to the exception filters. */
export type Handler<Request = OfPlatform, Response = OfPlatform> = (request: Request, response: Response) => unknown

/** The options of `RateLimitModule` and of `@RateLimit`. */
export interface RateLimitOptions<Request = OfPlatform> extends GateOptions<Request, Handler<Request>> {
  /** False on the module: no limit that all routes share. False on a decorator: its routes are exempt from that limit. */
  global?: boolean | undefined
}

export type ShedOptions<Request = OfPlatform> = CoreShedOptions<Request, Handler<Request>>
