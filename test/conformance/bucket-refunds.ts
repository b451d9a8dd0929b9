import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { expectWithinBound } from './bounds.ts'
import { remainingOf, type Start } from './fixture.ts'

const between = (min, max) => fc.integer({ min, max })
const policies = fc.record({
  limit: between(1, 7),
  window: fc.constant(1000),
  burst: between(1, 3),
  maxWait: fc.constantFrom(1000, 5000),
})
// A step cancels an earlier call, counted back from the latest, if that still waits. Then it makes a call.
const steps = fc.record({
  pause: fc.oneof(fc.constant(0), between(0, 300)),
  back: between(0, 5),
})

async function consumeEach(limiter, costs) {
  const decisions = []
  for (const cost of costs) decisions.push(await limiter.consume('key', { cost }))
  return decisions
}

export function describeBucketRefunds(start: Start, effort: number) {
  const runs = { seed: 20_260_101, numRuns: sampleSize(60 * effort) }

  describe('a refund to a token bucket', () => {
    const queueing = { limit: 10, window: '1s', burst: 1, maxWait: '5s' }
    const plain = { limit: 10, window: '10s' }

    test('frees nothing that later calls have queued on', async () => {
      const { limiter } = await start(queueing)
      const decisions = await consumeEach(limiter, Array(11).fill(1))
      const delays = []
      for (const decision of decisions.slice(1, 10)) {
        await decision.settle(0)
        delays.push((await limiter.consume('key')).delayMs)
      }
      expect(delays).toEqual([1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900])
    })

    test('frees the last places in the queue', async () => {
      const { limiter } = await start(queueing)
      const decisions = await consumeEach(limiter, [1, 1, 1, 1])
      await decisions[3].settle(0)
      await decisions[2].settle(0)
      expect((await limiter.consume('key')).delayMs).toBe(200)
    })

    test('frees the part that nobody has queued on', async () => {
      const { limiter } = await start({ ...plain, maxWait: '1m' })
      const [first] = await consumeEach(limiter, [10, 3])
      await first.settle(0)
      expect(await remainingOf(limiter)).toBe(4)
    })

    test('pays off a debt in full where nobody can queue', async () => {
      const { limiter } = await start(plain)
      const [first, second] = await consumeEach(limiter, [6, 4])
      await second.settle(9)
      await first.settle(0)
      expect(await remainingOf(limiter)).toBe(1)
    })

    test.each(['012', '021', '102', '120', '201', '210'])('is whole for three calls in the order %s', async (order) => {
      const { limiter, clock } = await start({ limit: 7, window: '10s' })
      const decisions = await consumeEach(limiter, [2, 2, 2])
      clock.now += 100
      for (const index of order) await decisions[index].settle(0)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 7 })
    })

    test('after a refund from the middle, gives the calls below and above it what is left of their own', async () => {
      const { limiter, clock } = await start(plain)
      const [below, middle, above] = await consumeEach(limiter, [2, 4, 4])
      await middle.settle(0)
      clock.now += 1000
      await below.settle(0)
      expect(await remainingOf(limiter)).toBe(6)
      clock.now += 3000
      await limiter.consume('key', { cost: 9 })
      await above.settle(0)
      expect(await remainingOf(limiter)).toBe(1)
    })

    test('leaves the level of a bucket that drains its charges in order, whichever calls are refunded', async () => {
      const step = fc.record({
        pause: between(0, 1500),
        cost: between(1, 4),
        back: between(0, 6),
        keeps: between(0, 1),
      })
      const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (timeline) => {
        const { limiter, clock } = await start({ limit: 1, window: '1s', burst: 200 })
        const calls = []
        for (const { pause, cost, back, keeps } of timeline) {
          clock.now += pause
          let drainsMs = pause
          for (const call of calls) {
            const ms = Math.min(call.leftMs, drainsMs)
            call.leftMs -= ms
            drainsMs -= ms
          }
          calls.push({ cost, leftMs: cost * 1000, settle: (await limiter.consume('key', { cost })).settle })
          const earlier = calls.at(-1 - back)
          if (earlier?.settle) {
            await earlier.settle(keeps)
            earlier.settle = undefined
            earlier.leftMs = Math.max(0, earlier.leftMs - (earlier.cost - keeps) * 1000)
          }
          expect((await limiter.peek('key')).resetMs).toBe(calls.reduce((sum, { leftMs }) => sum + leftMs, 0))
        }
      })
      await fc.assert(property, runs)
    })

    test("frees nothing of a later call's when more refunds overlap than it tells apart", async () => {
      const { limiter, clock } = await start({ limit: 1, window: '1s', burst: 200 })
      const decisions = await consumeEach(limiter, Array(101).fill(1))
      for (const decision of decisions.filter((_, index) => index % 2 === 1)) await decision.settle(0)
      clock.now += 50_000
      await limiter.consume('key', { cost: 100 })
      for (const decision of decisions) await decision.settle(0)
      expect(await remainingOf(limiter)).toBe(100)
    })

    test('in a faster plan is not raised by the refunds of a slower one', async () => {
      const { limiter, clock } = await start({ ...plain, plans: { pro: { ...plain, limit: 100, burst: 10 } } })
      const [, middle] = await consumeEach(limiter, [5, 2, 1])
      await middle.settle(0)
      const drained = await limiter.consume('key', { plan: 'pro', cost: 4 })
      clock.now += 900
      await limiter.consume('key', { plan: 'pro', cost: 9 })
      clock.now += 100
      await drained.settle(0)
      expect(await remainingOf(limiter, { plan: 'pro' })).toBe(1)
    })

    test.each([
      [0, 9, 3],
      [5, 4, 0],
    ])('for %i holds after a move to a smaller bucket', async (cost, inLarger, inSmaller) => {
      const { limiter } = await start({ ...plain, plans: { free: { ...plain, limit: 4 } } })
      const [first] = await consumeEach(limiter, [8, 1])
      expect((await limiter.consume('key', { plan: 'free' })).allowed).toBe(false)
      await first.settle(cost)
      expect([await remainingOf(limiter), await remainingOf(limiter, { plan: 'free' })]).toEqual([inLarger, inSmaller])
    })

    test.each([
      [25, 60],
      [150, 200],
    ])('denies nobody whose %i calls at a time end out of order, under a burst of %i', async (calls, burst) => {
      const { limiter, clock } = await start({ limit: 60, window: '1m', burst })
      const open = []
      for (const place of fc.sample(between(0, calls - 1), { seed: runs.seed, numRuns: 1000, unbiased: true })) {
        clock.now += 50
        await open[place]?.settle(0)
        open[place] = await limiter.consume('key')
        expect(open[place].allowed).toBe(true)
      }
    })

    test('keeps the calls that stand within the bound, whichever waiting calls are cancelled', async () => {
      let refunds = 0
      const timelines = fc.array(steps, { minLength: 15, maxLength: 30 })
      const property = fc.asyncProperty(policies, timelines, async (policy, timeline) => {
        const { limiter, clock } = await start(policy)
        const calls = []
        for (const { pause, back } of timeline) {
          clock.now += pause
          const earlier = calls.at(-1 - back)
          if (earlier?.cost && earlier.at + earlier.delayMs > clock.now) {
            earlier.cost = 0
            await earlier.settle(0)
            refunds++
          }
          const { allowed, delayMs, settle } = await limiter.consume('key')
          if (allowed) calls.push({ at: clock.now, cost: 1, delayMs, settle })
        }
        const standing = calls.filter(({ cost }) => cost > 0)
        standing.sort((one, other) => one.at + one.delayMs - (other.at + other.delayMs) || other.delayMs - one.delayMs)
        expectWithinBound['token-bucket'](policy, standing)
      })
      await fc.assert(property, runs)
      expect(refunds).toBeGreaterThan(runs.numRuns)
    })
  })
}
