import { describe, expect, test } from 'vitest'
import { refillMsOf } from '../../packages/core/dist/limiter/decide.js'
import { countAdmitted, type Start } from './fixture.ts'

const refillsOf = (decision) => decision.policies.map((_, index) => refillMsOf(decision, index))

export function describeRefills(start: Start) {
  describe('the time until more quota is available', () => {
    const policies = [
      { limit: 2, window: '10s' },
      { algorithm: 'fixed-window', limit: 100, window: '1m' },
    ]

    test("is one unit's time after a bucket's last admitted call", async () => {
      const { limiter } = await start({ limit: 60, window: '1m' })
      await countAdmitted(limiter, 59)
      const last = await limiter.consume('key')
      expect(last).toMatchObject({ allowed: true, remaining: 0, resetMs: 60_000 })
      expect(refillsOf(last)).toEqual([1000])
    })

    test('is 0 for a key that is full', async () => {
      const { limiter } = await start({ policies })
      expect(refillsOf(await limiter.consume('key', { cost: 0 }))).toEqual([0, 0])
    })

    test('is the wait of a policy that denies, and counts down while the denial is repeated', async () => {
      const { limiter, clock } = await start({ policies })
      expect(refillsOf(await limiter.consume('key', { cost: 2 }))).toEqual([5000, 60_000])
      expect(refillsOf(await limiter.consume('key', { cost: 2 }))).toEqual([10_000, 60_000])
      clock.now += 300
      expect(refillsOf(await limiter.consume('key', { cost: 2 }))).toEqual([9700, 59_700])
    })

    test('is finite for a call that can never pass', async () => {
      const { limiter } = await start({ policies })
      await limiter.consume('key')
      expect(refillsOf(await limiter.consume('key', { cost: 3 }))).toEqual([5000, 60_000])
    })

    test("is what is left of a block, or the policy's own wait if that is longer", async () => {
      const { limiter } = await start({ policies })
      await limiter.consume('key', { cost: 2 })
      await limiter.block('key', '2s')
      expect(refillsOf(await limiter.consume('key'))).toEqual([5000, 2000])
    })
  })
}
