import { type RateLimitOptions, rateLimit } from '@spillway/express'
import type { RequestHandler } from 'express'
import { apiKeyOf, orgOf } from './authenticate.js'
import type { Limits } from './limits.js'
import { quotaOf } from './plans.js'

/** Charges the API key, its organisation and everyone, and a route's `own` limits. If one denies, none is charged. */
export function meter(limits: Limits, own: RateLimitOptions['limits'] = {}): RequestHandler {
  return rateLimit({
    headers: ['draft-6', 'openai'],
    key: (req) => orgOf(req).id,
    limits: {
      key: { limiter: limits.key, key: (req) => apiKeyOf(req).id, plan: (req) => orgOf(req).plan },
      requests: { limiter: limits.requests, plan: (req) => quotaOf(orgOf(req), 'requests') },
      everyone: { limiter: limits.everyone, key: () => 'all' },
      ...own,
    },
  })
}
