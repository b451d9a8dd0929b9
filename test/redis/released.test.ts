// A rolling upgrade: the released code and today's take turns on one Redis.
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createLimiter, memoryStore } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { buildReleased, releasedProblem } from '../../scripts/released.mjs'
import { algorithms, epoch, manualRenewals, outcome, remainingOf } from '../conformance/fixture.ts'
import { describeUnless } from '../examples/programs.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const policies = [
  ...algorithms.map((algorithm) => ({ algorithm, limit: 10, window: '10s' })),
  { algorithm: 'fixed-window', limit: 10, window: '10s', align: true },
  { algorithm: 'fixed-window', limit: 10, window: 'month' },
]
const slots = { algorithm: 'concurrency', limit: 10, lease: '10s' }

function suite() {
  const redis = useRedis()
  let released: Record<string, (options) => unknown>
  beforeAll(() => {
    const load = createRequire(join(buildReleased('b3f16b3'), 'package.json'))
    released = { ...load('./dist/core/index.js'), ...load('./dist/redis/index.js') }
  }, 600_000)

  /** A limiter of each version on one name and clock, and one that has a memory store to itself. */
  function start(policy) {
    const time = { now: epoch }
    const clock = () => time.now
    const options = { name: randomUUID(), ...policy }
    const renew = manualRenewals()
    return {
      time,
      renew,
      old: released.createLimiter({ ...options, store: released.redisStore({ client: redis.client, timeout, clock }) }),
      current: createLimiter({ ...options, store: redis.store({ clock }) }),
      alone: createLimiter({ ...options, store: memoryStore({ clock }) }),
    }
  }

  test("the release reads a token bucket that has a refund's gap", async () => {
    const { old, current } = start({ limit: 10, window: '10s' })
    const [, middle] = await Promise.all([2, 3, 4].map((cost) => current.consume('key', { cost })))
    await middle.settle(0)
    expect(await old.consume('key')).toMatchObject({ remaining: 3, resetMs: 7000, degraded: false })
    expect(await remainingOf(current)).toBe(3)
  })

  describe('a grant', () => {
    const quota = { algorithm: 'fixed-window', limit: 10, window: '10s' }

    test('is ignored by the release, which shares the count', async () => {
      const { time, old, current } = start(quota)
      await old.consume('key', { cost: 8 })
      await current.grant('key', 5)
      expect(await old.consume('key', { cost: 2 })).toMatchObject({ allowed: true, remaining: 0, degraded: false })
      expect(await current.consume('key', { cost: 4 })).toMatchObject({ allowed: true, remaining: 1 })
      expect(await old.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 10_000, degraded: false })
      time.now += 10_000
      await old.consume('key')
      expect(await remainingOf(current)).toBe(9)
    })

    test('keeps its end when the release opens the window anew, or refunds it to nothing', async () => {
      const { time, old, current } = start(quota)
      await current.grant('key', 5)
      time.now += 4000
      const decision = await old.consume('key', { cost: 2 })
      expect(decision).toMatchObject({ remaining: 8, degraded: false })
      expect(await remainingOf(current)).toBe(13)
      await decision.settle(0)
      expect(await current.consume('key')).toMatchObject({ remaining: 14, resetMs: 6000 })
      time.now += 6000
      expect(await remainingOf(current)).toBe(10)
    })
  })

  describe.each([
    ['old', 'current'],
    ['current', 'old'],
  ])('%s first, then %s', (firstName, secondName) => {
    function pair(policy) {
      const versions = start(policy)
      return { ...versions, first: versions[firstName], second: versions[secondName] }
    }

    test.each(policies)('taking turns, they decide as one limiter does: %j', async (policy) => {
      const { time, first, second, alone } = pair(policy)
      const verdicts = new Set()
      for (let turn = 0; turn < 30; turn++) {
        const cost = 1 + (turn % 4)
        const decision = await (turn % 2 === 0 ? first : second).consume('key', { cost })
        expect(decision).toMatchObject({ ...outcome(await alone.consume('key', { cost })), degraded: false })
        verdicts.add(decision.allowed)
        time.now += 1100
      }
      expect(verdicts.size).toBe(2)
    })

    test.each(policies)('each sees what the other settles and resets: %j', async (policy) => {
      const { time, first, second, alone } = pair(policy)
      for (const cost of [1, 0, 5]) {
        for (const [one, other] of [
          [first, second],
          [alone, alone],
        ]) {
          const decision = await one.consume('key', { cost: 2 })
          await other.consume('key')
          await decision.settle(cost)
        }
        time.now += 100
        expect(outcome(await second.peek('key'))).toEqual(outcome(await alone.peek('key')))
      }
      expect(await remainingOf(second)).toBeLessThan(10)
      await first.reset('key')
      expect(await remainingOf(second)).toBe(10)
    })

    test.each([...policies, slots])('a block holds for both: %j', async (policy) => {
      const { time, first, second } = pair(policy)
      await first.block('key', '5s')
      time.now += 2000
      expect(await second.consume('key')).toMatchObject({ allowed: false, retryAfterMs: 3000, degraded: false })
      time.now += 3000
      expect(await second.consume('key')).toMatchObject({ allowed: true, degraded: false })
    })

    test('holds are taken, released, renewed and lapse for both', async () => {
      const { time, renew, first, second } = pair(slots)
      const held = await first.consume('key', { cost: 6 })
      expect(await second.consume('key', { cost: 5 })).toMatchObject({ allowed: false, remaining: 4, degraded: false })
      expect(await second.consume('key', { cost: 3 })).toMatchObject({ allowed: true, remaining: 1 })
      await held.release()
      expect(await remainingOf(second)).toBe(7)
      await first.consume('key', { cost: 2 })
      time.now += 9000
      renew()
      await Promise.all([first.peek('key'), second.peek('key')])
      time.now += 9999
      expect([await remainingOf(first), await remainingOf(second)]).toEqual([5, 5])
      time.now += 1
      expect([await remainingOf(first), await remainingOf(second)]).toEqual([10, 10])
    })

    test('many lapsed holds count for neither', async () => {
      const { time, first, second } = pair({ ...slots, limit: 1000 })
      await together(100, (index) => first.consume('key', { cost: 1 + (index % 3) }))
      time.now += 5000
      await together(50, () => first.consume('key', { cost: 2 }))
      time.now += 5000
      for (const [turn, limiter] of [second, first, second].entries()) {
        expect(await limiter.consume('key')).toMatchObject({ remaining: 899 - turn, degraded: false })
      }
    })
  })

  test("the released code keeps the end of a month that opened on a customer's own date", async () => {
    const monthly = { algorithm: 'fixed-window', limit: 10, window: 'month' }
    const { time, old, current } = start(monthly)
    const plan = { ...monthly, anchor: new Date(epoch + 5000) }
    await current.consume('key', { plan })
    expect(await old.consume('key')).toMatchObject({ remaining: 8, resetMs: 5000 })
    time.now += 5000
    const { resetMs } = await old.consume('key')
    expect(await current.consume('key', { plan })).toMatchObject({ remaining: 8, resetMs })
  })

  describe('after a refund deep in a long log', () => {
    async function refunded() {
      const versions = start({ algorithm: 'sliding-window', limit: 1000, window: '10s' })
      const charge = (limiter) => {
        versions.time.now += 10
        return limiter.consume('key', { cost: 5 })
      }
      const byOld = await charge(versions.old)
      const byCurrent = await together(99, () => charge(versions.current))
      await byCurrent[9].settle(1)
      return { ...versions, byOld }
    }

    test('the released code counts the estimate until it ages out, and so admits no more', async () => {
      const { time, old, current } = await refunded()
      expect([await remainingOf(old), await remainingOf(current)]).toEqual([500, 504])
      time.now = epoch + 10_110
      expect([await remainingOf(old), await remainingOf(current)]).toEqual([555, 555])
    })

    test('it stays exact while the released code charges and rewrites the log', async () => {
      const { old, current, byOld } = await refunded()
      await byOld.settle(0)
      await old.consume('key', { cost: 7 })
      expect([await remainingOf(old), await remainingOf(current)]).toEqual([498, 502])
    })

    test('it is not taken off a log that the released code began anew', async () => {
      const { time, old, current } = await refunded()
      await old.reset('key')
      for (let call = 0; call < 2; call++, time.now += 110) await old.consume('key', { cost: 50 })
      expect(await remainingOf(current)).toBe(900)
    })
  })
}

describeUnless(releasedProblem(), 'beside the released code', () => describeRedis('on one Redis', suite))
