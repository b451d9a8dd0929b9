import { describe, expect, test } from 'vitest'
import { algorithms, hour, type Start } from './fixture.ts'

const usedIn = ({ policies }) => policies[0].used

export function describeUsed(start: Start) {
  describe('used', () => {
    test.each([...algorithms, 'concurrency'])('counts what was charged, even during a block: %s', async (algorithm) => {
      const { limiter } = await start({ algorithm, limit: 1000 })
      expect(usedIn(await limiter.peek('key'))).toBe(0)
      expect(usedIn(await limiter.consume('key', { cost: 2 }))).toBe(2)
      expect(usedIn(await limiter.consume('key', { cost: 3 }))).toBe(5)
      await limiter.block('key', hour)
      expect(await limiter.consume('key')).toMatchObject({ blockedMs: hour, policies: [{ used: 5, remaining: 0 }] })
    })

    test.each(algorithms)('may exceed the limit: %s', async (algorithm) => {
      const { limiter } = await start({ algorithm, limit: 10 })
      await (await limiter.consume('key')).settle(25)
      expect((await limiter.consume('key')).policies).toMatchObject([{ used: 25, remaining: 0 }])
    })

    test('is rounded up, and falls while the same denial repeats', async () => {
      const { limiter, clock } = await start({ limit: 10, window: '1s' })
      await (await limiter.consume('key')).settle(50)
      const seen = []
      for (const pause of [0, 99, 1, 150]) {
        clock.now += pause
        seen.push(usedIn(await limiter.consume('key')))
      }
      expect(seen).toEqual([50, 50, 49, 48])
    })
  })
}
