import { createRequire } from 'node:module'
import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis, freePort, host } from '../servers.ts'
import { instance, ownRedis, policy } from './instance.ts'
import { startRelay } from './relay.ts'
import { useServers } from './topologies.ts'

const require = createRequire(import.meta.url)
const MASTER_NAME = 'limits'
const timeout = 200
/** Longer than `timeout`, and far below the 2 seconds that a first connection may take. */
const CONNECTING_MS = 350

/** Each way to start connecting to a port. */
function kindsOf({ name, packageName, single, sentinel, cluster }) {
  const wait = false
  if (name.startsWith('ioredis')) {
    const silent = { wait, protocol: 2, enableReadyCheck: false, disableClientInfo: true }
    return {
      single: (port) => single(port, { wait }),
      lazy: (port) => single(port, { wait, lazyConnect: true }),
      'without a handshake': (port) => single(port, silent),
      sentinel: (port) => sentinel([port], MASTER_NAME, { wait }),
      cluster: (port) => cluster([port], { wait }),
    }
  }
  return {
    single: (port) => single(port, { wait }),
    'without a handshake': (port) => single(port, { wait, RESP: 2, disableClientInfo: true }),
    async pool(port) {
      const { createClient, createClientPool } = require(packageName)
      const options = { socket: { host, port } }
      const client = createClientPool?.(options) ?? createClient(options).createPool()
      client.connect().catch(() => {})
      return { client, close: () => client.destroy() }
    },
    sentinel: (port) => sentinel([port], MASTER_NAME, { wait, maxCommandRediscovers: 0 }),
    cluster: (port) => cluster([port], { wait }),
  }
}

describeRedis('the first connection', () => {
  const { servers, cluster } = useServers(MASTER_NAME, { masters: 2 })

  /** A limiter on a new client, and one of the same name on another instance, which has spent three keys. */
  async function start(kind: string, connect, options = {}) {
    const other = clients[0]
    const { limiter: direct, name } = await instance(
      kind === 'cluster' ? other.cluster(cluster.ports()) : other.single(servers.single.port),
    )
    for (const key of ['spent', 'reset', 'granted']) await direct.consume(key, { cost: 10 })
    await direct.block('unblocked', '1h')
    const { client, close } = await connect()
    onTestFinished(close)
    const store = redisStore({ client, timeout, ...options })
    return { direct, client, limiter: createLimiter({ ...policy, name, store }) }
  }

  async function slowRelay(port: number) {
    const relay = await startRelay(port)
    relay.holdNewConnections()
    return relay
  }

  /** Makes a call of each sort while the client connects, and then lets it finish. */
  async function expectToWait({ limiter, direct }, finishConnecting) {
    const warnings = captureWarnings()
    const calls = Promise.allSettled([
      limiter.consume('spent'),
      limiter.consume('fresh'),
      limiter.reset('reset'),
      limiter.grant('granted', 5),
      limiter.unblock('unblocked'),
      limiter.block('blocked', '1h'),
    ])
    await setTimeout(CONNECTING_MS)
    finishConnecting()
    expect(await calls).toMatchObject([
      { value: { allowed: false, degraded: false } },
      { value: { allowed: true, degraded: false } },
      ...Array(4).fill({ status: 'fulfilled' }),
    ])
    const after = await Promise.all(
      ['fresh', 'reset', 'granted', 'unblocked', 'blocked'].map((key) => direct.peek(key)),
    )
    expect(after).toMatchObject([
      { remaining: 9 },
      { remaining: 10 },
      { remaining: 5 },
      { allowed: true },
      { allowed: false },
    ])
    expect(warnings).toEqual([])
  }

  describe.each(clients)('$name', (library) => {
    // The oldest pools leave a rejection unhandled if they are closed while they connect.
    const kinds = Object.entries(kindsOf(library)).filter(
      ([kind]) => kind !== 'pool' || !library.packageName.endsWith('.0'),
    )
    const isIoRedis = library.name.startsWith('ioredis')

    test.each(kinds)('%s: calls wait for a slow one', async (kind, connect) => {
      const relay = await slowRelay((servers[kind] ?? servers.single).port)
      await expectToWait(await start(kind, () => connect(relay.port)), relay.resume)
    })

    test('a ready cluster: calls wait for the connection to their node', async () => {
      const relays = await Promise.all(cluster.ports().map(startRelay))
      const addresses = Object.fromEntries(
        cluster.ports().map((port, index) => [`${host}:${port}`, { host, port: relays[index].port }]),
      )
      const settings = isIoRedis ? { natMap: addresses } : { nodeAddressMap: addresses, minimizeConnections: true }
      const started = await start('cluster', () => library.cluster([relays[0].port], settings))
      for (const relay of relays) relay.holdNewConnections()
      await expectToWait(started, () => relays.map((relay) => relay.resume()))
    })

    test('a cluster whose first address refuses: calls wait for the next', async () => {
      const [refusing, relay] = [await freePort(), await slowRelay(servers.cluster.port)]
      const started = await start('cluster', () => library.cluster([refusing, relay.port], { wait: false }))
      await expectToWait(started, relay.resume)
    })

    // A node-redis Sentinel client does not tell when it has tried every sentinel.
    test.each(kinds.filter(([kind]) => isIoRedis || kind !== 'sentinel'))(
      '%s: a refusal is an outage at once',
      async (kind, connect) => {
        const warnings = captureWarnings()
        const port = await freePort()
        // The test would end long before this timeout.
        const { limiter } = await start(kind, () => connect(port), { timeout: '10m' })
        expect(await limiter.consume('fresh')).toMatchObject({ degraded: true })
        await vi.waitFor(() => expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }]))
        expect(warnings[0].message).not.toContain('within')
      },
    )

    test('a client that has connected is not waited for', async () => {
      captureWarnings()
      const server = await ownRedis()
      const { client } = await instance(library.single(server.port))
      const limiter = createLimiter({ ...policy, name: 'api', store: redisStore({ client, timeout }) })
      server.freeze()
      expect(await Promise.race([limiter.consume('key'), setTimeout(1900, 'waiting')])).toMatchObject({
        degraded: true,
      })
    })
  })

  test('one that never completes is an outage in the end', async () => {
    captureWarnings()
    const relay = await slowRelay(servers.single.port)
    const { limiter } = await start('single', () => clients[0].single(relay.port, { wait: false }))
    const startedAt = performance.now()
    expect(await limiter.consume('fresh')).toMatchObject({ degraded: true })
    expect(performance.now() - startedAt).toBeGreaterThan(1900)
  }, 10_000)
})
