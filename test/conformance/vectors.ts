import { describe, expect, test } from 'vitest'
import type { Start } from './fixture.ts'
import vectors from './vectors.json' with { type: 'json' }

export function describeVectors(start: Start) {
  describe('worked timelines', () => {
    for (const { name, policies, steps } of vectors.cases) {
      test(name, async () => {
        const { limiter, clock } = await start({ policies })
        for (const [index, { at, cost, remainingByPolicy, ...expected }] of steps.entries()) {
          clock.now = vectors.epoch + at
          const decision = await limiter.consume('key', { cost })
          const step = `step ${index}: cost ${cost} at ${at} ms`
          expect(decision, step).toMatchObject({ ...expected, retryAfterMs: expected.retryAfterMs ?? Infinity })
          if (remainingByPolicy) {
            const remaining = decision.policies.map((policy) => policy.remaining)
            expect(remaining, step).toEqual(remainingByPolicy)
          }
        }
      })
    }
  })
}
