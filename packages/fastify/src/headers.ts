import { HEADER_NAMES, type HeaderName } from '@spillway/core/internal'
import type { FastifyReply } from 'fastify'

const covered: unique symbol = Symbol('spillway.covered')
type Raw = FastifyReply['raw'] & { [covered]?: true }

/** Sets a header on the reply. On the raw response it would add nearly half to the limiter's time for a request. */
export function setHeader(reply: FastifyReply, { lowerCase }: HeaderName, value: string): void {
  reply.header(lowerCase, value)
  if (!(reply.raw as Raw)[covered]) coverRawWrites(reply)
}

/** Fastify sends none of the reply's headers if a handler hijacks it or writes to the raw response. This sends ours. */
function coverRawWrites(reply: FastifyReply): void {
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
