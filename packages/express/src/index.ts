import type { Decision } from '@spillway/core'

export type { Decision } from '@spillway/core'
export { type BandwidthOptions, bandwidth } from './bandwidth.js'
export type { Middleware } from './framework.js'
export { type RateLimitOptions, rateLimit } from './rate-limit.js'
export { type ShedOptions, shed } from './shed.js'

declare global {
  namespace Express {
    interface Request {
      /** The decision of the last limiter to run. */
      rateLimit?: Decision
    }
  }
}
