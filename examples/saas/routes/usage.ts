import express, { type Router } from 'express'
import { accountOf } from '../authenticate.js'
import type { Limits } from '../limits.js'

export function usageRoute(limits: Limits): Router {
  return express.Router().get('/usage', async (req, res) => {
    const { id, plan } = accountOf(req)
    const [requests, words, exports] = await Promise.all([
      limits.requests.peek(id, { plan }),
      limits.words.peek(id, { plan }),
      limits.exports.peek(id),
    ])
    res.set('Cache-Control', 'no-store').json({
      plan,
      requests: requests.policies,
      words: words.policies,
      exports: exports.policies,
      // Without Redis, the figures are this instance's alone, and no words are left.
      degraded: requests.degraded || words.degraded || exports.degraded,
    })
  })
}
