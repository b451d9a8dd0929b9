import type { RequestListener } from 'node:http'
import express, { type RequestHandler } from 'express'
import { AMPLE, policyOf } from '../allowance.js'
import { BARE } from '../names.js'
import { spillway } from '../spillway.js'
import { type Checkpoints, REMAINING, requirePeer } from './app.js'

const { limit, windowMs } = AMPLE

export async function createApp(name: string, checkpoints?: Checkpoints): Promise<RequestListener> {
  const app = express()
  if (checkpoints) app.use((_req, _res, next) => checkpoints.before(next))
  if (name !== BARE) app.use(await expressLimiter(name))
  app.use((_req, res) => (checkpoints ? checkpoints.after(res.getHeader(REMAINING)) : void res.end('ok')))
  return app
}

async function expressLimiter(name: string): Promise<RequestHandler> {
  if (name === 'express-rate-limit') {
    return requirePeer(name).rateLimit({ limit, windowMs, standardHeaders: 'draft-6', legacyHeaders: false })
  }
  if (name !== 'hitlimit') return spillway(name, 'express').rateLimit(policyOf(name, AMPLE))
  const { hitlimit } = await import('@joint-ops/hitlimit')
  return hitlimit({ limit, window: windowMs, headers: { legacy: false } }) as RequestHandler
}
