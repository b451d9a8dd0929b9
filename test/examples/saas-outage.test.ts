import { expect, onTestFinished, test } from 'vitest'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { eventually, startSaas } from './saas-client.ts'

describeRedis('the SaaS example while Redis is down', () => {
  test('renews no quota of tokens, and still serves the other routes', async () => {
    const redis = await startRedis()
    onTestFinished(() => redis.stop())
    const app = await startSaas({ REDIS_URL: `redis://${host}:${redis.port}` })
    const summarize = async () => (await app.summarize('trial', 'Word. '.repeat(700))).status
    await eventually(() => app.forgive()).toBe(204)
    expect([await summarize(), await summarize()]).toEqual([200, 429])

    await redis.kill()
    await eventually(async () => (await app.usage('trial')).degraded).toBe(true)
    expect(await summarize()).toBe(503)
    expect((await app.account('trial')).status).toBe(200)
  })
})
