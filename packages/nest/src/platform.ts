import type { ExecutionContext, HttpServer } from '@nestjs/common'
import {
  expressFramework,
  fastifyFramework,
  handlerError,
  invalidOption,
  type NodeFramework,
  PROBLEM_CONTENT_TYPE,
  type Verdict,
} from '@spillway/core/internal'
import type { FastifyReply } from 'fastify'
import type { Handler, ShedOptions } from './options.js'

/** Express or Fastify, whichever the app runs on. */
export class Platform {
  readonly isFastify: boolean
  readonly framework: NodeFramework<object, object>
  readonly adapter: HttpServer | undefined

  /** A microservice or a standalone app has no adapter. Its options are still checked. */
  constructor(adapter: HttpServer | undefined) {
    const type = adapter?.getType() ?? 'express'
    if (type !== 'express' && type !== 'fastify') {
      throw invalidOption('httpAdapter', type, "create the app with Nest's adapter for Express or for Fastify")
    }
    this.adapter = adapter
    this.isFastify = type === 'fastify'
    this.framework = this.isFastify ? fastifyFramework : expressFramework
  }

  /** Whether the request may go on. If not, it is answered with `handler` or the problem, unless it is over already. */
  async act(
    pending: Verdict | Promise<Verdict>,
    handler: Handler | ShedOptions['handler'],
    request: object,
    response: object,
    context?: ExecutionContext,
  ): Promise<boolean> {
    const verdict = await pending
    if (verdict === 'proceed') return true
    if (verdict === 'abandon') return false
    this.adapter?.status(response, verdict.status)
    if (handler) await this.#runHandler(() => handler(request, response, context as ExecutionContext), response)
    // As a Buffer, or Fastify adds a charset that this media type does not have.
    else if (this.isFastify) (response as FastifyReply).type(PROBLEM_CONTENT_TYPE).send(Buffer.from(verdict.body))
    else this.framework.rawResponse(response).setHeader('Content-Type', PROBLEM_CONTENT_TYPE).end(verdict.body)
    return false
  }

  async #runHandler(handler: () => unknown, response: object): Promise<void> {
    try {
      const body = await handler()
      if (body !== undefined && body !== response && !this.framework.isAnswered(response)) {
        this.adapter?.reply(response, body)
      }
    } catch (error) {
      throw handlerError(error)
    }
  }
}
