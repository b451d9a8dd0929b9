import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { createClient } from 'redis'
import { expect, onTestFinished, test } from 'vitest'
import { from } from '../http/client.ts'
import { fastify } from '../http/frameworks.ts'
import { until } from '../http/until.ts'
import { captureWarnings } from '../http/warnings.ts'
import { together, useRedis } from '../redis/fixture.ts'
import { describeRedis, host } from '../redis/servers.ts'

describeRedis("admin's own calls", () => {
  const redis = useRedis()

  test('a client that connects after the timeout causes no outage, and its first call has the overrides', async () => {
    captureWarnings()
    const options = { name: randomUUID(), admin: true, limit: 100 }
    await createLimiter({ ...options, store: redis.store() }).admin.override({ limit: 7 })
    const unconnected = () => createClient({ socket: { host, port: redis.server.port } })
    const client = unconnected()
    const outages = []
    const observers = [{ storeDown: (event) => outages.push(event) }]
    const limiter = createLimiter({ ...options, store: redisStore({ client, timeout: '1s' }), observers })

    // A call that begins later and times out shows that the timeout has passed.
    await createLimiter({ name: 'other', store: redisStore({ client: unconnected(), timeout: '1.2s' }) }).peek('key')
    await client.connect()
    onTestFinished(() => client.destroy())
    expect(await limiter.consume('key')).toMatchObject({ limit: 7, degraded: false })
    expect(outages).toEqual([])
  })

  test('blocks that failed responses earn at once are written in a batch', async () => {
    const limiter = redis.instances().instance({ admin: true, limit: 1, window: '1h', blockFor: '1h' })
    const failures = []
    const count = () => new Promise((resolve) => failures.push(resolve))
    const app = await fastify.start({ limiters: [{ limiter, count }] })
    await together(40, (index) => app.get('/', from(`203.0.113.${index + 1}`)))
    await until(() => expect(failures).toHaveLength(40))

    const calls = await redis.scriptCalls(async () => {
      for (const fail of failures) fail(true)
      await until(async () => expect(await limiter.admin.blocked()).toHaveLength(40))
    })
    expect(calls).toBeLessThan(40)
  })
})
