import type { Decision } from '@spillway/core'

export type { Decision } from '@spillway/core'
export { type BandwidthOptions, bandwidth } from './bandwidth.js'
export { type RateLimitOptions, rateLimit } from './rate-limit.js'
export { type ShedOptions, shed } from './shed.js'
export type { Handler } from './verdict.js'

declare module 'koa' {
  interface DefaultState {
    /** The decision of the last limiter to run. */
    rateLimit?: Decision
  }
}
