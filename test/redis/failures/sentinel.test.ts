import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, test, vi } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { inMatrix } from '../../tiers.ts'
import { clients } from '../clients.ts'
import { describeRedis, host } from '../servers.ts'
import { consumeInTurn, instance, longestWait, ownRedis, patience, policy, untilShared } from './instance.ts'
import { frozen, killed } from './outages.ts'
import { startRelay } from './relay.ts'
import { startTraffic } from './traffic.ts'

const MASTER_NAME = 'limits'
const limit = 1_000_000

async function startSentinelGroup() {
  const master = await ownRedis({ args: ['--repl-diskless-sync-delay', 0] })
  const replica = await ownRedis({ args: ['--replicaof', host, master.port] })
  await vi.waitFor(async () => expect(await master.command('INFO', 'replication')).toContain('state=online'), patience)
  const sentinel = await ownRedis({
    sentinelConfig: [
      `sentinel monitor ${MASTER_NAME} ${host} ${master.port} 1`,
      `sentinel down-after-milliseconds ${MASTER_NAME} 1000`,
      `sentinel failover-timeout ${MASTER_NAME} 3000`,
    ],
  })
  await vi.waitFor(async () => {
    const [known] = await sentinel.command('SENTINEL', 'REPLICAS', MASTER_NAME)
    expect(known[known.indexOf('master-link-status') + 1]).toBe('ok')
  }, patience)
  return { master, replica, sentinel }
}

describeRedis('a Sentinel failover under traffic', () => {
  // One failover serves every client, since it takes seconds.
  test.each([killed, ...inMatrix(frozen)])(
    'with the master $name, every client answers promptly, and goes on from the usage that the replica had',
    async (outage) => {
      const warnings = captureWarnings()
      const { master, replica, sentinel } = await startSentinelGroup()
      const runs = []
      for (const library of clients) {
        const { limiter, name } = await instance(library.sentinel([sentinel.port], MASTER_NAME), { limit })
        await consumeInTurn(limiter, 3, 'quiet')
        const { limiter: onReplica } = await instance(library.single(replica.port), { name, limit })
        const replicated = { degraded: false, remaining: limit - 3 }
        await vi.waitFor(async () => expect(await onReplica.peek('quiet')).toMatchObject(replicated), patience)
        runs.push({ library: library.name, limiter, onReplica, ...startTraffic(limiter, ['a', 'b', 'c', 'd']) })
      }
      await replica.command('SCRIPT', 'FLUSH')

      await vi.waitUntil(() => runs.every(({ seen }) => seen.shared > 20), patience)
      await outage.begin(master)
      await vi.waitUntil(() => runs.every(({ seen }) => seen.degraded > 0), patience)
      const sharedBefore = runs.map(({ seen }) => seen.shared)
      await vi.waitFor(() => {
        const stuck = runs.filter(({ seen }, index) => seen.shared < sharedBefore[index] + 20)
        expect(
          stuck.map(({ library }) => library),
          'clients that do not share again',
        ).toEqual([])
      }, patience)

      for (const { library, limiter, onReplica, seen, stop } of runs) {
        await stop()
        expect(seen.errors, library).toEqual([])
        expect(seen.slowestMs, library).toBeLessThan(longestWait)
        expect(await limiter.consume('quiet'), library).toMatchObject({ degraded: false, remaining: limit - 4 })
        await untilShared(onReplica)
        expect(await onReplica.peek('quiet'), library).toMatchObject({ remaining: limit - 4 })
      }
      expect(await replica.command('INFO', 'replication')).toContain('role:master')
      expect(warnings.map(({ code }) => code)).toEqual(clients.map(() => 'SPILLWAY_STORE_DOWN'))
    },
    60_000,
  )
})

describeRedis("ioredis's failoverDetector", () => {
  test('hears of the new master while the client is asking for it, and the client still connects', async () => {
    captureWarnings()
    const { master, sentinel } = await startSentinelGroup()
    const relay = await startRelay(sentinel.port)
    const runs = []
    for (const library of clients.filter(({ name }) => name.startsWith('ioredis'))) {
      runs.push(await instance(library.sentinel([relay.port], MASTER_NAME)))
    }
    const subscribers = async () => (await sentinel.command('CLIENT', 'LIST')).match(/ sub=1 /g)?.length ?? 0
    await vi.waitUntil(async () => (await subscribers()) === runs.length, patience)

    relay.holdNewConnections()
    await master.kill()
    // A detector unsubscribes once it has heard.
    await vi.waitUntil(async () => (await subscribers()) === 0, patience)
    relay.resume()

    for (const { limiter } of runs) await untilShared(limiter)
  }, 60_000)
})

describeRedis('settle, release and block under Sentinel', () => {
  const policies = [policy, { algorithm: 'concurrency', limit: 3, lease: '1h' }]
  const leaving = (...left) => ({ degraded: false, policies: left.map((remaining) => ({ remaining })) })
  const blocked = { degraded: false, allowed: false }

  test('outlast a failover, and reach the new master for decisions that the old one made', async () => {
    captureWarnings()
    const { master, replica, sentinel } = await startSentinelGroup()
    const runs = []
    for (const library of clients) {
      const { client, name } = await instance(library.sentinel([sentinel.port], MASTER_NAME))
      // This test is not about deadlines.
      const limiter = createLimiter({ name, policies, store: redisStore({ client, timeout: '10s' }) })
      const { limiter: watcher } = await instance(library.single(replica.port), { name })
      const onReplica = (key) => watcher.peek(key, { plan: policies })
      const early = await limiter.consume('key')
      const late = await limiter.consume('key', { cost: 2 })
      await Promise.all([early.settle(4), early.release(), limiter.block('early', '1h')])
      await vi.waitFor(async () => {
        expect(await onReplica('key'), library.name).toMatchObject(leaving(4, 1))
        expect(await onReplica('early'), library.name).toMatchObject(blocked)
      }, patience)
      runs.push({ library: library.name, limiter, onReplica, late })
    }

    await killed.begin(master)
    await vi.waitFor(
      async () => expect(await replica.command('INFO', 'replication')).toContain('role:master'),
      patience,
    )

    for (const { library, limiter, onReplica, late } of runs) {
      await untilShared(limiter)
      await Promise.all([late.settle(0), late.release(), limiter.block('late', '1h')])
      await vi.waitFor(async () => {
        expect(await onReplica('key'), library).toMatchObject(leaving(6, 3))
        expect(await onReplica('late'), library).toMatchObject(blocked)
      }, patience)
      expect(await limiter.consume('early'), library).toMatchObject(blocked)
    }
  }, 60_000)
})
