import { randomUUID } from 'node:crypto'
import { consumeAll, createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { createCluster } from './failures/cluster.ts'
import { patience } from './failures/instance.ts'
import { libraries } from './failures/libraries.ts'
import { outOfMemory } from './failures/outages.ts'
import { timeout, together } from './fixture.ts'
import { describeRedis } from './servers.ts'

const limit = 5000
const policy = { algorithm: 'fixed-window', limit, window: '365d' }

describeRedis('prefetch on a cluster', () => {
  const cluster = createCluster()
  beforeAll(cluster.form)
  afterAll(cluster.stop)

  const onEachNode = (...words) => Promise.all(cluster.nodes.map((node) => node.command(...words)))

  describe.each(libraries)('with $name', (library) => {
    /** A limiter with `prefetch`, a key of it for each node, and what the store has charged those. */
    async function start() {
      const { client, close } = await library.cluster(cluster.ports())
      onTestFinished(close)
      const options = { name: randomUUID(), store: redisStore({ client, timeout }), ...policy }
      const other = createLimiter(options)
      const keys = []
      for (let index = 0; keys.filter(Boolean).length < cluster.nodes.length; index++) {
        const slot = await cluster.nodes[0].command('CLUSTER', 'KEYSLOT', `${options.name}:${index}`)
        keys[Math.floor((slot * cluster.nodes.length) / 16_384)] = `${index}`
      }
      const used = () => Promise.all(keys.map(async (key) => (await other.peek(key)).policies[0].used))
      return {
        store: options.store,
        limiter: createLimiter({ ...options, prefetch: true }),
        keys,
        untilUsed: (expected) => vi.waitFor(async () => expect(await used()).toEqual(expected), patience),
      }
    }

    test('busy keys on every node need few commands, and admit exactly their limit', async () => {
      const { limiter, keys, untilUsed } = await start()
      await onEachNode('CONFIG', 'RESETSTAT')
      const admitted = await together(keys.length, async (index) => {
        let count = 0
        while ((await limiter.consume(keys[index])).allowed && count <= limit) count++
        return count
      })
      expect(admitted).toEqual([limit, limit, limit])
      for (const stats of await onEachNode('INFO', 'commandstats')) {
        expect(Number(/cmdstat_evalsha:calls=(\d+)/.exec(stats)[1])).toBeLessThan(limit / 10)
      }
      await untilUsed(admitted)
    })

    test('parts are charged all or none, and refunds wait for a node that is down', async () => {
      captureWarnings()
      const { store, limiter, keys, untilUsed } = await start()
      const user = createLimiter({ name: randomUUID(), store, ...policy, limit: 30 })
      const parts = { everyone: { limiter, key: keys[1] }, user: { limiter: user, key: 'user' } }
      let admitted = 0
      for (let call = 0; call < 60; call++) if ((await consumeAll(parts)).allowed) admitted++
      expect(admitted).toBe(30)

      await limiter.consume(keys[0], { cost: 100 })
      await limiter.consume(keys[0])
      await outOfMemory.begin(cluster.nodes[0])
      try {
        // It is too large for the batch, so it sends the batch's refund.
        expect(await limiter.consume(keys[0], { cost: 1000 })).toMatchObject({ degraded: true })
        expect(await limiter.consume(keys[2])).toMatchObject({ degraded: false })
      } finally {
        await outOfMemory.end(cluster.nodes[0])
      }
      await untilUsed([1101, 30, 1])
    })
  })
})
