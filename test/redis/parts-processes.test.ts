import { consumeAll, createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { limits, raceParts } from '../stores/parts-race.ts'
import { clients } from './clients.ts'
import { createCluster } from './failures/cluster.ts'
import { instance, ownRedis, patience } from './failures/instance.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis, freePort, host } from './servers.ts'

const race = (ports, client) => raceParts({ library: 'ioredis', host, ports, timeout }, redisStore({ client, timeout }))

describeRedis('parts across processes and outages', () => {
  const redis = useRedis()
  const cluster = createCluster()
  beforeAll(cluster.form, 60_000)
  afterAll(cluster.stop)
  const clusterClient = async () => (await instance(clients[0].cluster(cluster.ports()))).client

  test('four processes on one Redis use exactly what they admit', async () => {
    expect(await race([redis.server.port], redis.client)).toBe(150)
  }, 60_000)

  test('four processes on a cluster admit no more than any limit, and refund the rest', async () => {
    expect(await race(cluster.ports(), await clusterClient())).toBeGreaterThan(75)
  }, 60_000)

  describe.each([
    ['one server', async () => [[redis.server], { client: redis.client }]],
    ['a sharded store', async () => [[redis.server], { client: redis.client, sharded: true }]],
    ['a cluster', async () => [cluster.nodes, { client: await clusterClient() }]],
  ])('frozen: %s', (kind, open) => {
    test('four parts wait for one timeout, and then each follows its onStoreError', async () => {
      captureWarnings()
      const [servers, options] = await open()
      const store = redisStore({ ...options, timeout: 800 })
      const part = (name, onStoreError, limit = 2) => {
        return {
          limiter: createLimiter({ name: `${kind} ${name}`, store, onStoreError, limit, window: '1h' }),
          key: name,
        }
      }
      const parts = { a: part('a', 'local'), b: part('b', 'local', 9), c: part('c', 'allow', 1), d: part('d', 'allow') }
      await Promise.all(Object.values(parts).map(({ limiter, key }) => limiter.peek(key)))
      for (const server of servers) server.freeze()
      onTestFinished(() => {
        for (const server of servers) server.thaw()
      })
      const began = performance.now()
      expect(await consumeAll(parts)).toMatchObject({ allowed: true, degraded: true })
      expect(performance.now() - began).toBeLessThan(1600)
      expect(await consumeAll({ ...parts, e: part('e', 'deny') })).toMatchObject({ allowed: false, policy: 'e' })
      expect((await consumeAll(parts)).allowed).toBe(true)
      expect(await consumeAll(parts)).toMatchObject({ allowed: false, policy: 'a', parts: { b: { remaining: 7 } } })
    })
  })

  test('a plain client on a server in cluster mode needs no setting', async () => {
    const warnings = captureWarnings()
    const server = await ownRedis({ args: ['--cluster-enabled', 'yes', '--cluster-port', await freePort()] })
    await server.command('CLUSTER', 'ADDSLOTS', ...Array(16_384).keys())
    await vi.waitFor(async () => expect(await server.command('CLUSTER', 'INFO')).toContain('state:ok'), patience)
    const store = redisStore({ client: (await instance(clients[0].single(server.port))).client, timeout })
    const [user, org] = limits.map((options) => createLimiter({ store, ...options }))
    const parts = { user: { limiter: user, key: 'key' }, org: { limiter: org, key: 'key' } }
    const decisions = await together(20, () => consumeAll(parts))
    expect(decisions.filter(({ allowed, degraded }) => allowed && !degraded)).toHaveLength(12)
    await vi.waitFor(async () => expect((await org.peek('key')).remaining).toBe(58), patience)
    expect(warnings).toEqual([])
  })
})
