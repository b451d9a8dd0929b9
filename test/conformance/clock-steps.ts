import { describe, expect, test } from 'vitest'
import { algorithms, countAdmitted, epoch, hour, outcome, type Start } from './fixture.ts'

const aligned = { algorithm: 'fixed-window', align: true }
const shapes = [...algorithms.map((algorithm) => [algorithm, { algorithm }]), ['aligned fixed-window', aligned]]

export function describeClockSteps(start: Start) {
  describe.each(shapes)('when the clock steps back under %s', (_title, shape) => {
    const policy = { ...shape, limit: 4, window: '1s' }

    async function exhaustedAt(offset) {
      const { limiter, clock } = await start(policy)
      clock.now += offset
      await limiter.consume('key', { cost: 4 })
      return { limiter, clock, before: await limiter.consume('key') }
    }

    test('an hour counts as no time passed, and the key is admitted again within its window', async () => {
      const { limiter, clock, before } = await exhaustedAt(500)
      clock.now -= hour
      expect(outcome(await limiter.consume('key'))).toEqual(outcome(before))
      clock.now += 1000
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test.each([1, 199, 300, 999, hour + 300])('%i ms grants nothing, and the wait it gives is true', async (step) => {
      const { limiter, clock, before } = await exhaustedAt(200)
      clock.now -= step
      const denial = await limiter.consume('key')
      expect(denial).toMatchObject({ allowed: false, remaining: 0 })
      expect(denial.retryAfterMs).toBeGreaterThanOrEqual(before.retryAfterMs)
      expect(denial.retryAfterMs).toBeLessThan(before.retryAfterMs + 1000)
      clock.now += denial.retryAfterMs - 1
      expect((await limiter.consume('key')).allowed).toBe(false)
      clock.now += 1
      expect((await limiter.consume('key')).allowed).toBe(true)
    })

    test('what was left is still there, and no more', async () => {
      const { limiter, clock } = await start(policy)
      await limiter.consume('key')
      clock.now -= hour
      expect(await countAdmitted(limiter, 6)).toBe(3)
    })

    test("a denial by another policy in the list rebases this one's usage too", async () => {
      const other = { algorithm: 'fixed-window', limit: 1, window: '2s' }
      const { limiter, clock } = await start({ policies: [other, policy] })
      await limiter.consume('key')
      clock.now -= hour
      expect((await limiter.consume('key')).allowed).toBe(false)
      clock.now += 2000
      expect((await limiter.consume('key')).policies.map(({ remaining }) => remaining)).toEqual([0, 3])
    })

    test('peek shows no time passed, and does not rebase the key', async () => {
      const { limiter, clock, before } = await exhaustedAt(0)
      clock.now -= hour
      expect(outcome(await limiter.peek('key'))).toEqual(outcome(before))
      clock.now = epoch
      expect(outcome(await limiter.consume('key'))).toEqual(outcome(before))
    })
  })

  test.each([
    ['1h', hour],
    ['day', 24 * hour],
    ['month', 31 * 24 * hour],
  ])('a step back across the start of %s opens no extra window before its end', async (window, length) => {
    const { limiter, clock } = await start({
      ...(window === '1h' && aligned),
      algorithm: 'fixed-window',
      limit: 1,
      window,
    })
    clock.now = epoch + 1000
    await limiter.consume('key')
    clock.now = epoch - 1000
    expect((await limiter.consume('key')).allowed).toBe(false)
    clock.now = epoch + length - 1
    expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 1 })
  })

  test('after a step back, an aligned window lasts until the boundary of the new clock', async () => {
    const { limiter, clock } = await start({ ...aligned, limit: 1, window: '1s' })
    clock.now = epoch + 900
    await limiter.consume('key')
    clock.now = epoch - hour + 200
    expect(await limiter.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 800 })
  })
}
