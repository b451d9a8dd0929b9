import type { ExecutionContext } from '@nestjs/common'
import type { AddressValue, Awaitable, PartOptions as CorePartOptions, KeyValue, PlanChoice } from '@spillway/core'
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

/** The core's callbacks, with a second argument. Over a WebSocket, the request is the handshake. Each may be async. */
interface Callbacks<Request> {
  /** Whom to charge. `undefined`, `null` or `''` means the client's address, which is the default. */
  key?: ((request: Request, context: ExecutionContext) => Awaitable<KeyValue>) | undefined
  /** The name of one of `plans`, or the caller's own policies. */
  plan?: ((request: Request, context: ExecutionContext) => Awaitable<PlanChoice>) | undefined
  /** Return exactly `true` to leave a request unlimited. */
  skip?: ((request: Request, context: ExecutionContext) => Awaitable<boolean | undefined>) | undefined
  /** The client's address, from a header that your own proxy or CDN overwrites. Default: the platform's. */
  address?: ((request: Request, context: ExecutionContext) => Awaitable<AddressValue>) | undefined
  /** Whole units to charge. Default 1. */
  cost?: number | ((request: Request, context: ExecutionContext) => Awaitable<number>) | undefined
}

/** The options of one of `limits`. */
export interface PartOptions<Request = OfPlatform>
  extends Omit<CorePartOptions<Request>, 'key' | 'plan' | 'skip' | 'address' | 'cost'>,
    Callbacks<Request> {
  /** False leaves this part out of the headers and of a denial's body. */
  headers?: false | undefined
}

/** The options of `RateLimitModule` and of `@RateLimit`. */
export interface RateLimitOptions<Request = OfPlatform>
  extends Omit<GateOptions<Request, Handler<Request>>, 'key' | 'plan' | 'skip' | 'address' | 'cost' | 'limits'>,
    Callbacks<Request> {
  /** Several limits by name, each with its own key and cost. A request is charged under all of them or none. */
  limits?: Readonly<Record<string, PartOptions<Request>>> | undefined
  /** False on the module: no limit that all routes share. False on a decorator: its routes are exempt from that limit. */
  global?: boolean | undefined
}

export type ShedOptions<Request = OfPlatform, Response = OfPlatform> = CoreShedOptions<
  Request,
  (request: Request, response: Response) => unknown
>
