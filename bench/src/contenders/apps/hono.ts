import type { RequestListener } from 'node:http'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { getConnInfo } from '@hono/node-server/conninfo'
import { type Context, Hono, type MiddlewareHandler } from 'hono'
import { AMPLE, policyOf } from '../allowance.js'
import { BARE } from '../names.js'
import { spillway } from '../spillway.js'
import { type Checkpoints, REMAINING, requirePeer } from './app.js'

const { limit, windowMs } = AMPLE

export async function createApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app = new Hono<{ Bindings: HttpBindings }>()
  if (checkpoints) {
    // A limiter's headers may go into the route's response, so the second checkpoint is on the way back.
    app.use(async (c, next) => {
      await new Promise<void>((resume) => checkpoints.before(resume))
      await next()
      await new Promise(() => checkpoints.after(c.res.headers.get(REMAINING) ?? c.env.outgoing.getHeader(REMAINING)))
    })
  }
  if (name !== BARE) app.use(await honoLimiter(name))
  app.get('/', (c) => c.text('ok'))
  const listener = getRequestListener(app.fetch)
  if (name !== 'hitlimit') return listener
  // It takes its fast path only with its default key, which is this header.
  return (request, response) => {
    request.rawHeaders.push('x-forwarded-for', String(request.socket.remoteAddress))
    listener(request, response)
  }
}

async function honoLimiter(name: string): Promise<MiddlewareHandler> {
  if (name === 'hono-rate-limiter') {
    return requirePeer(name).rateLimiter({
      limit,
      windowMs,
      keyGenerator: (c: Context) => getConnInfo(c).remote.address,
    })
  }
  if (name !== 'hitlimit') return spillway(name, 'hono').rateLimit(policyOf(name, AMPLE))
  const { hitlimit } = await import('@joint-ops/hitlimit/hono')
  return hitlimit({ limit, window: windowMs, headers: { legacy: false } })
}
