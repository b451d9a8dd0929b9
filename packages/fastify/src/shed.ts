import {
  type ShedOptions as CoreOptions,
  checkOptionNames,
  pick,
  SHED_OPTIONS,
  ShedGate,
} from '@spillway/core/internal'
import type { FastifyInstance, FastifyPluginAsync, FastifyRequest } from 'fastify'
import fastifyPlugin from 'fastify-plugin'
import { fastify } from './framework.js'
import { checkHook, type Handler, type Hook } from './options.js'
import { enforce } from './verdict.js'

export interface ShedOptions extends CoreOptions<FastifyRequest, Handler> {
  /** Default `'onRequest'`. Choose `'preHandler'` for a `priority` that needs the body or the signed-in user. */
  hook?: Hook | undefined
}

async function register(app: FastifyInstance, options: ShedOptions): Promise<void> {
  checkOptionNames(options, [...SHED_OPTIONS, 'hook'])
  const hook = checkHook(options.hook)
  const gate = new ShedGate(fastify, pick(options, SHED_OPTIONS))
  const { handler } = options
  app.addHook(hook as 'onRequest', (request, reply, done) => enforce(gate, handler, request, reply, done))
}

/**
 * A plugin that keeps the routes in its scope up under overload. Requests then wait briefly, the most important go first,
 * and the rest get a 503.
 *
 * @example await app.register(shed, { priority: (request) => (request.url === '/checkout' ? 1 : 0) })
 */
export const shed: FastifyPluginAsync<ShedOptions> = fastifyPlugin(register, {
  fastify: '5.x',
  name: '@spillway/fastify/shed',
})
