import type { ExecutionContext } from '@nestjs/common'
import type { ShedOptions as CoreShedOptions, GateOptions } from '@spillway/core/internal'

/** Express's or Fastify's request or response. A callback may declare which. */
// biome-ignore lint/suspicious/noExplicitAny: as in Nest's own types, since the platform is chosen at run time
type OfPlatform = any

/** It may send the response itself, return the body, or throw to the exception filters. */
export type Handler<Request = OfPlatform, Response = OfPlatform> = (
  request: Request,
  response: Response,
  context: ExecutionContext,
) => unknown

/** The options that may be functions of the request. */
export const CALLBACKS = ['key', 'plan', 'skip', 'address', 'cost'] as const

type AlsoContext<Option> = Option extends (request: infer Request) => infer Answer
  ? (request: Request, context: ExecutionContext) => Answer
  : Option

type WithContext<Options> = {
  [Name in keyof Options]: Name extends (typeof CALLBACKS)[number] ? AlsoContext<Options[Name]> : Options[Name]
}

type Part<Request> = NonNullable<GateOptions<Request, unknown>['limits']>[string]

/** The options of `RateLimitModule` and of `@RateLimit`. Over a WebSocket, a callback's request is the handshake. */
export interface RateLimitOptions<Request = OfPlatform>
  extends WithContext<Omit<GateOptions<Request, Handler<Request>>, 'limits'>> {
  /** Several limits by name, each with its own key and cost. A request is charged under all of them or none. */
  limits?: Readonly<Record<string, WithContext<Part<Request>>>> | undefined
  /** False on the module: no limit that all routes share. False on a decorator: its routes are exempt from that limit. */
  global?: boolean | undefined
}

export type ShedOptions<Request = OfPlatform> = CoreShedOptions<
  Request,
  (request: Request, response: OfPlatform) => unknown
>
