import type { IncomingMessage, ServerResponse } from 'node:http'
import { show } from '../errors.js'
import type { Decision } from '../limiter/decision.js'

/** What the HTTP layer needs to know about a framework, whose own request and response it never looks into. */
export interface Framework<Request, Response> {
  /** The client's address, by the framework's proxy setting. It may be any text. */
  address(request: Request): string | undefined
  rawRequest(request: Request): IncomingMessage
  rawResponse(response: Response): ServerResponse
  /** An object that lives as long as the response and is cheap to add to. A WeakMap would double a request's cost. */
  notes(response: Response): object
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

/** Express and Fastify take a falsy error for none, and Express takes 'route' as an order. Both would skip the limit. */
export function rethrow(error: unknown): never {
  throw typeof error === 'object' && error !== null ? error : new Error(`A rate limit callback threw ${show(error)}`)
}
