import { createLimiter } from '@spillway/core'
import { engineOf } from '@spillway/core/internal'
import { redisStore } from '@spillway/redis'
import { expect, test } from 'vitest'
import { epoch, hour } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { instance, ownRedis, untilShared } from './failures/instance.ts'
import { startRelay } from './failures/relay.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const policy = { limit: 1, window: '1s', blockFor: ['1m', '5m', '1h'] }
const tooMuch = { cost: 2 }

describeRedis('lockouts in Redis', () => {
  const redis = useRedis()

  test('the count is a record of its own, which expires forgetAfter after the block', async () => {
    const { name, instance } = redis.instances({ clock: () => epoch })
    const limiter = instance({ ...policy, forgetAfter: '1h' })
    await limiter.consume('key', tooMuch)
    const key = `spillway:v1:{${name}:key}:lockouts`
    const record = await redis.client.getBuffer(key)
    expect(record).toHaveLength(44)
    expect([4, 12, 20, 28].map((at) => record.readDoubleLE(at))).toEqual([epoch, -hour - 60_000, 1, hour])
    expect(await redis.client.pttl(key)).toBeGreaterThan(hour)
    await limiter.unblock('key')
    expect(await redis.client.pttl(key)).toSatisfy((life) => life > 0 && life <= hour)
  })

  test('a plan without a list stores no count', async () => {
    const { name, instance } = redis.instances()
    const limiter = instance({ ...policy, blockFor: '1m' })
    await limiter.consume('key', tooMuch)
    await limiter.block('key', '1h')
    expect(await redis.keysOf(name)).toEqual([`spillway:v1:{${name}:key}:block`])
  })

  /** `limiter` goes through a relay, by a client that resends. `direct` is another instance, which does not. */
  async function relayed() {
    captureWarnings()
    const relay = await startRelay(redis.server.port)
    const { client, name } = await instance(clients[0].single(relay.port))
    const limiter = createLimiter({ ...policy, name, store: redisStore({ client, timeout }) })
    await untilShared(limiter)
    return { relay, limiter, direct: createLimiter({ ...policy, name, store: redis.store() }) }
  }

  test.each([
    ['denial', (limiter) => limiter.consume('key', tooMuch)],
    [
      'counted failure',
      (limiter, engine = engineOf(limiter)) => engine.penalize('key', engine.plans.base, engine.plans.base.rules),
    ],
  ])('a %s that is resent after its block has ended starts no second lockout', async (_, offend) => {
    const { relay, limiter, direct } = await relayed()
    const lost = relay.loseNextReply({ stayDown: true })
    const offending = offend(limiter)
    await lost
    expect((await direct.peek('key')).allowed).toBe(false)
    await direct.unblock('key')
    relay.resume()
    await offending
    expect((await direct.peek('key')).allowed).toBe(true)
    await direct.consume('key', tooMuch)
    expect((await direct.peek('key')).retryAfterMs).toSatisfy((waitMs) => waitMs > 60_000 && waitMs <= 300_000)
  })

  test('an unblock that is resent does not lift a later block', async () => {
    const { relay, limiter, direct } = await relayed()
    const lost = relay.loseNextReply({ stayDown: true })
    const unblocking = limiter.unblock('key')
    await lost
    await direct.block('key', '1h')
    relay.resume()
    await unblocking
    expect((await direct.peek('key')).allowed).toBe(false)
  })

  test('unblock lifts the copy that an outage would use, and rejects during one', async () => {
    captureWarnings()
    const server = await ownRedis()
    const { limiter } = await instance(clients[0].single(server.port))
    await limiter.block('lifted', '1h')
    await limiter.block('kept', '1h')
    await limiter.unblock('lifted')
    await server.kill()
    await expect(limiter.unblock('kept')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    expect(await limiter.consume('lifted')).toMatchObject({ allowed: true, degraded: true })
    expect(await limiter.consume('kept')).toMatchObject({ allowed: false, degraded: true })
  })
})
