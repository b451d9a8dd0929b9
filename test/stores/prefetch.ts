import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { consumeAll, createLimiter } from '@spillway/core'
import { describe, expect, test, vi } from 'vitest'
import { epoch } from '../conformance/fixture.ts'
import { frameworks } from '../http/frameworks.ts'
import { together } from '../redis/fixture.ts'

const { Alarms } = createRequire(import.meta.url)('../../packages/core/dist/stores/outage/alarms.js')
const limit = 10_000
// No whole unit comes back while a test runs, so `used` counts what the store has charged.
const bucket = { algorithm: 'token-bucket', limit, window: '365d' }
const fixed = { ...bucket, algorithm: 'fixed-window' }
const until = (assertion) => vi.waitFor(assertion, { timeout: 15_000, interval: 25 })
/** Whether the promise resolves before any store could have answered. */
const isLocal = (promise) => Promise.race([promise.then(() => true), setImmediate(false)]).finally(() => promise)
const TOO_SLOW = 'the machine was too slow for the batch'
/** For a test that calls `whileFresh`. No other failure is tried again. */
const againIfSlow = { retry: { count: 4, condition: new RegExp(TOO_SLOW) } }

/**
 * `prefetch` on a shared store. `store(options)` makes one, `commandsDuring(work)` gives `work` one and counts what it
 * sends, and `outage` has `begin` and `end` for a failure that the server reports at once.
 */
export function testPrefetch({ store, commandsDuring, outage }) {
  /** A limiter with `prefetch`, and `other` without it, as another instance. `spent` is what `call` was admitted. */
  function start(policy = fixed, { clock = undefined, shared = store({ clock }), ...options } = {}) {
    const name = randomUUID()
    const startedAt = performance.now()
    const run = {
      limiter: createLimiter({ name, store: shared, prefetch: true, ...policy, ...options }),
      other: createLimiter({ name, store: store({ clock }), ...policy, admin: options.admin }),
      spent: 0,
      async call(cost = 1) {
        const decision = await run.limiter.consume('key', { cost })
        if (decision.allowed && !decision.degraded) run.spent += cost
        return decision
      },
      used: async () => (await run.other.peek('key')).policies.map(({ used }) => used),
      /** Asked through the limiter's own store, so that it comes after any refund that is on its way. */
      held: async () => (await run.limiter.peek('key')).policies[0].used - run.spent,
      /** Makes the key busy, and resolves to a decision that was paid from a batch with plenty left. */
      async busy() {
        for (;;) {
          await together(100, () => run.call())
          const decision = await run.call()
          if ((await run.held()) >= 50) return decision
        }
      },
      /** An assertion that holds only for `lifeMs`. If it fails any later, the product may be right. */
      async whileFresh(assertion, lifeMs = 900) {
        try {
          await assertion()
        } catch (cause) {
          throw performance.now() - startedAt < lifeMs ? cause : new Error(TOO_SLOW, { cause })
        }
      },
      refunded: () => until(async () => expect([...new Set(await run.used())]).toEqual([run.spent])),
    }
    return run
  }

  test('a busy key needs few commands, and counts down as the store would', async () => {
    const commands = await commandsDuring(async (shared) => {
      const { limiter } = start({ ...fixed, limit: 1e6 }, { shared })
      for (let call = 1; call <= 5000; call++) expect((await limiter.consume('key')).remaining).toBe(1e6 - call)
    })
    expect(commands).toBeGreaterThan(0)
    expect(commands).toBeLessThan(100)
  })

  // Most of each test's time goes in waiting for a batch to end.
  describe.concurrent.each([
    ['a token bucket', bucket],
    ['a fixed window', fixed],
    ['a list', { policies: [bucket, fixed] }],
  ])('a batch of %s', (_, policy) => {
    test('is spent without the store, and the rest is refunded', againIfSlow, async () => {
      const run = start(policy)
      await run.busy()
      await run.whileFresh(async () => expect(await isLocal(run.call())).toBe(true))
      await run.refunded()
      expect(await isLocal(run.call())).toBe(false)
    })

    test('settles less and more, while it lasts and afterwards', againIfSlow, async () => {
      const run = start(policy)
      await run.busy()
      const [less, more, muchMore, lateLess, lateMore] = await together(5, () => run.call(5))
      await run.whileFresh(async () => expect(await isLocal(Promise.all([less.settle(1), more.settle(8)]))).toBe(true))
      await muchMore.settle(1005)
      run.spent += -4 + 3 + 1000
      await run.refunded()
      await Promise.all([lateLess.settle(0), lateMore.settle(7)])
      run.spent += -5 + 2
      await run.refunded()
    })
  })

  describe('a batch', () => {
    test('is at most what the process spent in the last second', async () => {
      const run = start()
      await run.call(500)
      await sleep(1050)
      for (let call = 1; call <= 30; call++) {
        await run.call()
        expect(await run.held()).toBeLessThan(call)
      }
    })

    test('is at most 5% of what remains, so the last units each ask the store', async () => {
      const run = start({ policies: [bucket, { ...fixed, limit: 2000 }] })
      await run.call(1000)
      let most = 0
      while (run.spent < 1950) {
        await run.call(run.spent < 1800 ? 5 : 1)
        const held = await run.held()
        expect(held).toBeLessThanOrEqual((2000 - run.spent) * 0.05)
        most = Math.max(most, held)
      }
      expect(most).toBeGreaterThan(10)
      expect(await run.held()).toBe(0)
      const decisions = await together(60, () => run.call())
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(50)
    })

    test.each([200, 10])('shrinks if another instance has left only %i', async (left) => {
      const run = start({ ...fixed, limit: 3000 })
      await run.call(500)
      await run.other.consume('key', { cost: 2500 - left })
      run.spent = 3000 - left
      expect(await run.call()).toMatchObject({ allowed: true, remaining: left - 1 })
      expect(await run.held()).toBeLessThanOrEqual(left * 0.05)
    })

    test('does not keep out a call that needs all that remains', async () => {
      const run = start()
      await run.busy()
      expect(await run.call(limit - run.spent)).toMatchObject({ allowed: true, remaining: 0 })
    })

    test('lives a second at most, even if its timer is late', async () => {
      const run = start()
      await run.busy()
      await run.other.block('key', '1h')
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000)
      expect(await run.call()).toMatchObject({ allowed: false })
    })

    test.each([
      ['a window', { window: '1h' }, epoch + 3_600_000],
      ['an aligned window', { window: '7m', align: true }, Math.ceil((epoch + 1) / 420_000) * 420_000],
      ['a calendar month', { window: 'month', timeZone: 'Asia/Tokyo' }, Date.parse('2026-02-01T00:00+09:00')],
    ])('ends with %s, and refunds nothing to the next', againIfSlow, async (_, window, end) => {
      let now = epoch
      const run = start({ policies: [{ ...fixed, ...window }, bucket] }, { clock: () => now })
      await run.other.consume('key')
      run.spent++
      now = end - 950
      await run.busy()
      now = end - 1
      const last = await run.call()
      expect(last.policies[0]).toMatchObject({ used: run.spent, resetMs: 1 })
      await run.whileFresh(async () => expect(await run.held()).toBeGreaterThan(0))
      now = end
      await run.other.consume('key', { cost: limit / 2 })
      await last.settle(0)
      expect((await run.call()).policies[0].used).toBe(limit / 2 + 1)
    })
  })

  describe.concurrent('orders', () => {
    test('a block made here shows at once, and the batch is refunded', async () => {
      const run = start()
      await run.busy()
      await run.limiter.block('key', '1h')
      expect(await run.call()).toMatchObject({ allowed: false, remaining: 0 })
      await run.refunded()
      await run.limiter.unblock('key')
      expect(await run.call()).toMatchObject({ allowed: true })
    })

    test('a block also ends a batch that is on its way', async () => {
      const run = start()
      await run.call(100)
      await Promise.all([run.call(), run.limiter.block('key', '1h')])
      expect(await run.call()).toMatchObject({ allowed: false })
      await run.refunded()
    })

    test('a block made elsewhere shows within a second', async () => {
      const run = start()
      await run.busy()
      await run.other.block('key', '1h')
      await sleep(1010)
      expect(await run.call()).toMatchObject({ allowed: false })
      await run.refunded()
    })

    test.for([bucket, fixed])('a reset made here shows at once: $algorithm', async (policy) => {
      const run = start(policy)
      await run.busy()
      await run.limiter.reset('key')
      expect(await run.call()).toMatchObject({ remaining: limit - 1 })
      expect(await run.used()).toEqual([1])
    })

    test.for([bucket, fixed])('after a reset elsewhere, the old batch refunds nothing: $algorithm', async (policy) => {
      const run = start(policy)
      await run.busy()
      await run.other.reset('key')
      await run.other.consume('key', { cost: 500 })
      await sleep(1010)
      expect(await run.call()).toMatchObject({ remaining: limit - 501 })
    })

    test('a grant made here shows at once', async () => {
      const run = start()
      await run.busy()
      await run.limiter.grant('key', 500)
      expect((await run.call()).remaining).toBe(limit + 500 - run.spent)
      await run.refunded()
    })

    test('an override applies at once, and top counts calls and not batches', async () => {
      const run = start(fixed, { admin: true })
      await run.busy()
      await (await run.call(9)).settle(2)
      run.spent -= 7
      expect(await run.limiter.admin.top()).toEqual([{ key: 'key', cost: run.spent, denied: 0 }])
      await run.limiter.admin.override({ limit: run.spent + 1 }, { key: 'key' })
      expect(await run.call()).toMatchObject({ allowed: true, remaining: 0 })
      expect(await run.call()).toMatchObject({ allowed: false })
      await run.limiter.admin.override({ limit: 50_000 }, { key: 'key' })
      expect(await run.busy()).toMatchObject({ limit: 50_000, remaining: 50_000 - run.spent })
    })

    test("a customer's own plan gets a batch, which another plan does not spend", async () => {
      const run = start()
      const call = (plan) => run.limiter.consume('key', { plan: { ...plan } })
      await until(async () => expect(await isLocal(together(20, () => call(fixed)))).toBe(true))
      expect(await call({ ...fixed, limit: 5 })).toMatchObject({ allowed: false })
    })
  })

  describe.concurrent('parts', () => {
    const both = (everyone, user, key = 'user') =>
      consumeAll({ everyone: { limiter: everyone, key: 'key' }, user: { limiter: user, key } })

    test.each(['the same store', 'another store'])('are charged all or none, with %s', async (where) => {
      const shared = store()
      const run = start(fixed, { shared })
      const own = where === 'the same store' && { name: randomUUID(), store: shared }
      const user = createLimiter({ ...own, ...fixed, limit: 30 })
      await run.busy()
      const decisions = await together(300, () => both(run.limiter, user))
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(30)
      run.spent += 30
      await run.refunded()
    })

    test('that another part denies show no charge, and do not make the key busy', async () => {
      const run = start()
      const user = createLimiter({ limit: 0 })
      await run.busy()
      for (let call = 0; call < 300; call++) {
        const { parts } = await both(run.limiter, user)
        if (call === 0) expect(parts.everyone).toMatchObject({ allowed: true, remaining: limit - run.spent })
        await parts.everyone.settle(5)
      }
      await run.call(await run.held())
      await run.call()
      expect(await run.held()).toBeLessThan(run.spent)
      await run.refunded()
    })

    test('become busy together, and then need no store', async () => {
      const shared = store()
      const [everyone, user] = [start(bucket, { shared }), start(fixed, { shared })]
      let local = false
      while (!local) {
        local = await isLocal(both(everyone.limiter, user.limiter, 'key'))
        everyone.spent = ++user.spent
      }
      await Promise.all([everyone.refunded(), user.refunded()])
    })
  })

  test.each([
    { ...bucket, maxWait: '1s' },
    { ...bucket, blockFor: '1m' },
    { ...bucket, warmUp: '1s' },
    { ...fixed, blockFor: ['1m', '1h'] },
    { ...bucket, algorithm: 'leaky-bucket', maxWait: '365d' },
    { ...bucket, algorithm: 'sliding-window' },
    { ...bucket, algorithm: 'sliding-window-counter' },
    { policies: [bucket, { algorithm: 'concurrency', limit }] },
  ])('every call asks the store under %j', async (policy) => {
    const run = start(policy)
    const decisions = [await run.call(50), await run.call(), await run.call()]
    // A call that waits its turn earns no block, but its plan still has `blockFor`.
    if (policy.blockFor) for (let call = 0; call < 10; call++) await run.limiter.run('key', () => run.spent++)
    expect(await run.held()).toBe(0)
    await Promise.all(decisions.map(({ release }) => release()))
  })

  test('past 10,000 keys, the one that was called longest ago gives its batch back', {
    ...againIfSlow,
    timeout: 60_000,
  }, async () => {
    const run = start()
    const others = (count, prefix) => together(count, (index) => run.limiter.consume(`${prefix}${index}`))
    await run.call(100)
    // The batch's alarm is never set, so that only the bound can refund it.
    const alarms = vi.spyOn(Alarms.prototype, 'after').mockReturnValue(() => {})
    await run.call().finally(() => alarms.mockRestore())
    // What a key spent counts for at least half a second.
    await run.whileFresh(async () => expect(await run.held()).toBe(99), 500)
    for (let thousand = 0; thousand < 9; thousand++) await others(1111, `${thousand}:`)
    expect(await run.held()).toBe(99)
    await others(1, 'last')
    await run.refunded()
  })

  describe('through rateLimit', () => {
    const serve = (options) => {
      const limiter = { name: randomUUID(), store: store(), prefetch: true, key: () => 'key', ...fixed, ...options }
      const handle = ({ request, response }) => {
        if (request.headers['x-fail']) response.statusCode = 401
        return 'done'
      }
      return frameworks[0].start({ limiters: [limiter], routes: [{ path: '/', handle }] })
    }

    /** An app, and what the store has charged its one client. */
    async function startApp(options) {
      const name = randomUUID()
      const keys = []
      const app = await serve({ name, observers: [{ decision: ({ key }) => keys.push(key) }], ...options })
      const other = createLimiter({ name, store: store(), ...fixed })
      return { app, used: async () => (await other.peek(keys[0])).policies[0].used }
    }

    test('the headers count down', async () => {
      const { app, used } = await startApp()
      let sent = 0
      do {
        const { headers } = await app.get()
        expect(headers).toMatchObject({ 'ratelimit-limit': `${limit}`, 'ratelimit-remaining': `${limit - ++sent}` })
        expect(Number(headers['ratelimit-reset'])).toBeCloseTo(365 * 86_400, -2)
      } while ((await used()) < sent + 5)
    })

    test("count: 'failures' leaves only the failures charged", async () => {
      const { app, used } = await startApp({ count: 'failures' })
      let failures = 0
      do {
        expect([await app.get(), await app.get('/', { 'X-Fail': '1' })].map(({ status }) => status)).toEqual([200, 401])
      } while ((await used()) < ++failures + 5)
      await until(async () => expect(await used()).toBe(failures))
    })

    test("count: 'failures' with blockFor asks each time, since the last failure must start the block", async () => {
      const { app, used } = await startApp({ count: 'failures', blockFor: '1h' })
      for (let failures = 1; failures <= 10; failures++) {
        await app.get('/', { 'X-Fail': '1' })
        expect(await used()).toBe(failures)
      }
    })
  })

  test('in an outage a batch is spent, then onStoreError decides, and refunds arrive afterwards', async () => {
    const runs = ['local', 'allow', 'deny'].map((onStoreError) => start(fixed, { onStoreError }))
    const idle = start(bucket)
    const [early] = await Promise.all([idle, ...runs].map((run) => run.busy()))
    await outage.begin()
    try {
      const answers = await Promise.all(
        runs.map(async (run) => {
          let decision = await run.call()
          while (!decision.degraded) decision = await run.call()
          return [decision.allowed, decision.remaining]
        }),
      )
      expect(answers).toEqual([
        [true, limit - runs[0].spent - 1],
        [true, limit],
        [false, 0],
      ])
      // The store hears of the call that 'local' admitted.
      runs[0].spent++
      await sleep(1050)
      await early.settle(0)
      idle.spent--
    } finally {
      await outage.end()
    }
    for (const run of [idle, ...runs]) {
      await until(async () => expect(await run.limiter.peek('key')).toMatchObject({ degraded: false }))
      await run.refunded()
    }
    await runs[0].busy()
  }, 60_000)
}
