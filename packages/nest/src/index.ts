import type { Decision } from '@spillway/core'
import type {} from 'fastify'

export type { AddressValue, Awaitable, Decision, KeyValue, PlanChoice } from '@spillway/core'
export { RateLimit, SkipRateLimit } from './decorators.js'
export { RateLimitGuard } from './guard.js'
export { type RateLimitAsyncOptions, RateLimitModule } from './module.js'
export type { Handler, PartOptions, RateLimitOptions, ShedOptions } from './options.js'
export { shed } from './shed.js'

declare global {
  namespace Express {
    interface Request {
      /** The decision of the last limiter to run. */
      rateLimit?: Decision
    }
  }
}

declare module 'fastify' {
  interface FastifyRequest {
    /** The decision of the last limiter to run. */
    rateLimit?: Decision
  }
}
