import {
  type AnyGate,
  checkOptionNames,
  createGate,
  flag,
  GATE_OPTIONS,
  handlerError,
  type Inheritance,
  PROBLEM_CONTENT_TYPE,
  pick,
  tookSlots,
  type Verdict,
} from '@spillway/core/internal'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { fastify } from './framework.js'
import { watchHandler } from './handler-end.js'
import { checkHook, type Handler, type Hook, type RateLimitOptions } from './options.js'

export type Done = (error?: Error) => void

export const LIMIT_OPTIONS: readonly string[] = [...GATE_OPTIONS, 'global', 'hook']

/** One limit, of the plugin or of a route. */
export class Limit {
  readonly gate: AnyGate<FastifyRequest, FastifyReply>
  readonly hook: Hook
  readonly global: boolean
  readonly #handler: Handler | undefined

  constructor(options: RateLimitOptions, inherited?: Inheritance) {
    checkOptionNames(options, LIMIT_OPTIONS)
    const { global = true } = options
    this.hook = checkHook(options.hook)
    this.global = flag('global', global)
    this.gate = createGate(fastify, pick(options, GATE_OPTIONS), inherited)
    this.#handler = options.handler
  }

  /** Calls `done` if the request may go on, or with an error. Not calling it is what stops Fastify. */
  enforce(request: FastifyRequest, reply: FastifyReply, done: Done): void {
    let verdict: Verdict | Promise<Verdict>
    try {
      verdict = this.gate.check(request, reply)
    } catch (error) {
      done(error as Error)
      return
    }
    if (verdict instanceof Promise) verdict.then((awaited) => this.#act(awaited, request, reply, done), done)
    else this.#act(verdict, request, reply, done)
  }

  #act(verdict: Verdict, request: FastifyRequest, reply: FastifyReply, done: Done): void {
    if (verdict === 'proceed') {
      if (tookSlots(reply.raw)) watchHandler(request, reply)
      done()
    } else if (verdict !== 'abandon') {
      reply.code(verdict.status)
      if (this.#handler) runHandler(this.#handler, request, reply).catch((error) => done(handlerError(error)))
      // As a Buffer, or Fastify adds a charset that this media type does not have.
      else reply.type(PROBLEM_CONTENT_TYPE).send(Buffer.from(verdict.body))
    }
  }
}

/** Like a route's handler, it may send the reply itself or return the payload. */
async function runHandler(handler: Handler, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  const result = handler.call(request.server, request, reply)
  if (result === undefined || result === reply) return
  const payload = await result
  if (payload !== undefined && !reply.sent) reply.send(payload)
}
