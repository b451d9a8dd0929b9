import type { RequestListener } from 'node:http'
import Fastify, { type FastifyInstance } from 'fastify'
import { AMPLE, policyOf } from '../allowance.js'
import { BARE } from '../names.js'
import { spillway } from '../spillway.js'
import { type Checkpoints, REMAINING, requirePeer } from './app.js'

const { limit, windowMs } = AMPLE

export async function createApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app: FastifyInstance = Fastify()
  if (checkpoints) app.addHook('onRequest', (_request, _reply, done) => checkpoints.before(done))
  if (name === '@fastify/rate-limit') {
    // Its cache holds 5,000 keys unless told otherwise, and forgets the rest.
    await app.register(requirePeer(name), { max: limit, timeWindow: windowMs, enableDraftSpec: true, cache: 100_000 })
  } else if (name === 'hitlimit') {
    const { hitlimit } = await import('@joint-ops/hitlimit/fastify')
    await app.register(hitlimit, { limit, window: windowMs, headers: { legacy: false } })
  } else if (name !== BARE) await app.register(spillway(name, 'fastify').rateLimit, policyOf(name, AMPLE))
  app.get('/', (_request, reply) => (checkpoints ? checkpoints.after(reply.getHeader(REMAINING)) : 'ok'))
  await app.ready()
  return (request, response) => app.routing(request, response)
}
