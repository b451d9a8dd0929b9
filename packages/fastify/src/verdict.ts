import { handlerError, PROBLEM_CONTENT_TYPE, type Verdict } from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { watchHandler } from './handler-end.js'
import type { Handler } from './options.js'

export type Done = (error?: Error) => void

interface Gate {
  check(request: FastifyRequest, reply: FastifyReply): Verdict | Promise<Verdict>
}

/** Calls `done` if the request may go on, or with an error. Not calling it is what stops Fastify. */
export function enforce(
  gate: Gate,
  handler: Handler | undefined,
  request: FastifyRequest,
  reply: FastifyReply,
  done: Done,
): void {
  let verdict: Verdict | Promise<Verdict>
  try {
    verdict = gate.check(request, reply)
  } catch (error) {
    done(error as Error)
    return
  }
  if (verdict === 'proceed') proceed(request, reply, done)
  else act(verdict, handler, request, reply, done)
}

function proceed(request: FastifyRequest, reply: FastifyReply, done: Done): void {
  watchHandler(request, reply)
  done()
}

function act(
  verdict: Verdict | Promise<Verdict>,
  handler: Handler | undefined,
  request: FastifyRequest,
  reply: FastifyReply,
  done: Done,
): void {
  if (verdict instanceof Promise) verdict.then((awaited) => act(awaited, handler, request, reply, done), done)
  else if (verdict === 'proceed') proceed(request, reply, done)
  else if (verdict !== 'abandon') {
    reply.code(verdict.status)
    if (handler) runHandler(handler, request, reply).catch((error) => done(handlerError(error)))
    // As a Buffer, or Fastify adds a charset that this media type does not have.
    else reply.type(PROBLEM_CONTENT_TYPE).send(Buffer.from(verdict.body))
  }
}

/** Like a route's handler, it may send the reply itself or return the payload. */
async function runHandler(handler: Handler, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  const result = handler.call(request.server, request, reply)
  if (result === undefined || result === reply) return
  const payload = await result
  if (payload !== undefined && !reply.sent) reply.send(payload)
}
