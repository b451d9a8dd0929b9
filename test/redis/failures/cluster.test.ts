import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { describeBlocks } from '../../conformance/blocks.ts'
import { describeConcurrency } from '../../conformance/concurrency.ts'
import { algorithms, starter } from '../../conformance/fixture.ts'
import { describeSettling } from '../../conformance/settling.ts'
import { describeVectors } from '../../conformance/vectors.ts'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis, host } from '../servers.ts'
import { createCluster } from './cluster.ts'
import { instance, longestWait, patience, policy, untilShared } from './instance.ts'
import { frozen, killed } from './outages.ts'
import { startTraffic } from './traffic.ts'

const numbered = (count: number, key = (index: number) => `key-${index}`) =>
  Array.from({ length: count }, (_, index) => key(index))

describeRedis('a three-node Cluster', () => {
  const cluster = createCluster()
  beforeAll(cluster.form)
  afterAll(cluster.stop)

  const keysByNode = (name: string) => Promise.all(cluster.nodes.map((node) => node.command('KEYS', `*${name}*`)))

  describe.each(clients)('through $name', (library) => {
    let connection: Awaited<ReturnType<typeof library.cluster>>
    beforeAll(async () => {
      connection = await library.cluster(cluster.ports())
    })
    afterAll(() => connection.close())

    // These tests are not about deadlines.
    const start = starter((clock) => redisStore({ client: connection.client, clock, timeout: '10s' }))

    describeVectors(start)
    describeSettling(start)
    describeConcurrency(start)
    describeBlocks(start)

    test.each([
      ['plain text', (index) => `user-${index}`],
      ['one hash tag', (index) => `{same}${index}`],
      ['an empty hash tag', (index) => `{}${index}`],
      ['a leading brace', (index) => `}${index}`],
      ['a long common start', (index) => `${'x'.repeat(1000)}${index}`],
      ['text outside ASCII', (index) => `ключ \ud800 ${index}`],
    ])('keys with %s spread over every node', async (_, key) => {
      const { limiter, name } = await start()
      await Promise.all(numbered(150, key).map((each) => limiter.consume(each)))
      const stored = await keysByNode(name)
      expect(stored.flat()).toHaveLength(150)
      for (const keys of stored) expect(keys.length).toBeGreaterThan(15)
    })

    test.each(['key', '', '}', '{}', '{a}{b}'])('a list of policies is all-or-nothing for the key %j', async (key) => {
      const policies = algorithms.map((algorithm, index) => ({ algorithm, limit: 3 + index, window: '1s' }))
      const { limiter } = await start({ policies })
      const charged = policies.map(({ limit }) => ({ remaining: limit - 2 }))
      expect(await limiter.consume(key, { cost: 2 })).toMatchObject({
        degraded: false,
        allowed: true,
        policies: charged,
      })
      expect(await limiter.consume(key, { cost: 2 })).toMatchObject({ degraded: false, allowed: false })
      expect(await limiter.peek(key)).toMatchObject({ degraded: false, policies: charged })
      await limiter.reset(key)
      expect(await limiter.peek(key)).toMatchObject({
        degraded: false,
        policies: policies.map(({ limit }) => ({ remaining: limit })),
      })
    })

    test('calls made together across slots each get their own answer, even with no script loaded', async () => {
      const { limiter } = await start({ limit: 100 })
      await Promise.all(cluster.nodes.map((node) => node.command('SCRIPT', 'FLUSH')))
      const costs = numbered(50, (index) => index + 1)
      const consumeAll = () => Promise.all(costs.map((cost) => limiter.consume(`key-${cost}`, { cost })))
      const [first, second] = await Promise.all([consumeAll(), consumeAll()])
      expect(first).toMatchObject(costs.map((cost) => ({ degraded: false, remaining: 100 - cost })))
      expect(second).toMatchObject(costs.map((cost) => ({ degraded: false, remaining: 100 - 2 * cost })))
    })
  })

  test.each(clients)('a moving slot degrades only its own calls, through $name', async (library) => {
    const warnings = captureWarnings()
    // ioredis retries the call for longer than this store's timeout.
    const { store, name } = await instance(library.cluster(cluster.ports()))
    const policies = ['1h', '2h'].map((window) => ({ ...policy, window }))
    const limiter = createLimiter({ name, policies, store })
    expect(await limiter.consume('moving')).toMatchObject({ degraded: false, remaining: 9 })

    const stored = await keysByNode(name)
    const owner = stored.findIndex((keys) => keys.length > 0)
    const [source, target] = [owner, (owner + 1) % stored.length].map((index) => cluster.nodes[index])
    const [sourceId, targetId] = await Promise.all([source, target].map((node) => node.command('CLUSTER', 'MYID')))
    const slot = await source.command('CLUSTER', 'KEYSLOT', stored[owner][0])
    const move = (keys) => source.command('MIGRATE', host, target.port, '', 0, 5000, 'KEYS', ...keys)
    await target.command('CLUSTER', 'SETSLOT', slot, 'IMPORTING', sourceId)
    await source.command('CLUSTER', 'SETSLOT', slot, 'MIGRATING', targetId)
    await move([stored[owner][0]])

    // Checked once the move is over, so that a failure leaves the cluster whole for the next test.
    const during = [await limiter.consume('moving'), await limiter.consume('another')]

    await move(await source.command('CLUSTER', 'GETKEYSINSLOT', slot, 1000))
    for (const node of new Set([target, source, ...cluster.nodes])) {
      await node.command('CLUSTER', 'SETSLOT', slot, 'NODE', targetId)
    }
    expect(during).toMatchObject([{ degraded: true }, { degraded: false, remaining: 9 }])
    const after = await limiter.consume('moving')
    expect(after.degraded).toBe(false)
    expect(after.remaining).toBeLessThanOrEqual(8)
    expect(warnings).toEqual([])
  })

  // One outage serves every client, since a restarted node takes seconds to rejoin.
  test.each([killed, frozen])(
    'when a node is $name under traffic, only its keys are degraded, promptly, and they are shared again afterwards',
    async (outage) => {
      const warnings = captureWarnings()
      const keys = numbered(24)
      const runs = []
      for (const library of clients) {
        const { limiter, name } = await instance(library.cluster(cluster.ports()), { limit: 1_000_000 })
        await Promise.all(keys.map((key) => untilShared(limiter, key)))
        await Promise.all(keys.map((key) => limiter.consume(key)))
        const [stored] = await keysByNode(name)
        const onFailingNode = keys.map((key) => stored.some((redisKey) => redisKey.includes(`:${key}}`)))
        runs.push({ library: library.name, limiter, name, onFailingNode })
      }
      const traffic = runs.map(({ limiter }) => startTraffic(limiter, keys))
      await vi.waitUntil(() => traffic.every(({ seen }) => seen.shared > 100), patience)

      await outage.begin(cluster.nodes[0])
      // Long enough for several probes, which the two healthy nodes must not answer for the dead one.
      await vi.waitFor(
        () =>
          expect(
            traffic
              .map(({ seen }, index) => [runs[index].library, seen])
              .filter(([, seen]) => seen.degraded < keys.length * 30),
          ).toEqual([]),
        patience,
      )
      const during = await Promise.all(runs.map(({ limiter }) => Promise.all(keys.map((key) => limiter.peek(key)))))
      await outage.end(cluster.nodes[0])
      await cluster.untilHealthy()

      for (const [index, { library, limiter, name, onFailingNode }] of runs.entries()) {
        expect(
          during[index].map(({ degraded }) => degraded),
          library,
        ).toEqual(onFailingNode)
        await Promise.all(keys.map((key) => untilShared(limiter, key)))
        await traffic[index].stop()
        expect(traffic[index].seen.errors, library).toEqual([])
        expect(traffic[index].seen.slowestMs, library).toBeLessThan(longestWait)
        const fresh = numbered(24, (number) => `after-${number}`)
        const decisions = await Promise.all(fresh.map((key) => limiter.consume(key)))
        expect(decisions, library).toMatchObject(fresh.map(() => ({ degraded: false, remaining: 999_999 })))
        expect((await keysByNode(name))[0], library).not.toEqual([])
      }
      expect(warnings.map(({ code }) => code)).toEqual(clients.map(() => 'SPILLWAY_STORE_DOWN'))
    },
    60_000,
  )
})
