// A rolling upgrade: each release's code and today's take turns on one Redis.
import { describe, expect, test } from 'vitest'
import { RELEASED_COMMITS, releasedProblem } from '../../scripts/released.mjs'
import { epoch, remainingOf } from '../conformance/fixture.ts'
import { describeUnless } from '../examples/programs.ts'
import { describeLaterRecords, describeUsage, useRelease } from '../stores/released.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

/** The first release knows no grants, no anchors, and no refunds deep in a log. */
function describeWhatItLacks(start) {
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

for (const commit of RELEASED_COMMITS) {
  describeUnless(releasedProblem(commit), `beside release ${commit}`, () =>
    describeRedis('on one Redis', () => {
      const redis = useRedis()
      const old = (load, options) => load('redis').redisStore({ client: redis.client, timeout, ...options })
      const start = useRelease(commit, { old, current: redis.store })
      describeUsage(start)
      if (commit === RELEASED_COMMITS[0]) describeWhatItLacks(start)
      else describeLaterRecords(start)
    }),
  )
}
