import { consumeAll, createLimiter } from '@spillway/core'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { policy, promptly, untilShared } from '../redis/failures/instance.ts'
import { untilOverdue } from '../redis/failures/overdue.ts'
import { together } from '../redis/fixture.ts'
import { usePostgres } from './fixture.ts'
import { instance } from './instance.ts'
import { frozen, killed, outages, terminateApp } from './outages.ts'
import { describeRoutes } from './servers.ts'

const withSlots = [policy, { algorithm: 'concurrency', limit: 3 }]

describeRoutes('outages', (route) => {
  const postgres = usePostgres(route)
  beforeAll(() => postgres.server.sql('CREATE ROLE app LOGIN; GRANT CREATE ON SCHEMA public TO app'))

  async function start(storeOptions = {}) {
    const warnings = captureWarnings()
    const started = instance({ ...postgres.front.connection, user: 'app' }, storeOptions)
    await untilShared(started.limiter)
    warnings.length = 0
    return { warnings, ...started }
  }

  /** Resolves to a function that ends the outage. It also ends if the test fails first. */
  async function begin(outage) {
    let ended: Promise<void> | undefined
    const end = () => (ended ??= outage.end(postgres))
    await outage.begin(postgres)
    onTestFinished(end)
    return end
  }

  describe.each(outages)('$name', (outage) => {
    test('calls are answered promptly and charged only if admitted, the cause is named, and usage is there afterwards', async () => {
      const { limiter, warnings, store, name } = await start()
      const denying = createLimiter({ name, store, onStoreError: 'deny' })
      await limiter.consume('key', { cost: 3 })
      const end = await begin(outage)

      const plans = algorithms.map((algorithm) => ({ algorithm, limit: 3, window: '1h', blockFor: '1h' }))
      const flood = together(25, (index) => denying.consume('other', { plan: plans[index % plans.length] }))
      const decisions = await promptly(() => Promise.all([limiter.consume('key'), flood]))
      expect(decisions.flat().filter(({ degraded }) => !degraded)).toEqual([])
      const cause = outage.hiddenByPgBouncer && postgres.front !== postgres.server ? /./ : outage.cause
      expect(warnings).toEqual([warning('SPILLWAY_STORE_DOWN', expect.stringMatching(cause))])
      await expect(limiter.block('key', '1m')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })

      // Several probes fail meanwhile.
      await untilOverdue()
      await untilOverdue()
      expect(await limiter.peek('key')).toMatchObject({ degraded: true })
      await end()
      await untilShared(limiter)
      expect(await limiter.consume('key')).toMatchObject({ remaining: 5, degraded: false })
      for (const plan of plans) {
        expect(await limiter.peek('other', { plan })).toMatchObject({
          policies: [{ used: 0 }],
          blockedMs: 0,
          degraded: false,
        })
      }
      expect(warnings).toHaveLength(1)
    })

    test('settlements and releases arrive, once, before the next decision', async () => {
      const { limiter } = await start()
      await limiter.consume('key', { cost: 2 })
      const [first, second, third] = await together(3, () => limiter.consume('key', { plan: withSlots }))
      const end = await begin(outage)
      // The first finds the outage, and the others are made during it.
      await promptly(() => first.settle(0))
      await promptly(() =>
        Promise.all([second.settle(0), third.settle(4), first.release(), second.release(), third.release()]),
      )
      await end()
      await untilShared(limiter)
      expect((await limiter.peek('key', { plan: withSlots })).policies).toMatchObject([
        { remaining: 4 },
        { remaining: 3 },
      ])
    })
  })

  test('four parts wait for one timeout, and then each follows its onStoreError', async () => {
    const { store, name } = await start({ timeout: 800 })
    const part = (key, onStoreError, limit = 2) => ({
      limiter: createLimiter({ name: `${name} ${key}`, store, onStoreError, limit, window: '1h' }),
      key,
    })
    const parts = { a: part('a', 'local'), b: part('b', 'local', 9), c: part('c', 'allow', 1), d: part('d', 'allow') }
    await begin(frozen)
    const began = performance.now()
    expect(await consumeAll(parts)).toMatchObject({ allowed: true, degraded: true })
    expect(performance.now() - began).toBeLessThan(1600)
    expect(await consumeAll({ ...parts, e: part('e', 'deny') })).toMatchObject({ allowed: false, policy: 'e' })
    expect((await consumeAll(parts)).allowed).toBe(true)
    expect(await consumeAll(parts)).toMatchObject({ allowed: false, policy: 'a', parts: { b: { remaining: 7 } } })
  })

  test('a process that starts during an outage makes its table afterwards', async () => {
    captureWarnings()
    const end = await begin(killed)
    const { limiter } = instance(postgres.front.connection, { table: 'made_late' })
    expect(await promptly(() => limiter.consume('key'))).toMatchObject({ allowed: true, degraded: true })
    await end()
    await untilShared(limiter)
    expect(await limiter.consume('key')).toMatchObject({ remaining: 8, degraded: false })
  })

  test('connections that are cut amid traffic crash nothing, and no admitted call goes uncharged', async () => {
    const { limiter } = await start()
    const plan = { ...policy, limit: 1e9 }
    const counts = { shared: 0, degraded: 0 }
    let cutting = true
    const traffic = together(8, async () => {
      while (cutting) {
        const { degraded } = await limiter.consume('key', { plan })
        counts[degraded ? 'degraded' : 'shared']++
        if (degraded) await untilShared(limiter)
      }
    })
    for (let cut = 0; cut < 4; cut++) {
      const before = counts.shared
      await expect.poll(() => counts.shared, { timeout: 15_000 }).toBeGreaterThan(before + 50)
      await terminateApp(postgres.server)
    }
    cutting = false
    await traffic
    await untilShared(limiter)
    const [{ used }] = (await limiter.peek('key', { plan })).policies
    // A degraded call counts twice if the cut took its reply.
    expect(used).toBeGreaterThanOrEqual(counts.shared + counts.degraded)
    expect(used).toBeLessThanOrEqual(counts.shared + 2 * counts.degraded)
  })
})
