// A rolling upgrade: a release's code and today's take turns on one store.
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createLimiter, memoryStore } from '@spillway/core'
import { rateLimit } from '@spillway/fetch'
import { beforeAll, describe, expect, test } from 'vitest'
import { buildReleased } from '../../scripts/released.mjs'
import { algorithms, countAdmitted, epoch, manualRenewals, outcome, remainingOf } from '../conformance/fixture.ts'
import { until } from '../http/until.ts'
import { together } from '../redis/fixture.ts'

const policies = [
  ...algorithms.map((algorithm) => ({ algorithm, limit: 10, window: '10s' })),
  { algorithm: 'fixed-window', limit: 10, window: '10s', align: true },
  { algorithm: 'fixed-window', limit: 10, window: 'month' },
]
const slots = { algorithm: 'concurrency', limit: 10, lease: '10s' }

const ORDERS = [
  ['old', 'current'],
  ['current', 'old'],
]

/** Builds the release for the enclosing `describe`. `stores.old` gets a function that loads one of its entry points. */
export function useRelease(commit, stores) {
  let load: (entry: string) => Record<string, (options) => unknown>
  beforeAll(async () => {
    const require = createRequire(join(buildReleased(commit), 'package.json'))
    load = (entry) => require(`./dist/${entry}/index.js`)
    // The release comes first, so whatever a store sets up on its server is as the release left it.
    await load('core')
      .createLimiter({ name: 'first', store: stores.old(load, {}) })
      .consume('key')
  }, 600_000)

  /** A limiter of each version on one name and clock, and one that has a memory store to itself. */
  return function start(policy) {
    const time = { now: epoch }
    const clock = () => time.now
    const options = { name: randomUUID(), ...policy }
    const renew = manualRenewals()
    return {
      time,
      renew,
      load,
      old: load('core').createLimiter({ ...options, store: stores.old(load, { clock }) }),
      current: createLimiter({ ...options, store: stores.current({ clock }) }),
      alone: createLimiter({ ...options, store: memoryStore({ clock }) }),
    }
  }
}

function pairsOf(start, firstName, secondName) {
  return (policy) => {
    const versions = start(policy)
    return { ...versions, first: versions[firstName], second: versions[secondName] }
  }
}

/** What every release stores: usage, slots and blocks. */
export function describeUsage(start) {
  test("the release reads a token bucket that has a refund's gap", async () => {
    const { old, current } = start({ limit: 10, window: '10s' })
    const [, middle] = await Promise.all([2, 3, 4].map((cost) => current.consume('key', { cost })))
    await middle.settle(0)
    expect(await old.consume('key')).toMatchObject({ remaining: 3, resetMs: 7000, degraded: false })
    expect(await remainingOf(current)).toBe(3)
  })

  describe.each(ORDERS)('%s first, then %s', (firstName, secondName) => {
    const pair = pairsOf(start, firstName, secondName)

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
}

/** What releases store from c0ebefd on: periods, warm-ups, grants and lockouts. */
export function describeLaterRecords(start) {
  describe.each(ORDERS)('%s first, then %s', (firstName, secondName) => {
    const pair = pairsOf(start, firstName, secondName)

    test.each(['day', 'week', 'month', 'year'])("a customer's own %s keeps its count and its end", async (window) => {
      const { time, first, second } = pair({})
      const plan = {
        algorithm: 'fixed-window',
        limit: 10,
        window,
        timeZone: 'Asia/Tokyo',
        anchor: new Date(epoch + 5000),
      }
      await first.consume('key', { plan, cost: 4 })
      expect(await second.consume('key', { plan })).toMatchObject({ remaining: 5, resetMs: 5000, degraded: false })
      time.now += 5000
      expect(await remainingOf(second, { plan })).toBe(10)
    })

    test.each(['token-bucket', 'leaky-bucket'])('a %s stays as warm as it was', async (algorithm) => {
      const { time, first, second, alone } = pair({ algorithm, limit: 30, window: '1s', warmUp: '4s' })
      for (let call = 0; call < 40; call++, time.now += 50)
        await Promise.all([first.consume('key'), alone.consume('key')])
      time.now += 1000
      const remaining = await remainingOf(second)
      expect(remaining).toBe(await remainingOf(alone))
      // A cold key has 10, and a warm one 30.
      expect(remaining).toBeGreaterThan(15)
      expect(remaining).toBeLessThan(30)
      expect(await countAdmitted(second, 30)).toBe(await countAdmitted(alone, 30))
    })

    test('a grant is spent and raised by both, and ends with its window', async () => {
      const { time, first, second } = pair({ algorithm: 'fixed-window', limit: 10, window: '10s' })
      await first.consume('key', { cost: 8 })
      await first.grant('key', 5)
      expect(await second.consume('key', { cost: 6 })).toMatchObject({ allowed: true, remaining: 1, degraded: false })
      await second.grant('key', 2)
      expect(await remainingOf(first)).toBe(3)
      time.now += 10_000
      expect(await remainingOf(second)).toBe(10)
    })

    test('a grant that today takes back is gone for the release', async () => {
      const { first, second, old, current } = pair({ algorithm: 'fixed-window', limit: 10, window: '10s' })
      await first.grant('key', 5)
      await second.consume('key')
      await current.grant('key', -9)
      expect(await old.consume('key')).toMatchObject({ remaining: 8, degraded: false })
    })

    test.each(['fixed-window', 'sliding-window', 'sliding-window-counter'])(
      'a denial under a lower limit leaves the usage to the release: %s',
      async (algorithm) => {
        const policy = { algorithm, limit: 10, window: '10s' }
        const { first, old, current } = pair(policy)
        await first.consume('key', { cost: 6 })
        for (const limit of [5, 0])
          expect((await current.consume('key', { plan: { ...policy, limit } })).allowed).toBe(false)
        expect(await old.consume('key')).toMatchObject({ allowed: true, remaining: 3, degraded: false })
      },
    )

    test('lockouts hold and grow across both, until either resets them', async () => {
      const { time, first, second } = pair({ limit: 1, window: '1s', blockFor: ['1m', '5m', '1h'] })
      async function lockOut(limiter) {
        await limiter.consume('key')
        return (await limiter.consume('key')).blockedMs
      }
      for (const [one, other, length] of [
        [first, second, 60_000],
        [second, first, 300_000],
        [first, second, 3_600_000],
      ]) {
        expect(await lockOut(one)).toBe(length)
        expect(await other.peek('key')).toMatchObject({ blockedMs: length, degraded: false })
        time.now += length
      }
      await second.reset('key')
      expect(await lockOut(first)).toBe(60_000)
    })

    test('a block that one has lifted is gone for the other', async () => {
      const { first, second } = pair({})
      await first.block('key', '30d')
      await second.unblock('key')
      expect(await first.consume('key')).toMatchObject({ allowed: true, degraded: false })
    })
  })

  test.each(algorithms.filter((name) => name !== 'leaky-bucket'))(
    "failed logins that the release counted bring today's lockout closer, under %s",
    async (algorithm) => {
      const { load, old, current } = start({ algorithm, limit: 5, window: '1h', blockFor: '15m' })
      const login = (limit, limiter) => {
        const handler = limit({ limiter, key: () => 'key', count: 'failures' })(
          () => new Response(null, { status: 401 }),
        )
        return () => handler(new Request('http://localhost/login'))
      }
      const [failOld, failToday] = [login(load('fetch').rateLimit, old), login(rateLimit, current)]
      for (const fail of [failOld, failOld, failToday, failOld]) expect((await fail()).status).toBe(401)
      expect(await current.peek('key')).toMatchObject({ remaining: 1, blockedMs: 0 })
      await failToday()
      await until(async () => expect((await old.peek('key')).blockedMs).toBe(900_000))
    },
  )
}
