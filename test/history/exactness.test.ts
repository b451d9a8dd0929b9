// Long histories, which the random timelines are too short to reach, against a plain list of the charges.
import { memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { manualRenewals, remainingOf, starter } from '../conformance/fixture.ts'
import { together, useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'

function dice(seed: number) {
  const rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 })
  return (sides: number) => rolls.pop() % sides
}

const sum = (charges) => charges.reduce((total, { cost }) => total + cost, 0)

function exactness(start) {
  test.each([
    [1000, 'lower', 1],
    [1000, 'to nothing', 1],
    [2_592_000_000, 'to nothing', 2_000_003],
  ])(
    'a log of %i ms whose charges are settled %s in any order',
    async (window, how, tick) => {
      const limit = 5000
      const { limiter, clock } = await start({ algorithm: 'sliding-window', limit, window })
      const roll = dice(window)
      const charges = []
      const open = []
      for (let round = 0; round < 40; round++) {
        await together(roll(60), async () => {
          clock.now += roll(5) * tick
          const charge = { until: clock.now + window, cost: 1 + roll(3) }
          charges.push(charge)
          open.push({ charge, decision: await limiter.consume('key', { cost: charge.cost }) })
        })
        clock.now += roll(40) * tick
        await together(round % 4 === 3 ? open.length - roll(2) : Math.min(open.length, roll(10)), () => {
          const [{ charge, decision }] = open.splice(roll(open.length), 1)
          charge.cost = how === 'lower' || roll(20) === 0 ? roll(charge.cost + 1) : 0
          return decision.settle(charge.cost)
        })
        const live = charges.filter(({ until, cost }) => until > clock.now && cost > 0)
        if (live.length === 0) continue
        const room = roll(sum(live))
        const leaving = live.find((_, index) => sum(live.slice(index + 1)) <= room)
        expect(await limiter.consume('key', { cost: limit - room })).toMatchObject({
          allowed: false,
          degraded: false,
          remaining: limit - sum(live),
          retryAfterMs: leaving.until - clock.now,
          resetMs: live.at(-1).until - clock.now,
        })
      }
    },
    120_000,
  )

  test.each([1, 3])(
    'holds that cost up to %i and lapse in crowds',
    async (most) => {
      manualRenewals()
      const [limit, leases] = [5000, { short: 300, long: 1000 }]
      const leased = (lease) => ({ algorithm: 'concurrency', limit, lease })
      const plans = { short: leased(leases.short), long: leased(leases.long) }
      const { limiter, clock } = await start({ algorithm: 'concurrency', limit, plans })
      const roll = dice(most)
      const holds = []
      const left = () => limit - sum(holds.filter(({ until }) => until > clock.now))
      for (let round = 0; round < 30; round++) {
        await together(roll(2) * roll(200), async () => {
          const [plan, cost] = [roll(2) ? 'short' : 'long', 1 + roll(most)]
          const until = clock.now + leases[plan]
          holds.push({ until, cost, decision: await limiter.consume('key', { plan, cost }) })
        })
        clock.now += roll(5) * 100
        expect(await remainingOf(limiter)).toBe(left())
        await together(Math.min(holds.length, roll(3)), () => holds.splice(roll(holds.length), 1)[0].decision.release())
        expect(await remainingOf(limiter)).toBe(left())
      }
    },
    120_000,
  )

  test('a lapsed hold that is still stored is not renewed', async () => {
    const renew = manualRenewals()
    const { limiter, clock } = await start({ algorithm: 'concurrency', limit: 500, lease: 1000 })
    await together(200, () => limiter.consume('key'))
    clock.now += 500
    await limiter.consume('key')
    clock.now += 500
    renew()
    expect(await remainingOf(limiter)).toBe(499)
  })
}

describe('in memory', () => exactness(starter((clock) => memoryStore({ clock }))))

describeRedis('in Redis', () => {
  const redis = useRedis()
  const start = starter((clock) => redis.store({ clock }))
  exactness(start)

  /** Each call costs 2 and is settled at `cost` after 50 more. Returns the log's key and that of its refunds. */
  async function settleLate(window, cost) {
    const { limiter, clock, name } = await start({ algorithm: 'sliding-window', limit: 1000, window })
    let earlier = []
    for (let round = 0; round < 30; round++) {
      const decisions = await together(50, () => {
        clock.now++
        return limiter.consume('key', { cost: 2 })
      })
      await Promise.all(earlier.map((decision) => decision.settle(cost)))
      earlier = decisions
    }
    const log = `spillway:v1:{${name}:key}:sw${window}`
    return { limiter, log, refunds: `${log}:refunds` }
  }

  test('emptied entries do not pile up', async () => {
    const { log } = await settleLate(60_000, 0)
    expect(await redis.client.llen(log)).toBeLessThan(300)
  }, 120_000)

  test('a very long log is never rewritten whole, which would stall every key, and stays exact', async () => {
    const { limiter, clock } = await start({ algorithm: 'sliding-window', limit: 20_000, window: '1h' })
    const decisions = await together(11_000, () => {
      clock.now++
      return limiter.consume('key')
    })
    await redis.server.command('CONFIG', 'RESETSTAT')
    await Promise.all(decisions.slice(0, 6000).map((decision) => decision.settle(0)))
    expect(await redis.server.command('INFO', 'commandstats')).not.toContain('cmdstat_lrange')
    expect(await remainingOf(limiter)).toBe(15_000)
  }, 120_000)

  test('refunds that have aged out do not pile up, and the rest expire or are reset with the log', async () => {
    const { limiter, log, refunds } = await settleLate(150, 1)
    expect(await redis.client.hlen(refunds)).toBeLessThan(500)
    expect(await redis.client.pttl(refunds)).toBeGreaterThan(0)
    await limiter.reset('key')
    expect(await redis.client.exists(log, refunds)).toBe(0)
  }, 120_000)
})
