import { expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { inMatrix } from '../../tiers.ts'
import { clients } from '../clients.ts'
import { describeRedis, host } from '../servers.ts'
import { createCluster } from './cluster.ts'
import { consumeInTurn, instance, ownRedis, patience, untilShared } from './instance.ts'
import { frozen, killed } from './outages.ts'
import { startRelay } from './relay.ts'

const limit = 1_000_000
const ioredisClients = clients.filter(({ name }) => name.startsWith('ioredis'))
const pipelining = ioredisClients.map(({ name, cluster }) => ({
  name: `${name} with enableAutoPipelining`,
  cluster: (ports) => cluster(ports, { enableAutoPipelining: true }),
}))

/** The replica's operator promotes it. */
const takeOver = (_cluster, replica) => replica.command('CLUSTER', 'FAILOVER', 'TAKEOVER')
/** The other masters promote it. Their timeout is short only now, so that a busy machine causes no earlier election. */
const elect = (cluster, replica) =>
  Promise.all(
    [replica, ...cluster.nodes.slice(1)].map((node) => node.command('CONFIG', 'SET', 'cluster-node-timeout', 2000)),
  )

describeRedis("a cluster's replica takes the place of its master", () => {
  // One failover serves every client, since it takes seconds.
  test.each([
    ...inMatrix({ masters: 3, outage: killed, promote: elect }, { masters: 3, outage: frozen, promote: takeOver }),
    { masters: 1, outage: killed, promote: takeOver },
  ])(
    'one of $masters is $outage.name, and every client goes on from the usage that the replica had',
    async ({ masters, outage, promote }) => {
      captureWarnings()
      const cluster = createCluster({ masters })
      onTestFinished(cluster.stop)
      await cluster.form()
      const [master] = cluster.nodes
      const replica = await cluster.addReplica(master)

      const runs = []
      for (const library of [...clients, ...pipelining]) {
        // It can only be told of a new master by another one, as the docs say.
        if (masters === 1 && library.packageName === 'redis5.0') continue
        const { limiter, name } = await instance(library.cluster([...cluster.ports(), replica.port]), { limit })
        const keys = []
        for (let key = 0; keys.length < 2; key++) {
          const slot = await master.command('CLUSTER', 'KEYSLOT', `${name}:${key}`)
          if (slot < 16_384 / masters) keys.push(`${key}`)
        }
        const [quiet, busy] = keys
        await untilShared(limiter, quiet)
        await consumeInTurn(limiter, 3, quiet)
        runs.push({ library: library.name, limiter, quiet, write: () => limiter.consume(busy) })
      }
      const offset = async (node) => /master_repl_offset:(\d+)/.exec(await node.command('INFO', 'replication'))[1]
      await vi.waitFor(async () => expect(await offset(replica)).toBe(await offset(master)), patience)

      async function degraded() {
        const decisions = await Promise.all(runs.map(({ write }) => write()))
        return runs.filter((_, index) => decisions[index].degraded).map(({ library }) => library)
      }
      await outage.begin(master)
      expect(await degraded()).toHaveLength(runs.length)
      await promote(cluster, replica)

      await vi.waitFor(async () => expect(await degraded()).toEqual([]), { timeout: 30_000, interval: 100 })
      for (const { library, limiter, quiet } of runs) {
        expect(await limiter.consume(quiet), library).toMatchObject({ degraded: false, remaining: limit - 4 })
      }
    },
    90_000,
  )
})

describeRedis('the primary behind one address is demoted', () => {
  const reconnectOnError = (error) => error.message.includes('READONLY')
  test.each([
    ...clients,
    ...ioredisClients.map(({ name, single }) => ({
      name: `${name} with reconnectOnError`,
      single: (port) => single(port, { reconnectOnError }),
    })),
  ])('$name reaches the new primary', async ({ single }) => {
    captureWarnings()
    const old = await ownRedis({ args: ['--repl-diskless-sync-delay', 0] })
    const promoted = await ownRedis({ args: ['--replicaof', host, old.port] })
    const relay = await startRelay(old.port)
    const { limiter, name } = await instance(single(relay.port))
    await untilShared(limiter)
    await consumeInTurn(limiter, 3)
    const { limiter: onReplica } = await instance(clients[0].single(promoted.port), { name })
    await vi.waitFor(async () => expect(await onReplica.peek('key')).toMatchObject({ remaining: 7 }), patience)

    await promoted.command('REPLICAOF', 'NO', 'ONE')
    await old.command('REPLICAOF', host, promoted.port)
    relay.pointTo(promoted.port)

    await vi.waitFor(async () => expect(await limiter.consume('other')).toMatchObject({ degraded: false }), patience)
    expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 6 })
  })

  test.each(clients)('$name stays connected if its reconnection is off', async ({ name, single }) => {
    captureWarnings()
    const server = await ownRedis()
    const settings = name.startsWith('ioredis')
      ? { retryStrategy: null }
      : { socket: { host, port: server.port, reconnectStrategy: false } }
    const { limiter } = await instance(single(server.port, settings))
    await server.command('REPLICAOF', host, (await ownRedis()).port)
    expect(await limiter.consume('key')).toMatchObject({ degraded: true })

    await server.command('REPLICAOF', 'NO', 'ONE')
    await untilShared(limiter)
  })
})
