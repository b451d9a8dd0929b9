import express, { type Router } from 'express'
import { orgOf } from '../authenticate.js'
import type { Limits } from '../limits.js'
import { quotaOf } from '../plans.js'

export function usageRoute(limits: Limits): Router {
  return express.Router().get('/usage', async (req, res) => {
    const org = orgOf(req)
    const [requests, tokens, exports] = await Promise.all([
      limits.requests.peek(org.id, { plan: quotaOf(org, 'requests') }),
      limits.tokens.peek(org.id, { plan: quotaOf(org, 'tokens') }),
      limits.exports.peek(org.id),
    ])
    res.set('Cache-Control', 'no-store').json({
      blockedMs: requests.blockedMs,
      requests: requests.policies[0],
      tokens: tokens.policies[0],
      exports: exports.policies[0],
      // Without Redis, the figures are this instance's alone, and no tokens are left.
      degraded: requests.degraded || tokens.degraded || exports.degraded,
    })
  })
}
