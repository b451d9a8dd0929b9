import { setTimeout } from 'node:timers/promises'
import { createLimiter, memoryStore } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { algorithms } from '../../conformance/fixture.ts'
import { captureWarnings } from '../../http/warnings.ts'
import { matrixTest } from '../../tiers.ts'
import { together } from '../fixture.ts'
import { describeRedis } from '../servers.ts'
import { instance, ownRedis, patience, policy, timeout, untilShared } from './instance.ts'
import { libraries } from './libraries.ts'
import { frozen, killed, outages } from './outages.ts'
import { untilOverdue } from './overdue.ts'
import { startRelay } from './relay.ts'

const durable = { args: ['--appendonly', 'yes', '--appendfsync', 'always'] }
/** Longer than a settlement's marker lives. */
const untilMarkerEnds = async () => {
  const ended = Date.now() + timeout + 5200
  await vi.waitUntil(() => Date.now() > ended, patience)
}

for (const { name, single } of libraries) {
  describeRedis(`what an outage leaves in Redis, through ${name}`, () => {
    async function start(options = {}) {
      captureWarnings()
      const server = await ownRedis(durable)
      const started = await instance(single(server.port), options)
      await untilShared(started.limiter)
      return { server, ...started }
    }

    test('calls that timed out in a freeze charge nothing and start no block, under any algorithm', async () => {
      const { server, limiter } = await start({ onStoreError: 'deny' })
      const plans = algorithms.map((algorithm) => ({ algorithm, limit: 3, window: '1h', blockFor: '1h' }))
      await frozen.begin(server)
      const decisions = await together(plans.length * 5, (index) => {
        const plan = plans[index % plans.length]
        return limiter.consume(plan.algorithm, { plan })
      })
      expect(decisions.filter(({ degraded }) => !degraded)).toEqual([])
      await untilOverdue()
      await frozen.end(server)
      await untilShared(limiter)
      expect(await server.command('KEYS', '*[^e]')).toEqual([])
    })

    test('a call that ran in time, but whose reply came late, is refunded', async () => {
      const { server, name, limiter: direct } = await start()
      const relay = await startRelay(server.port)
      const { limiter } = await instance(single(relay.port), { name, onStoreError: 'deny' })
      await limiter.consume('key')
      relay.trickle({ bytes: 10_000, everyMs: timeout * 4 })
      expect(await limiter.consume('key', { cost: 4 })).toMatchObject({ degraded: true })
      relay.trickle({ bytes: 10_000, everyMs: 0 })
      await untilShared(limiter)
      expect(await direct.peek('key')).toMatchObject({ degraded: false, remaining: 9 })
    })

    describe.each(outages)('$name', (outage) => {
      // A demoted master takes the data of its new master, which has none.
      test.skipIf(outage.name === 'read-only')('settlements and releases arrive before the next decision', async () => {
        const { server, limiter } = await start()
        const plan = [policy, { algorithm: 'concurrency', limit: 3 }]
        const [first, second, third] = await together(3, () => limiter.consume('key', { plan }))
        await outage.begin(server)
        // The first finds the outage, and the others are made during it.
        await first.settle(0)
        await Promise.all([second.settle(0), third.settle(4), first.release(), second.release(), third.release()])
        await outage.end(server)
        await untilShared(limiter)
        expect(await limiter.peek('key', { plan })).toMatchObject({ policies: [{ remaining: 6 }, { remaining: 3 }] })
      })
    })

    test('a refund on its way when a long freeze begins arrives after it', async () => {
      const { server, limiter } = await start()
      const [decision] = await together(2, () => limiter.consume('key'))
      await frozen.begin(server)
      await decision.settle(0)
      await untilMarkerEnds()
      await frozen.end(server)
      await untilShared(limiter)
      expect(await limiter.peek('key')).toMatchObject({ remaining: 9 })
    }, 30_000)

    matrixTest(
      'a refund whose reply was lost is not made again after a long outage',
      async () => {
        const { server, name, limiter: direct } = await start()
        const relay = await startRelay(server.port)
        const { limiter } = await instance(single(relay.port), { name })
        await untilShared(limiter)
        const [decision] = await together(3, () => limiter.consume('key'))
        await Promise.all([relay.loseNextReply({ stayDown: true }), decision.settle(0)])
        await untilMarkerEnds()
        relay.resume()
        await untilShared(limiter)
        expect(await direct.peek('key')).toMatchObject({ remaining: 8 })
      },
      30_000,
    )

    test('an instance whose clock is far behind Redis decides its first call there', async () => {
      const { client } = await start()
      const origin = vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(0)
      onTestFinished(() => origin.mockRestore())
      const limiter = createLimiter({ ...policy, name: 'behind', store: redisStore({ client, timeout: '10s' }) })
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
    })
  })
}

describeRedis('the bounds of an outage', () => {
  matrixTest(
    '100,000 refunds wait, and later ones are dropped with a warning',
    async () => {
      const warnings = captureWarnings()
      const server = await ownRedis(durable)
      const { client } = await instance(libraries[0].single(server.port))
      const store = redisStore({ client, timeout: '3s' })
      const limiter = createLimiter({ ...policy, limit: 200_000, name: 'many', store })
      const decisions = []
      while (decisions.length < 100_500) decisions.push(...(await together(500, () => limiter.consume('key'))))
      await killed.begin(server)
      await limiter.peek('key')
      await Promise.all(decisions.map((decision) => decision.settle(0)))
      await killed.end(server)
      await vi.waitFor(() => untilShared(limiter), { timeout: 80_000 })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 199_500 })
      expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_DOWN', 'SPILLWAY_USAGE_DROPPED'])
    },
    120_000,
  )

  test('a refund made while the waiting ones are being sent also goes before the first decision', async () => {
    captureWarnings()
    const server = await ownRedis()
    const { client } = await instance(libraries[0].single(server.port))
    const store = redisStore({ client, timeout: '2s' })
    const limiter = createLimiter({ ...policy, limit: 4000, name: 'busy', store })
    const charged = []
    while (charged.length < 4000) charged.push(...(await together(500, () => limiter.consume('key'))))
    await frozen.begin(server)
    await limiter.peek('key')
    await Promise.all(charged.splice(0, 2000).map((decision) => decision.settle(0)))
    await frozen.end(server)
    let first = await limiter.peek('key')
    while (first.degraded) {
      await charged.pop()?.settle(0)
      await setTimeout(1)
      first = await limiter.peek('key')
    }
    expect(first.remaining).toBe(4000 - charged.length)
  }, 60_000)

  test('`fallback` is where the limiter counts meanwhile', async () => {
    captureWarnings()
    const server = await ownRedis()
    const { client, store } = await instance(libraries[0].single(server.port))
    const fallback = memoryStore({ maxKeys: 100 })
    const limiter = createLimiter({ ...policy, name: 'api', store: redisStore({ client, timeout, fallback }) })
    await killed.begin(server)
    expect(await limiter.consume('key', { cost: 4 })).toMatchObject({ degraded: true })
    expect(await createLimiter({ ...policy, name: 'api', store: fallback }).peek('key')).toMatchObject({ remaining: 6 })
    for (const wrong of [store, {}, null, 'memory']) {
      expect(() => redisStore({ client, fallback: wrong })).toThrow(/"fallback".*memoryStore/)
    }
  })
})
