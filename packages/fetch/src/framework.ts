import type { Decision } from '@spillway/core'
import type { Framework } from '@spillway/core/internal'
import { type Draft, drafts, routeName } from '@spillway/core/internal/web'

/** The arguments of one call of a handler. */
export type Call = readonly [request: Request, ...rest: unknown[]]

/** From the global registry, since a bundler may give each route and each shared module its own copy of this package. */
const DECISION: unique symbol = Symbol.for('spillway.decision')

type Decided = Request & { [DECISION]?: Decision }

/**
 * The decision of the last limiter that this request went through. Undefined if there was none, or it was skipped.
 *
 * @example await decisionOf(request)?.settle(tokensUsed)
 */
export function decisionOf(request: Request): Decision | undefined {
  return (request as Decided)[DECISION]
}

export const web: Framework<Call, Draft> = {
  ...drafts,
  isRequest: (value) => value instanceof Request,
  address: () => undefined,
  peerAddress: () => undefined,
  route: ([request]) => routeName(request.method, request.url),
  headers: ([request]) => request.headers,
  // There is no proxy setting to get wrong.
  lacksProxyHeaders: () => true,
  isConnected: ([request]) => !request.signal.aborted,
  app: () => web,
  trustsEveryProxy: () => false,
  proxyRemedy: 'have "key" return a value for every request',
  publish([request]: readonly [Decided, ...unknown[]], decision) {
    request[DECISION] = decision
  },
}
