import { peekAll, type Standing } from '@spillway/core'
import express, { type Router } from 'express'
import { orgOf } from '../authenticate.js'
import type { Limits } from '../limits.js'
import { quotaOf } from '../plans.js'

export function usageRoute(limits: Limits): Router {
  return express.Router().get('/usage', async (req, res) => {
    const org = orgOf(req)
    const { parts, degraded } = await peekAll({
      requests: { limiter: limits.requests, key: org.id, plan: quotaOf(org, 'requests') },
      tokens: { limiter: limits.tokens, key: org.id, plan: quotaOf(org, 'tokens') },
      exports: { limiter: limits.exports, key: org.id },
    })
    res.set('Cache-Control', 'no-store').json({
      blockedMs: parts.requests.blockedMs,
      requests: usageOf(parts.requests),
      tokens: usageOf(parts.tokens),
      exports: usageOf(parts.exports),
      // Without Redis, the figures are this instance's alone, and no tokens are left.
      degraded,
    })
  })
}

function usageOf({ policies: [usage] }: Standing): object {
  return { ...usage, renewsAt: usage.renewsAt && new Date(usage.renewsAt).toISOString() }
}
