import { consumeAll, createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, test } from 'vitest'
import { captureWarnings, warning } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { createCluster } from './failures/cluster.ts'
import { instance } from './failures/instance.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const monthly = { algorithm: 'fixed-window', limit: 100, window: 'month' }
const short = { algorithm: 'fixed-window', limit: 100, window: '1m' }
const evicts = (policy: string) =>
  warning('SPILLWAY_STORE_EVICTS', expect.stringContaining(`"maxmemory-policy" is ${policy},`))

describeRedis('a Redis that evicts', () => {
  const redis = useRedis()

  async function start(policy: string, options = {}) {
    await redis.server.command('CONFIG', 'SET', 'maxmemory-policy', policy)
    const store = redis.store(options)
    return {
      warnings: captureWarnings(),
      limiter: (plan) => createLimiter({ name: crypto.randomUUID(), store, ...plan }),
    }
  }

  test.each(clients)('gives one warning with the first answer for a quota, through $name', async ({ single }) => {
    const { client } = await instance(single(redis.server.port))
    const { warnings, limiter } = await start('volatile-lru', { client })
    expect(await limiter(monthly).consume('key')).toMatchObject({ degraded: false, remaining: 99 })
    expect(warnings).toEqual([evicts('volatile-lru')])
    await together(100, (index) => limiter(monthly).consume(`key-${index}`))
    expect(warnings).toHaveLength(1)
  })

  test.each([
    ['a block', (limiter) => limiter(short).block('key', '30d')],
    ['a grant', (limiter) => limiter(short).grant('key', 5)],
    ['a lockout', (limiter) => limiter({ ...short, blockFor: ['1m', '1h'] }).consume('key')],
    ["a customer's own quota", (limiter) => limiter(short).consume('key', { plan: monthly })],
    [
      'a quota among parts',
      (limiter) =>
        consumeAll({ user: { limiter: limiter(short), key: 'key' }, team: { limiter: limiter(monthly), key: 'key' } }),
    ],
  ])('gives none for short windows, until there is %s', async (_, call) => {
    const { warnings, limiter } = await start('allkeys-lfu')
    await limiter(short).consume('key')
    expect(warnings).toEqual([])
    await call(limiter)
    expect(warnings).toEqual([evicts('allkeys-lfu')])
  })

  test('noeviction gives none, and is asked once', async () => {
    const { warnings, limiter } = await start('noeviction')
    await limiter(monthly).consume('key')
    await redis.server.command('CONFIG', 'RESETSTAT')
    await limiter(monthly).consume('key')
    expect(await redis.server.command('INFO', 'commandstats')).not.toContain('cmdstat_info')
    expect(warnings).toEqual([])
  })

  test('a user who may not run INFO gets its decisions, and no warning', async () => {
    await redis.server.command('ACL', 'SETUSER', 'blind', 'on', '>secret', '~*', '+@all', '-info')
    const login = { username: 'blind', password: 'secret', enableReadyCheck: false }
    const { client } = await instance(clients[0].single(redis.server.port, login))
    const { warnings, limiter } = await start('volatile-lru', { client })
    expect(await limiter(monthly).consume('key')).toMatchObject({ degraded: false, remaining: 99 })
    expect(warnings).toEqual([])
  })

  test("a cluster's nodes give one warning between them", async () => {
    const cluster = createCluster({ masters: 2, args: ['--maxmemory-policy', 'volatile-ttl'] })
    onTestFinished(cluster.stop)
    await cluster.form()
    const warnings = captureWarnings()
    const { client } = await instance(clients[0].cluster(cluster.ports()))
    const limiter = createLimiter({ name: 'api', store: redisStore({ client, timeout }), ...monthly })
    await together(20, (index) => limiter.consume(`key-${index}`))
    expect(warnings).toEqual([evicts('volatile-ttl')])
  })
})
