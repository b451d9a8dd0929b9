import { rateLimit } from '@spillway/express'
import express, { type Express } from 'express'
import { authenticate, orgOf } from './authenticate.js'
import type { Limits } from './limits.js'
import { meter } from './meter.js'
import { exportRoute } from './routes/export.js'
import { loginRoute } from './routes/login.js'
import { summariesRoute } from './routes/summaries.js'
import { usageRoute } from './routes/usage.js'

/** The public app. A request meets its limits in the order written here. */
export function createApi(limits: Limits, trustedProxies: string[]): Express {
  const app = express().disable('x-powered-by').set('trust proxy', trustedProxies)

  // Unlimited, and up while Redis is down: the instance still serves then.
  app.get('/health', (_req, res) => res.sendStatus(204))

  // Before any body is parsed or any credential checked, so it also slows the guessing of keys and names.
  app.use(rateLimit({ limiter: limits.address }))
  app.use(loginRoute(limits.login))

  app.use('/v1', authenticate)
  // Not metered, so that an organisation that has spent its quota can still see why.
  app.use('/v1', usageRoute(limits))
  app.get('/v1/account', meter(limits), (req, res) => res.json(orgOf(req)))
  app.use('/v1', summariesRoute(limits), exportRoute(limits))

  return app
}
