import type { Decision } from '@spillway/core'

export type { Awaitable, Decision } from '@spillway/core'
export type { Handler } from './middleware.js'
export { type RateLimitOptions, rateLimit } from './rate-limit.js'
export { type ShedOptions, shed } from './shed.js'

declare module 'hono' {
  interface ContextVariableMap {
    /** The decision of the last limiter to run. */
    rateLimit: Decision | undefined
  }
}
