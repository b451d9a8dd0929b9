import { describe, expect, test } from 'vitest'
import { algorithms, countAdmitted, outcome, type Start } from './fixture.ts'

export function describePeekAndReset(start: Start) {
  describe.each(algorithms)('peek and reset under %s', (algorithm) => {
    const policy = { algorithm, limit: 3, window: '1s' }

    test('peek shows a new key in full, and leaves it new', async () => {
      const { limiter, clock } = await start(policy)
      expect(await limiter.peek('key')).toMatchObject({ allowed: true, remaining: 3, resetMs: 0, retryAfterMs: 0 })
      clock.now += 400
      expect(outcome(await limiter.consume('key'))).toEqual(outcome(await limiter.consume('untouched')))
    })

    test('peek shows the usage now, however often it is called', async () => {
      const { limiter } = await start(policy)
      const { resetMs } = await limiter.consume('key', { cost: 2 })
      for (let call = 0; call < 3; call++) {
        expect(await limiter.peek('key')).toMatchObject({ allowed: true, limit: 3, remaining: 1, resetMs })
      }
    })

    test('peek at a spent key shows the denial that a call of cost 1 gets', async () => {
      const { limiter, clock } = await start(policy)
      await limiter.consume('key', { cost: 3 })
      clock.now += 100
      const peeked = await limiter.peek('key')
      expect(peeked.allowed).toBe(false)
      expect(outcome(peeked)).toEqual(outcome(await limiter.consume('key')))
    })

    test('peek under another plan shows that plan and changes nothing', async () => {
      const { limiter, clock } = await start({ ...policy, plans: { pro: { ...policy, limit: 300 } } })
      await limiter.consume('key', { cost: 3 })
      expect(await limiter.peek('key', { plan: 'pro' })).toMatchObject({ allowed: true, limit: 300, remaining: 297 })
      clock.now += 100
      expect((await limiter.consume('key')).allowed).toBe(false)
    })

    test('reset makes one key new and leaves other keys and limiters alone', async () => {
      const { limiter, another, name } = await start(policy)
      const neighbour = another({ ...policy, name: `${name}-other` })
      await limiter.consume('key', { cost: 3 })
      await limiter.consume('key2', { cost: 3 })
      await neighbour.consume('key', { cost: 3 })
      await limiter.reset('key')
      expect(await countAdmitted(limiter, 5)).toBe(3)
      expect((await limiter.peek('key2')).remaining).toBe(0)
      expect((await neighbour.peek('key')).remaining).toBe(0)
    })
  })

  describe('reset', () => {
    test('forgets the base policies, every named plan and the plan it is given', async () => {
      const one = (window) => ({ limit: 1, window })
      const { limiter } = await start({ ...one('1m'), plans: { free: one('2m'), pro: [one('3m'), one('4m')] } })
      const custom = one('5m')
      const plans = [undefined, 'free', 'pro', custom]
      for (const plan of plans) expect(await countAdmitted(limiter, 2, { plan })).toBe(1)
      await limiter.reset('key', { plan: custom })
      for (const plan of plans) expect(await countAdmitted(limiter, 2, { plan })).toBe(1)
    })

    test('finds a long key', async () => {
      const { limiter } = await start({ limit: 1 })
      const key = 'k'.repeat(1000)
      await limiter.consume(key)
      expect((await limiter.peek(key)).allowed).toBe(false)
      await limiter.reset(key)
      expect((await limiter.consume(key)).allowed).toBe(true)
    })

    test.each([[[]], [[{ limit: 1 }]]])('does nothing to a key never seen, under %j', async (policies) => {
      const { limiter } = await start({ policies })
      await limiter.reset('key')
      expect((await limiter.consume('key')).allowed).toBe(true)
    })
  })
}
