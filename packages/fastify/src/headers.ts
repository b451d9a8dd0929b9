import type { FastifyReply } from 'fastify'

/** Each name set so far. Fastify lowers every name, which is far quicker for one that is in lower case already. */
const lowerCaseNames = new Map<string, string>()

const covered: unique symbol = Symbol('spillway.covered')

/** Sets a header on the reply. On the raw response it would add nearly half to the limiter's time for a request. */
export function setHeader(reply: FastifyReply, name: string, value: string): void {
  let lowerCase = lowerCaseNames.get(name)
  if (lowerCase === undefined) {
    lowerCase = name.toLowerCase()
    lowerCaseNames.set(name, lowerCase)
  }
  reply.header(lowerCase, value)
  if (!(covered in reply.raw)) coverRawWrites(reply)
}

/** Fastify sends none of the reply's headers if a handler hijacks it or writes to the raw response. This sends ours. */
function coverRawWrites(reply: FastifyReply): void {
  const raw: FastifyReply['raw'] & { [covered]?: true } = reply.raw
  const { writeHead } = raw
  raw[covered] = true
  raw.writeHead = (...args: unknown[]): typeof raw => {
    // When Fastify itself writes, it passes them here.
    const given = args[1] as Record<string, unknown> | undefined
    for (const name of lowerCaseNames.values()) {
      if (given?.[name] !== undefined || raw.headersSent) continue
      const value = reply.getHeader(name)
      if (value !== undefined && !raw.hasHeader(name)) raw.setHeader(name, value)
    }
    return Reflect.apply(writeHead, raw, args)
  }
}
