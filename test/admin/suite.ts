import { consumeAll } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { algorithms, countAdmitted, epoch, hour, type MakeStore, starter } from '../conformance/fixture.ts'
import { describeDeploys } from './deploys.ts'
import { describeHistory } from './history.ts'

const minute = 60_000
const plans = {
  pro: { limit: 100 },
  free: [
    { name: 'rate', limit: 5, window: '1s' },
    { name: 'quota', algorithm: 'fixed-window', limit: 50, window: '1d' },
  ],
  unlimited: [],
}
const limitOf = async (limiter, key, plan?) => (await limiter.peek(key, { plan })).policies.map(({ limit }) => limit)

/** What `admin: true` does in one process, on any store. */
export function describeAdmin(storeName: string, makeStore: MakeStore) {
  const start = (options = {}) => starter(makeStore)({ admin: true, limit: 10, ...options })

  describeHistory(storeName, makeStore)

  describe(`overrides on ${storeName}`, () => {
    test.each(algorithms)('a %s keeps its usage and its name', async (algorithm) => {
      const maxWait = algorithm === 'leaky-bucket' ? '1h' : undefined
      const { limiter, name } = await start({ algorithm, maxWait })
      expect(await countAdmitted(limiter, 4)).toBe(4)
      await limiter.admin.override({ limit: 20 })
      expect(await limiter.peek('key')).toMatchObject({ policy: name, limit: 20, remaining: 16 })
      expect(await limiter.admin.clearOverride()).toBe(true)
      expect(await limiter.peek('key')).toMatchObject({ limit: 10, remaining: 6 })
      expect(await limiter.admin.clearOverride()).toBe(false)
    })

    test('a denied key passes as soon as its limit is raised, and none passes a limit of 0', async () => {
      const { limiter } = await start()
      expect(await countAdmitted(limiter, 12)).toBe(10)
      await limiter.admin.override({ limit: 13 }, { key: 'key' })
      expect(await countAdmitted(limiter, 5)).toBe(3)
      await limiter.admin.override({ limit: 0 })
      expect(await limiter.consume('other')).toMatchObject({ allowed: false, retryAfterMs: Infinity })
    })

    test('a bucket that is raised from a limit of 0 warms up', async () => {
      const { limiter } = await start({ limit: 0, warmUp: '30s' })
      await limiter.admin.override({ limit: 30 })
      expect(await countAdmitted(limiter, 30)).toBe(10)
    })

    test("a key's beats a plan's, which beats everyone's, in whatever order they were set", async () => {
      const { limiter } = await start({ plans: { pro: { limit: 100 }, team: { limit: 200 } } })
      await limiter.admin.override({ limit: 4 }, { key: 'acme', plan: 'team' })
      await limiter.admin.override({ limit: 3 }, { key: 'acme' })
      await limiter.admin.override({ limit: 2 }, { plan: 'pro' })
      await limiter.admin.override({ limit: 1 })
      const limits = (key) => Promise.all([undefined, 'pro', 'team'].map((plan) => limitOf(limiter, key, plan)))
      expect(await limits('acme')).toEqual([[3], [3], [4]])
      expect(await limits('other')).toEqual([[1], [2], [1]])
      await limiter.admin.override({ limit: 5 }, { plan: 'base' })
      expect(await limits('other')).toEqual([[5], [2], [1]])
    })

    test('only the named policy changes, and only in the plans that have it', async () => {
      const { limiter } = await start({ plans })
      await limiter.admin.override({ limit: 7 }, { policy: 'quota' })
      await limiter.admin.override({ limit: 2 }, { plan: 'free', policy: 'rate' })
      expect(await limitOf(limiter, 'key', 'free')).toEqual([2, 7])
      expect(await limitOf(limiter, 'key', 'pro')).toEqual([100])
      expect(await limitOf(limiter, 'key', 'unlimited')).toEqual([])
    })

    test("only a key's reaches a customer's own policies", async () => {
      const { limiter } = await start()
      await limiter.admin.override({ limit: 1 })
      await limiter.admin.override({ limit: 2 }, { key: 'acme' })
      await limiter.admin.override({ limit: 3 }, { key: 'acme', policy: 'quota' })
      expect(await limitOf(limiter, 'other', { limit: 30 })).toEqual([30])
      expect(await limitOf(limiter, 'acme', { limit: 30 })).toEqual([2])
      expect(await limitOf(limiter, 'acme', plans.free)).toEqual([5, 3])
    })

    test('burst follows limit unless the policy or the override sets it', async () => {
      const { limiter } = await start({
        plans: { set: { limit: 10, burst: 10 }, window: { algorithm: 'fixed-window' } },
      })
      const limits = () => Promise.all([undefined, 'set', 'window'].map((plan) => limitOf(limiter, 'key', plan)))
      await limiter.admin.override({ limit: 30 })
      expect(await limits()).toEqual([[30], [10], [30]])
      await limiter.admin.override({ burst: 4 })
      expect(await limits()).toEqual([[4], [4], [60]])
    })

    test("`for` makes it lapse by the store's clock", async () => {
      const { limiter, clock } = await start()
      await limiter.admin.override({ limit: 3 }, { key: 'key', for: '2h' })
      clock.now += 1
      await limiter.admin.override({ limit: 5, burst: 6 })
      expect(await limiter.admin.overrides()).toEqual([
        { key: 'key', limit: 3, setAt: new Date(epoch), lapsesAt: new Date(epoch + 2 * hour) },
        { limit: 5, burst: 6, setAt: new Date(epoch + 1) },
      ])
      clock.now = epoch + 2 * hour - 1
      expect(await limitOf(limiter, 'key')).toEqual([3])
      clock.now += 1
      expect(await limitOf(limiter, 'key')).toEqual([6])
      expect(await limiter.admin.overrides()).toHaveLength(1)
    })

    test('it holds at once for the other limiters of that name, for a later one, and as a part', async () => {
      const { limiter, another } = await start()
      const twin = another({ admin: true, limit: 10 })
      await twin.peek('key')
      await limiter.admin.override({ limit: 2 })
      expect(await limitOf(twin, 'key')).toEqual([2])
      const late = another({ admin: true, limit: 10 })
      const plain = another({ name: `${epoch}-${Math.random()}`, limit: 10 })
      const { parts } = await consumeAll({ late: { limiter: late, key: 'key' }, plain: { limiter: plain, key: 'key' } })
      expect([parts.late.limit, parts.plain.limit]).toEqual([2, 10])
    })

    test("a new limiter's first `run` may cost what only the override allows", async () => {
      const { limiter, another } = await start()
      await limiter.admin.override({ limit: 50 })
      expect(await another({ admin: true, limit: 10 }).run('key', () => 'ran', { cost: 40 })).toBe('ran')
    })

    test('a waiting call follows a change that comes while the store decides it', async () => {
      const policy = { algorithm: 'leaky-bucket', limit: 1e8, burst: 10, window: '1d', maxWait: '2d' }
      const { limiter, clock } = await start(policy)
      await limiter.admin.override({ limit: 1 }, { for: '1m' })
      await limiter.consume('key')
      const call = limiter.run('key', () => 'ran', { signal: AbortSignal.timeout(4000) })
      clock.now += minute
      await limiter.peek('other')
      expect(await call).toBe('ran')
    })

    test.each([
      [{}, {}, /"limit", "burst" or both/],
      [{ limit: -1 }, { plan: 'pro' }, /whole number/],
      [{ limit: '5' }, { plan: 'pro' }, /Number\(\)/],
      [{ window: '1s' }, {}, /Unknown option "window"/],
      [{ limit: 5 }, { plan: 'gold' }, /"base", "pro", "free"/],
      [{ limit: 5 }, { plan: 'free' }, /several policies.*"rate", "quota"/],
      [{ limit: 5 }, { key: 'acme' }, /several policies/],
      [{ limit: 5 }, { policy: 'quote' }, /"rate", "quota"/],
      [{ limit: 5 }, { plan: 'unlimited' }, /unlimited/],
      [{ burst: 5 }, { policy: 'quota' }, /only a bucket/],
      [{ limit: 5 }, { plan: 'pro', for: 'soon' }, /"for"/],
      [{ limit: 5 }, { plan: 'pro', key: 7 }, /"key"/],
    ])('%j for %j is refused, and changes nothing', async (numbers, options, cause) => {
      const { limiter } = await start({ plans })
      await expect(limiter.admin.override(numbers, options)).rejects.toThrow(cause)
      expect(await limiter.admin.overrides()).toEqual([])
    })
  })

  describeDeploys(storeName, makeStore)

  describe(`top on ${storeName}`, () => {
    test('lists keys by their settled cost, with their denials', async () => {
      const { limiter } = await start({ limit: 100 })
      await (await limiter.consume('refunded', { cost: 90 })).settle(5)
      await (await limiter.consume('dearer', { cost: 1 })).settle(70)
      for (let call = 0; call < 5; call++) await limiter.consume('denied', { cost: 40 })
      await (await limiter.consume('free', { cost: 3 })).settle(0)
      expect(await limiter.admin.top()).toEqual([
        { key: 'denied', cost: 80, denied: 3 },
        { key: 'dearer', cost: 70, denied: 0 },
        { key: 'refunded', cost: 5, denied: 0 },
      ])
      expect(await limiter.admin.top({ count: 1 })).toHaveLength(1)
    })

    test('covers about five minutes, and takes a late refund off', async () => {
      const { limiter, clock } = await start({ limit: 100 })
      await limiter.consume('old')
      clock.now += 2 * minute
      const decision = await limiter.consume('new', { cost: 9 })
      clock.now += 2 * minute
      await decision.settle(4)
      expect((await limiter.admin.top()).map(({ key, cost }) => [key, cost])).toEqual([
        ['new', 4],
        ['old', 1],
      ])
      clock.now += 2 * minute
      expect(await limiter.admin.top()).toEqual([{ key: 'new', cost: 4, denied: 0 }])
    })

    test('a dry run counts what it would deny, and long keys stay apart', async () => {
      const { limiter } = await start({ limit: 1, dryRun: true })
      for (const last of 'aab') await limiter.consume(`${'x'.repeat(5000)}${last}`)
      const top = await limiter.admin.top()
      expect(top.map(({ key, cost, denied }) => [key.length, cost, denied])).toEqual([
        [256, 1, 1],
        [256, 1, 0],
      ])
    })
  })

  describe(`blocked on ${storeName}`, () => {
    test('lists keys that earned a block or were given one, until it ends or is lifted', async () => {
      const { limiter, clock, another } = await start({ limit: 1, blockFor: '10m' })
      const odd = 'a "b"\u0000\u001b[2J {c} \ud800'
      for (const key of ['earned', 'earned', 'innocent']) await limiter.consume(key)
      for (const key of [odd, 'unblocked', 'reset', 'lifted elsewhere']) await limiter.block(key, '1h')
      await limiter.unblock('unblocked')
      await limiter.reset('reset')
      await another({}).unblock('lifted elsewhere')
      clock.now += minute
      expect(new Set(await limiter.admin.blocked())).toEqual(
        new Set([
          { key: 'earned', blockedMs: 9 * minute },
          { key: odd, blockedMs: 59 * minute },
        ]),
      )
      clock.now += 9 * minute
      expect(await limiter.admin.blocked()).toEqual([{ key: odd, blockedMs: 50 * minute }])
    })

    test('a key that is blocked again is listed again, and a very long one is cut', async () => {
      const { limiter, another } = await start({ limit: 1, blockFor: '10m' })
      await countAdmitted(limiter, 2)
      expect(await limiter.admin.blocked()).toHaveLength(1)
      await another({ admin: true }).unblock('key')
      expect(await limiter.admin.blocked()).toEqual([])
      await limiter.consume('key')
      await limiter.block('x'.repeat(50_000), '1m')
      expect((await limiter.admin.blocked()).map(({ key }) => key.length).sort()).toEqual([1024, 3])
    })
  })
}
