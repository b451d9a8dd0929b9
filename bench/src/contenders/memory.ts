import { memoryStore as hitlimitStore } from '@joint-ops/hitlimit'
import type { Decision } from '@spillway/core'
import { type ClientRateLimitInfo, MemoryStore, type Options } from 'express-rate-limit'
import { RateLimiterMemory } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import type { Decider } from './decider.js'
import { spillway } from './spillway.js'

/** `name` is a peer, or one of our algorithms. */
export function memoryDecider(name: string, allowance: Allowance, sync: boolean): Decider {
  const { limit, windowMs } = allowance
  if (name === 'hitlimit') {
    const store = hitlimitStore()
    return {
      call: (key) => store.hit(key, windowMs, limit),
      admitted: ({ count }: { count: number }) => count <= limit,
    }
  }
  if (name === 'express-rate-limit') {
    const store = new MemoryStore()
    store.init({ windowMs } as Options)
    return { call: (key) => store.increment(key), admitted: ({ totalHits }: ClientRateLimitInfo) => totalHits <= limit }
  }
  if (name === 'rate-limiter-flexible') {
    const limiter = new RateLimiterMemory({ points: limit, duration: windowMs / 1000 })
    return { call: (key) => limiter.consume(key), admitted: () => true }
  }
  const { createLimiter, memoryStore } = spillway(name, 'core')
  // The peers have no bound, so ours gets one that no run reaches.
  const store = memoryStore({ maxKeys: 4_000_000 })
  const limiter = createLimiter({ ...policyOf(name, allowance), name: 'bench', store })
  return {
    call: sync ? (key) => limiter.consumeSync(key) : (key) => limiter.consume(key),
    admitted: ({ allowed }: Decision) => allowed,
  }
}
