import { createRequire } from 'node:module'
import type { FastifyInstance, FastifyPluginAsync, FastifyRequest } from 'fastify'

const require = createRequire(import.meta.url)

export const SHED = 'shed'
export const NO_SHEDDER = 'no shedder'
export const PEER_SHEDDERS: readonly string[] = ['@fastify/under-pressure', 'overload-protection']
export const SHEDDERS: readonly string[] = [SHED, NO_SHEDDER, ...PEER_SHEDDERS]

/** Puts the named shedder in front of the app's routes. Any other name adds nothing. */
export async function addShedder(app: FastifyInstance, name: string): Promise<void> {
  if (name === SHED) {
    const shed: FastifyPluginAsync<Record<string, (request: FastifyRequest) => unknown>> =
      require('@spillway/fastify').shed
    await app.register(shed, {
      tenant: (request) => request.headers.tenant,
      priority: (request) => (request.headers.important ? 1 : 0),
    })
  } else if (name === '@fastify/under-pressure') {
    // Its README's thresholds for the event loop. Utilisation since start-up, its default, would hardly move in a run.
    const options = { maxEventLoopDelay: 1000, maxEventLoopUtilization: 0.98, eventLoopUtilizationMode: 'interval' }
    await app.register(require(name), options)
  } else if (name === 'overload-protection') {
    const protect = require(name)('http', { production: true })
    app.addHook('onRequest', (request, reply, done) => void protect(request.raw, reply.raw, done))
  }
}
