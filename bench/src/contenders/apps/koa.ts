import type { RequestListener } from 'node:http'
import Koa, { type Middleware } from 'koa'
import { AMPLE, policyOf } from '../allowance.js'
import { BARE } from '../names.js'
import { spillway } from '../spillway.js'
import { type Checkpoints, REMAINING, requirePeer } from './app.js'

const { limit, windowMs } = AMPLE

export async function createApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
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
  return requirePeer(name)({ driver: 'memory', db: new Map(), max: limit, duration: windowMs, headers })
}
