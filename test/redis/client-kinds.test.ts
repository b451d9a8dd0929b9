import { createRequire } from 'node:module'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { expectThrown } from '../core/thrown.ts'
import { clients, ioredis, nodeRedis } from './clients.ts'
import { createCluster } from './failures/cluster.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

const require = createRequire(import.meta.url)
const version4 = nodeRedis('node-redis 4', 'redis4')
const named = (prefix: string) => clients.filter(({ name }) => name.startsWith(prefix))

async function opened(connecting) {
  const { client, close } = await connecting
  onTestFinished(close)
  return client
}

/** Calls for many keys at once, so that on a cluster they go to every node in one tick. */
async function expectExact(client) {
  const store = redisStore({ client, timeout })
  const limiter = createLimiter({ name: crypto.randomUUID(), algorithm: 'fixed-window', limit: 2, window: '1h', store })
  for (const allowed of [true, true, false]) {
    const decisions = await together(30, (index) => limiter.consume(`key${index}`))
    expect(decisions).toMatchObject(decisions.map(() => ({ allowed, degraded: false })))
  }
}

const expectRefused = (client, words: string) =>
  expectThrown(() => redisStore({ client }), 'SPILLWAY_INVALID_OPTION', ['client', words])

describeRedis('kinds of client', () => {
  const redis = useRedis()

  test('node-redis 4 works', async () => {
    await expectExact(await opened(version4.single(redis.server.port)))
  })

  test('node-redis 4 in legacyMode is refused', async () => {
    const client = await opened(version4.single(redis.server.port, { legacyMode: true }))
    expectRefused(client, 'legacyMode')
    expectRefused(client.v4, 'the client itself')
  })

  describe.each(named('node-redis'))('$name', ({ single, packageName }) => {
    test('legacy() and multi() are refused', async () => {
      const client = await opened(single(redis.server.port))
      expectRefused(client.legacy(), 'the client itself')
      expectRefused(client.multi(), 'the client itself')
    })

    test('a pool works', async () => {
      const options = { socket: { host, port: redis.server.port } }
      const { createClient, createClientPool } = require(packageName)
      // Version 5.0 makes a pool only from a client.
      const pool = createClientPool?.(options) ?? createClient(options).createPool()
      await pool.connect()
      onTestFinished(() => pool.destroy())
      await expectExact(pool)
    })
  })

  test.each(named('ioredis'))('a pipeline of $name is refused', async ({ single }) => {
    expectRefused((await opened(single(redis.server.port))).pipeline(), 'the client itself')
  })

  test.each(clients)('stores that share a client of $name add one error listener', async ({ single }) => {
    const client = await opened(single(redis.server.port))
    const before = client.listenerCount('error')
    for (let count = 0; count < 20; count++) redisStore({ client })
    expect(client.listenerCount('error')).toBe(before + 1)
  })
})

describeRedis('kinds of cluster client', () => {
  const cluster = createCluster()
  beforeAll(cluster.form)
  afterAll(cluster.stop)

  test.each([...named('ioredis'), ioredis('ioredis 5.10', 'ioredis5.10')])(
    '$name works with enableAutoPipelining',
    async (library) => {
      for (const node of cluster.nodes) await node.command('SCRIPT', 'FLUSH')
      await expectExact(await opened(library.cluster(cluster.ports(), { enableAutoPipelining: true })))
    },
  )

  test('node-redis 4 works', async () => {
    await expectExact(await opened(version4.cluster(cluster.ports())))
  })

  test.each([...named('node-redis'), version4])('$name works with minimizeConnections', async (library) => {
    await expectExact(await opened(library.cluster(cluster.ports(), { minimizeConnections: true })))
  })
})
