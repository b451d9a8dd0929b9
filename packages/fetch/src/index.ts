export { decisionOf } from './framework.js'
export { type RateLimitOptions, rateLimit } from './rate-limit.js'
export { type ShedOptions, shed } from './shed.js'
