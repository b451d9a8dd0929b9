import type { Decision } from '@spillway/core'

export { type BandwidthOptions, bandwidth } from './bandwidth.js'
export { type RateLimitOptions, rateLimit } from './rate-limit.js'

declare global {
  namespace Express {
    interface Request {
      /** The decision of the last limiter to run. */
      rateLimit?: Decision
    }
  }
}
