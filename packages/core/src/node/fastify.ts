import type { IncomingMessage, ServerResponse } from 'node:http'
import { HEADER_NAMES, type HeaderName } from '../http/header-names.js'
import type { Decision } from '../limiter/decision.js'
import { type NodeFramework, nodeFramework } from './framework.js'

interface Request {
  readonly raw: IncomingMessage
  readonly ip: string
  readonly server: { readonly server: object }
  rateLimit?: Decision
}

interface Reply {
  readonly raw: ServerResponse
  header(name: string, value: string): unknown
  getHeader(name: string): number | string | string[] | undefined
}

/** A request that strangers forwarded, in addresses reserved for documentation. It is never sent anywhere. */
const socket = { remoteAddress: '203.0.113.1' }
const FORGED = { socket, raw: { socket, headers: { 'x-forwarded-for': '192.0.2.1, 198.51.100.1' } } }

/** Fastify's requests and replies, which the adapters for Fastify and for Nest both meet. */
export const fastifyFramework: NodeFramework<Request, Reply> = nodeFramework({
  address: (request) => request.ip,
  rawRequest: (request) => request.raw,
  rawResponse: (reply) => reply.raw,
  setHeader,
  // On the raw response, so that it is sent even if a handler hijacks the reply.
  setPartHeader(reply, { name }, value) {
    reply.raw.setHeader(name, value)
  },
  publish(request, decision) {
    request.rateLimit = decision
  },
  app: (request) => request.server.server,
  // Plugins cannot read `trustProxy`, so ask the `ip` getter what it would make of a forged header.
  trustsEveryProxy: (request) => Reflect.get(request, 'ip', FORGED) === '192.0.2.1',
  proxyRemedy: "set Fastify's trustProxy to the addresses of your proxies, such as '10.0.0.0/8' (a number trusts none)",
})

const covered: unique symbol = Symbol('spillway.covered')
type Raw = ServerResponse & { [covered]?: true }

/** Sets a header on the reply. On the raw response it would add nearly half to the limiter's time for a request. */
function setHeader(reply: Reply, { lowerCase }: HeaderName, value: string): void {
  reply.header(lowerCase, value)
  if (!(reply.raw as Raw)[covered]) coverRawWrites(reply)
}

/** Fastify sends none of the reply's headers if a handler hijacks it or writes to the raw response. This sends ours. */
function coverRawWrites(reply: Reply): void {
  const raw: Raw = reply.raw
  const { writeHead } = raw
  raw[covered] = true
  raw.writeHead = (...args: unknown[]): typeof raw => {
    // When Fastify itself writes, it passes them here.
    const given = args[1] as Record<string, unknown> | undefined
    for (const { lowerCase: name } of HEADER_NAMES) {
      if (given?.[name] !== undefined || raw.headersSent) continue
      const value = reply.getHeader(name)
      if (value !== undefined && !raw.hasHeader(name)) raw.setHeader(name, value)
    }
    return Reflect.apply(writeHead, raw, args)
  }
}
