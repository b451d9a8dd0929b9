import express, { type Express } from 'express'
import type { Registry } from 'prom-client'
import type { Limits } from './limits.js'
import { adminRoute } from './routes/admin.js'

/** The operators' app. It has a port of its own, so no path through the proxy leads to it. */
export function createInternal(limits: Limits, registry: Registry, adminToken: string): Express {
  const app = express()
  app.get('/metrics', async (_req, res) => {
    res.type(registry.contentType).end(await registry.metrics())
  })
  app.use('/admin', adminRoute(limits, adminToken))
  return app
}
