import { type NodeFramework, nodeFramework } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { setHeader } from './headers.js'

/** A request that strangers forwarded, in addresses reserved for documentation. It is never sent anywhere. */
const socket = { remoteAddress: '203.0.113.1' }
const FORGED = { socket, raw: { socket, headers: { 'x-forwarded-for': '192.0.2.1, 198.51.100.1' } } }

export const fastify: NodeFramework<FastifyRequest, FastifyReply> = nodeFramework({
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
