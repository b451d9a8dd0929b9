import type { IncomingMessage, ServerResponse } from 'node:http'
import { type Awaitable, guarded } from '../awaitable.js'
import { show } from '../errors.js'
import type { Decision } from '../limiter/decision.js'

/** What the HTTP layer needs to know about a framework, whose own request and response it never looks into. */
export interface Framework<Request, Response> {
  /** The client's address, by the framework's proxy setting. It may be any text. */
  address(request: Request): string | undefined
  rawRequest(request: Request): IncomingMessage
  rawResponse(response: Response): ServerResponse
  setHeader(response: Response, name: string, value: string): void
  /** Puts the decision where the application reads it. */
  publish(request: Request, decision: Decision): void
  /** What a warning about the set-up is given once for. */
  app(request: Request): object
  /** Whether the proxy setting believes whatever a client puts in X-Forwarded-For. */
  trustsEveryProxy(request: Request): boolean
  /** How to trust one's own proxies and no others, as the end of a sentence. */
  readonly proxyRemedy: string
}

/** The result of a step that calls the user's callbacks, in the form that a framework can act on. */
export function withProperErrors<Result>(step: () => Awaitable<Result>): Result | Promise<Result> {
  return guarded(step, rethrow) as Result | Promise<Result>
}

/** Express and Fastify take a falsy error for none, and Express takes 'route' as an order. Both would skip the limit. */
function rethrow(error: unknown): never {
  throw typeof error === 'object' && error !== null ? error : new Error(`A rate limit callback threw ${show(error)}`)
}
