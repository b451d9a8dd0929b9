import { createLimiter } from '@spillway/core'
import * as today from '@spillway/redis'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { limitsOf } from '../admin/deploys.ts'
import { close, describeLastRelease, fleet, newPlace, patience, testLosses, testUpkeep } from '../admin/fleet.ts'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { createCluster } from './failures/cluster.ts'
import { ownRedis } from './failures/instance.ts'
import { startRelay } from './failures/relay.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const keyOf = (prefix, part) => `${prefix}:v1:admin:{overrides:api}:${part}`

async function connected(connecting) {
  const { client, close } = await connecting
  onTestFinished(close)
  return client
}

/** A hundred limiters on one store, each with an override that is its number. */
async function hundredOn(newStore) {
  const [own, operators] = [newStore(), newStore()]
  onTestFinished(() => Promise.all([own, operators].map((store) => store.close())))
  const on = (store, index) => createLimiter({ name: `api-${index}`, limit: 1000, admin: true, store })
  await together(100, (index) => on(operators, index).admin.override({ limit: index }))
  await operators.close()
  return () => together(100, async (index) => (await on(own, index).peek('key')).limit)
}

describeRedis('a fleet with admin on one Redis', () => {
  const redis = useRedis()
  const command = (...words) => redis.server.command(...words)
  const servers = {
    store: (prefix, library = today) => library.redisStore({ client: redis.client, prefix, timeout }),
    losses: {
      FLUSHALL: () => command('FLUSHALL'),
      'the hash is evicted': (prefix) => command('DEL', keyOf(prefix, 'entries')),
      'Redis restarts': () => redis.server.restart(),
    },
  }
  testLosses(servers)
  testUpkeep(servers)
  describeLastRelease(servers)

  test.each([['expiries'], ['order'], ['expiries', 'order']].map((parts) => [parts]))(
    'when %j is evicted, a brief override takes no other with it',
    async (parts) => {
      const { place, once } = fleet(servers)
      await once((admin) => admin.override({ limit: 0 }, { key: 'abuser' }))
      await command('DEL', ...parts.map((part) => keyOf(place, part)))
      await once((admin) => admin.override({ limit: 5 }, { for: '2s' }))
      expect(await command('PTTL', keyOf(place, 'entries'))).toBe(-1)
      expect(await command('ZCARD', keyOf(place, 'order'))).toBe(2)
    },
  )

  test('going back to a snapshot undoes no change', async () => {
    const server = await ownRedis()
    const client = await connected(clients[0].single(server.port))
    const { start, untilStored } = fleet({ store: (prefix) => today.redisStore({ client, prefix, timeout }) })
    const { admin } = start()
    for (const key of ['set', 'cleared']) await admin.override({ limit: 1 }, { key })
    await server.command('SAVE')
    for (const key of ['set', 'new']) await admin.override({ limit: 2 }, { key })
    await admin.clearOverride({ key: 'cleared' })
    await server.restart()
    await untilStored({ set: 2, new: 2 })
  })

  test('what has ended stays within a bound', async () => {
    const { place, start } = fleet(servers)
    const limiter = start()
    await limiter.admin.override({ limit: 1 })
    for (let round = 0; round < 31; round++) {
      await together(100, (index) => limiter.admin.clearOverride({ key: `${round} ${index}` }))
    }
    expect(await command('HLEN', keyOf(place, 'entries'))).toBeLessThan(2010)
    expect(await limiter.admin.overrides()).toHaveLength(1)
  })

  test('a hundred new limiters ask once, and a damaged table hides no other', async () => {
    const server = await ownRedis()
    const client = await connected(clients[0].single(server.port))
    const limits = await hundredOn(() => today.redisStore({ client, timeout, sharded: false }))
    const scripts = vi.spyOn(client, 'evalsha')
    expect(await limits()).toEqual([...Array(100).keys()])
    expect(scripts.mock.calls.filter((call) => String(call).includes('{overrides:')).length).toBeLessThan(5)
    await server.command('SET', 'spillway:v1:admin:{overrides:api-0}:entries', 'text')
    expect(await limits()).toEqual([1000, ...Array(100).keys()].toSpliced(1, 1))
  })

  test.each([
    ['one server, they come to share a script', (keys) => keys.length, true],
    ['a proxy, no script has the keys of two', () => 0, false],
  ])('when a hundred limiters turn out to be on %s', async (_, deleted, mixes) => {
    const client = await connected(clients[0].single(redis.server.port))
    const prefix = newPlace()
    // Only a proxy can fail to delete keys that a script has just set.
    const surveys = vi.spyOn(client, 'del').mockImplementation(async (...keys) => deleted(keys.flat()))
    const scripts = vi.spyOn(client, 'evalsha')
    const store = today.redisStore({ client, prefix, timeout })
    onTestFinished(() => store.close())
    const limiters = Array.from({ length: 100 }, (_, index) => createLimiter({ name: `${index}`, admin: true, store }))
    await vi.waitUntil(() => surveys.mock.settledResults.length > 0, patience)
    await Promise.all(limiters.map(({ admin }) => admin.overrides()))
    const tablesIn = (call) => String(call).match(/\{overrides:\d+\}:entries/g)?.length ?? 0
    expect(Math.max(...scripts.mock.calls.map(tablesIn))).toBe(mixes ? 100 : 1)
  })

  test("a new process's first call waits for a slow connection, and has the overrides", async () => {
    const { place, once } = fleet(servers)
    await once((admin) => admin.override({ limit: 0 }))
    const relay = await startRelay(redis.server.port)
    relay.holdNewConnections()
    const client = await connected(clients[0].single(relay.port, { wait: false }))
    const store = today.redisStore({ client, prefix: place, timeout: 400 })
    const limiter = createLimiter({ name: 'api', admin: true, store, algorithm: 'fixed-window', window: 'day' })
    setTimeout(() => relay.resume(), 700)
    expect(await limiter.consume('key')).toMatchObject({ limit: 0, degraded: false })
    await close(limiter)
  })

  test('if the first read fails, the first call that the store decides has the overrides', async () => {
    captureWarnings()
    const server = await ownRedis()
    const client = await connected(clients[0].single(server.port))
    const { start, once } = fleet({ store: (prefix) => today.redisStore({ client, prefix, timeout: 400 }) })
    await once((admin) => admin.override({ limit: 7 }))
    server.freeze()
    const limiter = start()
    expect(await limitsOf(limiter, 'key').finally(server.thaw)).toEqual([100])
    const decided = async () => [await limiter.peek('key')].find(({ degraded }) => !degraded)
    expect(await vi.waitUntil(decided, { ...patience, interval: 1 })).toMatchObject({ limit: 7 })
  })
})

describeRedis('a fleet with admin on a cluster', () => {
  const { nodes, form, stop, ports } = createCluster()
  let connection: { client; close }
  beforeAll(async () => {
    await form()
    connection = await clients[0].cluster(ports())
  })
  afterAll(async () => {
    await connection?.close()
    await stop()
  })
  const store = (prefix) => today.redisStore({ client: connection.client, prefix, timeout })
  testLosses({ store, losses: { FLUSHALL: () => Promise.all(nodes.map((node) => node.command('FLUSHALL'))) } })

  test('a hundred new limiters each get their own', async () => {
    const place = newPlace()
    expect(await (await hundredOn(() => store(place)))()).toEqual([...Array(100).keys()])
  })
})
