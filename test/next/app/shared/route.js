import { rateLimit } from '@spillway/fetch'
import { key, limiter, onStore } from '../../limits.js'

export const GET = rateLimit({ limiter, key })(() => new Response())
export const POST = rateLimit({ limiter: onStore, key })(() => new Response())
