import { describe, expect, test } from 'vitest'
import { get, startExample, urlIn } from './start-example.ts'

describe.each(['express', 'fastify', 'koa', 'hono', 'fetch', 'nest'])('the %s example', (example) => {
  test('prints a curl line whose sixth request gets a 429', async () => {
    const url = urlIn(await startExample(example).printed('do curl'))
    const statuses = []
    for (let sent = 0; sent < 6; sent++) statuses.push((await get(url)).status)
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429])
  })

  test('limits the address it prints by plan, and by the base policy without a known API key', async () => {
    const url = urlIn(await startExample(example).printed('listening'))
    const limitFor = async (headers = {}) => (await get(url, headers)).headers.get('RateLimit-Limit')
    expect(await limitFor()).toBe('60')
    expect(await limitFor({ 'X-API-Key': 'invented' })).toBe('60')
    expect(await limitFor({ 'X-API-Key': 'free-demo-key' })).toBe('20')
    expect(await limitFor({ 'X-API-Key': 'pro-demo-key' })).toBe('100')
  })
})
