import {
  BANDWIDTH_OPTIONS,
  Bandwidth,
  type BandwidthOptions as CoreOptions,
  checkOptionNames,
  pick,
} from '@spillway/core/internal'
import type { FastifyInstance, FastifyPluginAsync, FastifyRequest } from 'fastify'
import fastifyPlugin from 'fastify-plugin'
import { fastify } from './framework.js'
import { checkHook, type Hook } from './options.js'

export interface BandwidthOptions extends CoreOptions<FastifyRequest> {
  /** Default `'onRequest'`. Choose `'preHandler'` for keys that need the body or the signed-in user. */
  hook?: Hook | undefined
}

async function register(app: FastifyInstance, options: BandwidthOptions): Promise<void> {
  checkOptionNames(options, [...BANDWIDTH_OPTIONS, 'hook'])
  const bytes = new Bandwidth(fastify, pick(options, BANDWIDTH_OPTIONS))
  app.addHook(checkHook(options.hook) as 'onRequest', async (request, reply) => bytes.pace(request, reply))
}

/**
 * A plugin that paces the response bodies of the routes in its scope. The responses of one key share its rate.
 *
 * @example await app.register(bandwidth, { limit: 1_000_000, window: '1s' })
 */
export const bandwidth: FastifyPluginAsync<BandwidthOptions> = fastifyPlugin(register, {
  fastify: '5.x',
  name: '@spillway/fastify/bandwidth',
})
