import type { IncomingMessage, ServerResponse } from 'node:http'
import { type Notes, notesOn } from '../http/notes.js'
import type { Decision } from '../limiter/decision.js'
import { type NodeFramework, nodeFramework } from './framework.js'

interface Request extends IncomingMessage {
  readonly ip?: string | undefined
  readonly app?: { get(setting: string): unknown }
  rateLimit?: Decision
}

interface Response extends ServerResponse {
  readonly locals?: object
}

/**
 * Each response has a hidden class of its own, so a new property on it is slower than one on `res.locals`. But an app
 * may give every response the same `locals`, and one request's notes must never stand for another's.
 */
function notesOf(res: Response): Notes {
  const { locals } = res
  const notes = locals && Object.isExtensible(locals) ? notesOn(locals, res) : undefined
  return notes?.belongTo(res) ? notes : notesOn(res)
}

/** Express's requests and responses, which the adapters for Express and for Nest both meet. */
export const expressFramework: NodeFramework<Request, Response> = nodeFramework({
  address: (req) => req.ip,
  rawRequest: (req) => req,
  rawResponse: (res) => res,
  notes: notesOf,
  publish(req, decision) {
    req.rateLimit = decision
  },
  app: (req) => req.app ?? expressFramework,
  trustsEveryProxy: (req) => req.app?.get('trust proxy') === true,
  proxyRemedy: "set Express's 'trust proxy' to the number of your proxies (a number, not text) or to their addresses",
})
