import type { RequestListener } from 'node:http'
import { createRequire } from 'node:module'
import express, { type RequestHandler } from 'express'
import Fastify, { type FastifyInstance } from 'fastify'
import Koa, { type Middleware } from 'koa'
import { AMPLE, policyOf } from './allowance.js'
import { spillway } from './spillway.js'

// Through `require`, because the peers' types claim the same names on the request as ours.
const require = createRequire(import.meta.url)

export type FrameworkName = 'Express' | 'Fastify' | 'Koa'

/** Two points in a request's way, on either side of the limiter. */
export interface Checkpoints {
  before(resume: () => void): void
  /** The route was reached, with this `RateLimit-Remaining`. It answers nothing. */
  after(remaining: unknown): void
}

/** The contender without a limiter. */
export const BARE = 'no limiter'

const { limit, windowMs } = AMPLE
const REMAINING = 'ratelimit-remaining'

/** An app with one route behind a limiter, which sends `RateLimit-*` headers. Without `checkpoints` it answers 'ok'. */
export function appOf(framework: FrameworkName, name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  return { Express: expressApp, Fastify: fastifyApp, Koa: koaApp }[framework](name, checkpoints)
}

async function expressApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app = express()
  if (checkpoints) app.use((_req, _res, next) => checkpoints.before(next))
  if (name !== BARE) app.use(await expressLimiter(name))
  app.use((_req, res) => (checkpoints ? checkpoints.after(res.getHeader(REMAINING)) : void res.end('ok')))
  return app
}

async function expressLimiter(name: string): Promise<RequestHandler> {
  if (name === 'express-rate-limit') {
    return require(name).rateLimit({ limit, windowMs, standardHeaders: 'draft-6', legacyHeaders: false })
  }
  if (name !== 'hitlimit') return spillway(name, 'express').rateLimit(policyOf(name, AMPLE))
  const { hitlimit } = await import('@joint-ops/hitlimit')
  return hitlimit({ limit, window: windowMs, headers: { legacy: false } }) as RequestHandler
}

async function fastifyApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app: FastifyInstance = Fastify()
  if (checkpoints) app.addHook('onRequest', (_request, _reply, done) => checkpoints.before(done))
  if (name === '@fastify/rate-limit') {
    // Its cache holds 5,000 keys unless told otherwise, and forgets the rest.
    await app.register(require(name), { max: limit, timeWindow: windowMs, enableDraftSpec: true, cache: 100_000 })
  } else if (name === 'hitlimit') {
    const { hitlimit } = await import('@joint-ops/hitlimit/fastify')
    await app.register(hitlimit, { limit, window: windowMs, headers: { legacy: false } })
  } else if (name !== BARE) await app.register(spillway(name, 'fastify').rateLimit, policyOf(name, AMPLE))
  app.get('/', (_request, reply) => (checkpoints ? checkpoints.after(reply.getHeader(REMAINING)) : 'ok'))
  await app.ready()
  return (request, response) => app.routing(request, response)
}

async function koaApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app = new Koa()
  // The load generator ends by hanging up, which Koa would log.
  app.silent = true
  if (checkpoints) app.use((_ctx, next) => new Promise(() => checkpoints.before(next)))
  if (name !== BARE) app.use(koaLimiter(name))
  app.use((ctx) => {
    if (checkpoints) checkpoints.after(ctx.res.getHeader(REMAINING))
    else ctx.body = 'ok'
  })
  return app.callback()
}

function koaLimiter(name: string): Middleware {
  if (name !== 'koa-ratelimit') return spillway(name, 'koa').rateLimit(policyOf(name, AMPLE))
  const headers = { remaining: 'RateLimit-Remaining', reset: 'RateLimit-Reset', total: 'RateLimit-Limit' }
  return require(name)({ driver: 'memory', db: new Map(), max: limit, duration: windowMs, headers })
}
