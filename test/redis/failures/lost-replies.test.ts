import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, test } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis } from '../servers.ts'
import { instance, ownRedis, policy, promptly, untilShared } from './instance.ts'
import { untilOverdue } from './overdue.ts'
import { startRelay } from './relay.ts'

for (const { name, single } of clients) {
  describeRedis(`a lost reply, through ${name}`, () => {
    /** `limiter` goes through the relay, and `direct` is another instance, which does not. */
    async function start() {
      captureWarnings()
      const server = await ownRedis()
      const relay = await startRelay(server.port)
      const { client, limiter, name } = await instance(single(relay.port))
      const { limiter: direct } = await instance(single(server.port), { name })
      expect(await limiter.consume('key')).toMatchObject({ degraded: false, remaining: 9 })
      return { relay, client, limiter, limiterName: name, direct }
    }

    test('the call is answered, and charged at least once and at most twice', async () => {
      const { relay, limiter, direct } = await start()
      const lost = relay.loseNextReply()
      expect(await promptly(() => limiter.consume('key'))).toMatchObject({ allowed: true })
      await lost
      await untilShared(limiter)
      const { degraded, remaining } = await direct.peek('key')
      expect(degraded).toBe(false)
      // The process cannot tell a lost reply from a lost call. A copy that ioredis sends after the timeout does not run.
      expect([7, 8]).toContain(remaining)
    })

    // node-redis resends nothing to a single server.
    if (name.startsWith('ioredis')) {
      test('a grant that is resent is granted once', async () => {
        const { relay, client, limiterName, direct } = await start()
        const plan = { algorithm: 'fixed-window', limit: 10, window: '1d' }
        const patient = createLimiter({ ...policy, name: limiterName, store: redisStore({ client, timeout: '10s' }) })
        await untilShared(patient)
        const lost = relay.loseNextReply()
        await patient.grant('other', 5, { plan })
        await lost
        expect(await direct.peek('other', { plan })).toMatchObject({ degraded: false, remaining: 15 })
      })

      test('a reset that is resent in time does not free what was charged since', async () => {
        const { relay, client, limiterName, direct } = await start()
        const patient = createLimiter({ ...policy, name: limiterName, store: redisStore({ client, timeout: '10s' }) })
        await untilShared(patient)
        const lost = relay.loseNextReply({ stayDown: true })
        const resetting = patient.reset('key')
        await lost
        expect(await direct.consume('key', { cost: 3 })).toMatchObject({ degraded: false, remaining: 7 })

        relay.resume()
        await resetting
        expect(await direct.peek('key')).toMatchObject({ degraded: false, remaining: 7 })
      })
    }

    test('a grant rejects in an outage, and a late copy adds nothing', async () => {
      const { relay, limiter, direct } = await start()
      const plan = { algorithm: 'fixed-window', limit: 10, window: '1d' }
      const lost = relay.loseNextReply({ stayDown: true })
      const refused = () =>
        expect(limiter.grant('other', 5, { plan })).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
      await promptly(refused)
      await lost
      await promptly(refused)

      await untilOverdue()
      relay.resume()
      await untilShared(limiter)
      expect(await direct.peek('other', { plan })).toMatchObject({ degraded: false, remaining: 15 })
    })

    test('a reset that is resent late does not free what was charged since', async () => {
      const { relay, limiter, direct } = await start()
      const lost = relay.loseNextReply({ stayDown: true })
      await promptly(() => expect(limiter.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' }))
      await lost
      expect(await direct.consume('key', { cost: 3 })).toMatchObject({ degraded: false, remaining: 7 })

      await untilOverdue()
      relay.resume()
      await untilShared(limiter)
      expect(await direct.peek('key')).toMatchObject({ degraded: false, remaining: 7 })
    })
  })
}
