import { describe, expect, test, vi } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis, host } from '../servers.ts'
import { consumeInTurn, instance, longestWait, ownRedis, patience, untilShared } from './instance.ts'
import { frozen, killed } from './outages.ts'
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
  describe.each([killed, frozen])('with the master $name', (outage) => {
    test.each(clients)(
      '$name answers promptly throughout, and goes on from the usage that the replica had',
      async (library) => {
        const warnings = captureWarnings()
        const { master, replica, sentinel } = await startSentinelGroup()
        const { limiter, name } = await instance(library.sentinel([sentinel.port], MASTER_NAME), { limit })
        await consumeInTurn(limiter, 3, 'quiet')
        const { limiter: onReplica } = await instance(library.single(replica.port), { name, limit })
        const replicated = { degraded: false, remaining: limit - 3 }
        await vi.waitFor(async () => expect(await onReplica.peek('quiet')).toMatchObject(replicated), patience)
        await replica.command('SCRIPT', 'FLUSH')

        const { seen, stop } = startTraffic(limiter, ['a', 'b', 'c', 'd'])
        await vi.waitUntil(() => seen.shared > 20, patience)
        await outage.begin(master)
        await vi.waitUntil(() => seen.degraded > 0, patience)
        const sharedBefore = seen.shared
        await vi.waitUntil(() => seen.shared > sharedBefore + 20, { ...patience, timeout: 30_000 })
        await stop()

        expect(seen.errors).toEqual([])
        expect(seen.slowestMs).toBeLessThan(longestWait)
        expect(await replica.command('INFO', 'replication')).toContain('role:master')
        expect(await limiter.consume('quiet')).toMatchObject({ degraded: false, remaining: limit - 4 })
        await untilShared(onReplica)
        expect(await onReplica.peek('quiet')).toMatchObject({ remaining: limit - 4 })
        expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_DOWN'])
      },
      60_000,
    )
  })
})
