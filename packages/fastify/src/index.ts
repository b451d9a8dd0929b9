import type { Decision } from '@spillway/core'

export type { Decision } from '@spillway/core'
export { type BandwidthOptions, bandwidth } from './bandwidth.js'
export type { Handler, Hook, RateLimitOptions } from './options.js'
export { rateLimit } from './rate-limit.js'
export { type ShedOptions, shed } from './shed.js'

declare module 'fastify' {
  interface FastifyRequest {
    /** The decision of the last limiter to run. */
    rateLimit?: Decision
  }
}
