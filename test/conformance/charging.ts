import { describe, expect, test } from 'vitest'
import { algorithms, buckets, countAdmitted, outcome, type Start } from './fixture.ts'

export function describeCharging(start: Start) {
  describe.each(algorithms)('what %s charges', (algorithm) => {
    test.each(['first', 'last'])('nothing, when the %s policy in its list denies', async (position) => {
      const roomy = { name: 'roomy', algorithm, limit: 10, window: '1s' }
      const tight = { name: 'tight', algorithm: 'fixed-window', limit: 2, window: '1h' }
      const { limiter } = await start({ policies: position === 'first' ? [tight, roomy] : [roomy, tight] })
      expect(await countAdmitted(limiter, 6)).toBe(2)
      const denial = await limiter.consume('key')
      expect(denial).toMatchObject({ allowed: false, policy: 'tight', delayMs: 0 })
      expect(denial.policies.find(({ name }) => name === 'roomy')).toMatchObject({ allowed: true, remaining: 8 })
    })

    test('a cost of 0 passes when nothing is left', async () => {
      const { limiter } = await start({ algorithm, limit: 2, window: '1s' })
      await limiter.consume('key', { cost: 2 })
      expect(await limiter.consume('key', { cost: 0 })).toMatchObject({ allowed: true, remaining: 0, retryAfterMs: 0 })
    })

    test.each([0, 3])('an uncharged call of cost %i leaves a new key new', async (cost) => {
      const { limiter, clock } = await start({ algorithm, limit: 2, window: '1s' })
      expect(await limiter.consume('key', { cost })).toMatchObject({ allowed: cost === 0, remaining: 2, resetMs: 0 })
      clock.now += 400
      expect(outcome(await limiter.consume('key'))).toEqual(outcome(await limiter.consume('untouched')))
    })

    test('a limit of 0 denies every call that has a cost', async () => {
      const { limiter } = await start({ algorithm, limit: 0 })
      const denial = await limiter.consume('key')
      expect(denial).toMatchObject({ allowed: false, limit: 0, remaining: 0, resetMs: 0, retryAfterMs: Infinity })
      expect(await limiter.consume('key', { cost: 0 })).toMatchObject({ allowed: true, delayMs: 0 })
    })
  })

  test.each(buckets)('a %s with a limit of 0 denies whatever its burst', async (algorithm) => {
    const { limiter } = await start({ algorithm, limit: 0, burst: 5 })
    expect(await limiter.consume('key')).toMatchObject({ allowed: false, remaining: 0, retryAfterMs: Infinity })
  })

  describe('a list of policies', () => {
    const window = (name, limit, length) => ({ name, algorithm: 'fixed-window', limit, window: length })

    test('is unlimited when empty', async () => {
      const { limiter } = await start({ policies: [] })
      expect(await countAdmitted(limiter, 100, { cost: 1e9 })).toBe(100)
      expect(await limiter.consume('key')).toMatchObject({ limit: Infinity, remaining: Infinity, policies: [] })
    })

    test('charges the day only for those of 100 simultaneous calls that the second admits', async () => {
      const { limiter } = await start({ policies: [{ limit: 10, window: '1s' }, window('day', 1000, '1d')] })
      const decisions = await Promise.all(Array.from({ length: 100 }, () => limiter.consume('key')))
      expect(decisions.filter((decision) => decision.allowed)).toHaveLength(10)
      expect((await limiter.peek('key')).policies.map((policy) => policy.remaining)).toEqual([0, 990])
    })

    test('reports the policy with the least remaining when it admits', async () => {
      const { limiter } = await start({ policies: [window('second', 5, '1s'), window('minute', 3, '1m')] })
      const decision = await limiter.consume('key')
      expect(decision).toMatchObject({ policy: 'minute', limit: 3, remaining: 2, resetMs: 60_000 })
      expect(decision.policies).toEqual([
        { name: 'second', allowed: true, limit: 5, used: 1, remaining: 4, resetMs: 1000 },
        { name: 'minute', allowed: true, limit: 3, used: 1, remaining: 2, resetMs: 60_000 },
      ])
    })

    test('reports the first policy on a tie, and the longest wait on a denial', async () => {
      const { limiter } = await start({ policies: [window('second', 1, '1s'), window('minute', 1, '1m')] })
      expect((await limiter.consume('key')).policy).toBe('second')
      expect(await limiter.consume('key')).toMatchObject({ policy: 'minute', retryAfterMs: 60_000 })
    })

    test('delays a call by the longest of its delays', async () => {
      const leaky = (length) => ({ algorithm: 'leaky-bucket', limit: 10, window: length })
      const { limiter } = await start({ policies: [leaky('1s'), leaky('5s'), leaky('2s')] })
      await limiter.consume('key')
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, delayMs: 500 })
    })
  })
}
