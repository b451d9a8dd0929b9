import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { describe, expect, test } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis } from '../servers.ts'
import { instance, ownRedis, policy, promptly, untilShared } from './instance.ts'
import { libraries } from './libraries.ts'
import { killed, outages } from './outages.ts'
import { startRelay } from './relay.ts'

const slots = (limit) => ({ algorithm: 'concurrency', limit })
const plan = [policy, slots(2)]
const left = async (limiter, plan) => (await limiter.peek('key', { plan })).policies.map(({ remaining }) => remaining)

for (const { name, single } of libraries) {
  describeRedis(`settling and releasing, through ${name}`, () => {
    async function start() {
      captureWarnings()
      const server = await ownRedis()
      return { server, ...(await instance(single(server.port))) }
    }

    describe.each(outages)('$name', (outage) => {
      test('settle and release resolve promptly, and block rejects', async () => {
        const { server, limiter } = await start()
        const first = await limiter.consume('key', { plan })
        const second = await limiter.consume('key', { plan })
        expect(second).toMatchObject({ allowed: true, degraded: false })
        await outage.begin(server)
        await promptly(() => Promise.all([first.settle(0), first.release()]))
        await expect(promptly(() => limiter.block('other', '1m'))).rejects.toMatchObject({
          code: 'SPILLWAY_STORE_DOWN',
        })
        await promptly(() => Promise.all([second.settle(5), second.release()]))
        await outage.end(server)
      })
    })

    test('a degraded decision is settled and released in this process, and in Redis once that is back', async () => {
      const { server, limiter } = await start()
      await killed.begin(server)
      const first = await limiter.consume('key', { plan })
      const second = await limiter.consume('key', { plan })
      expect(second).toMatchObject({ allowed: true, degraded: true })
      await Promise.all([first.settle(4), first.release()])
      expect(await left(limiter, plan)).toEqual([5, 1])

      await killed.end(server)
      await untilShared(limiter)
      const shared = await limiter.consume('key', { plan })
      expect(await left(limiter, plan)).toEqual([4, 0])
      await Promise.all([second.settle(0), second.release()])
      expect(await left(limiter, plan)).toEqual([5, 1])
      await shared.release()
    })
  })
}

// node-redis resends nothing to a single server.
for (const { name, single } of clients.filter(({ name }) => name.startsWith('ioredis'))) {
  describeRedis(`a command that ${name} resends`, () => {
    async function start() {
      const server = await ownRedis()
      const relay = await startRelay(server.port)
      const { client, name } = await instance(single(relay.port))
      const limiter = createLimiter({ ...policy, name, store: redisStore({ client, timeout: '10s' }) })
      await untilShared(limiter)
      return { relay, limiter }
    }

    test.each([
      [1, 5],
      [5, 1],
    ])('settles a charge of 3 for %i once', async (cost, remaining) => {
      const { relay, limiter } = await start()
      await limiter.consume('key', { cost: 4 })
      const decision = await limiter.consume('key', { cost: 3 })
      await Promise.all([relay.loseNextReply(), decision.settle(cost)])
      expect(await limiter.peek('key')).toMatchObject({ remaining, degraded: false })
    })

    test('releases one slot', async () => {
      const { relay, limiter } = await start()
      const first = await limiter.consume('key', { plan: slots(2) })
      const second = await limiter.consume('key', { plan: slots(2) })
      await Promise.all([relay.loseNextReply(), first.release()])
      expect(await left(limiter, slots(2))).toEqual([1])
      await second.release()
    })

    test.each([2, 1])('takes a slot of %i that its release gives back', async (limit) => {
      const { relay, limiter } = await start()
      const [, decision] = await Promise.all([relay.loseNextReply(), limiter.consume('key', { plan: slots(limit) })])
      await decision.release()
      expect(await left(limiter, slots(limit))).toEqual([limit])
    })
  })
}
