import { createLimiter } from '@spillway/core'
import { expect } from 'vitest'
import { until } from './until.js'

/** A concurrency limit that all requests share. Its lease outlasts any test, so only a release frees a slot. */
export function slots(limit = 1, options = {}) {
  const limiter = createLimiter({ algorithm: 'concurrency', limit, lease: '1h', ...options })
  const held = async () => limit - (await limiter.peek('all')).remaining
  return {
    options: { limiter, key: () => 'all' },
    held,
    untilHeld: (count: number) => until(async () => expect(await held()).toBe(count)),
  }
}
