// The bytes here follow docs/formats.md. Every later release must read them, so they never change.
import { createHash } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { beforeEach, expect, test } from 'vitest'
import { epoch } from '../conformance/fixture.ts'
import { useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

function floats(...numbers) {
  const bytes = Buffer.alloc(numbers.length * 8)
  for (const [index, number] of numbers.entries()) bytes.writeDoubleLE(number, index * 8)
  return bytes
}

/** A record written at `epoch` by a policy of limit 10. */
const record = ({ time, used, detail = [] }) =>
  Buffer.concat([Buffer.from([7, 0, 0, 0]), floats(epoch, time, used, 10, 10, ...detail)])

describeRedis('format version 1', () => {
  const redis = useRedis()
  beforeEach(() => redis.client.flushall())

  const limiterAt = (elapsed, options) =>
    createLimiter({
      name: 'api',
      limit: 10,
      window: '10s',
      store: redis.store({ clock: () => epoch + elapsed }),
      ...options,
    })
  const stem = 'spillway:v1:{api:ip:203.0.113.7}:'
  const key = 'ip:203.0.113.7'

  // Each is read a second after it was written, by a call of cost 1.
  test.each([
    ['tb10000', { algorithm: 'token-bucket' }, { time: 500, used: 65_000 }, { remaining: 3, resetMs: 6500 }],
    ['lb10000', { algorithm: 'leaky-bucket' }, { time: 500, used: 65_000 }, { remaining: 3, delayMs: 5500 }],
    ['fw10000', { algorithm: 'fixed-window' }, { time: -4000, used: 6 }, { remaining: 3, resetMs: 3000 }],
    [
      'fw10000a',
      { algorithm: 'fixed-window', align: true },
      { time: -10_000, used: 6 },
      { remaining: 3, resetMs: 9000 },
    ],
    [
      'sc10000',
      { algorithm: 'sliding-window-counter' },
      { time: 10_000, used: 2, detail: [5] },
      { remaining: 2, resetMs: 19_000 },
    ],
  ])('a record at %s is read', async (usage, policy, fields, expected) => {
    await redis.client.set(stem + usage, record(fields))
    expect(await limiterAt(1000, policy).consume(key)).toMatchObject({ allowed: true, degraded: false, ...expected })
  })

  test("a bucket's overflow is read", async () => {
    await redis.client.set(`${stem}tb10000`, record({ time: 0, used: 100_000, detail: [500_000, 100] }))
    // In a second the level of 10 and the overflow of 50 drain by 10 together.
    expect(await limiterAt(1000, { limit: 100 }).peek(key)).toMatchObject({ remaining: 50, degraded: false })
  })

  test("a sliding window's list is read", async () => {
    // Costs of 2, 3 and 4, after 20 that have been dropped.
    const entries = [floats(20_500, 22), floats(24_000, 25), floats(30_000, 29)]
    await redis.client.rpush(`${stem}sw10000`, record({ time: 30_000, used: 9, detail: [20] }), ...entries)
    const consume = (elapsed, cost) => limiterAt(elapsed, { algorithm: 'sliding-window' }).consume(key, { cost })
    expect(await consume(0, 2)).toMatchObject({ allowed: false, remaining: 1, retryAfterMs: 500, degraded: false })
    expect(await consume(1000, 4)).toMatchObject({ allowed: false, remaining: 3, retryAfterMs: 3000, resetMs: 9000 })
    expect(await consume(1000, 3)).toMatchObject({ allowed: true, remaining: 0 })
  })

  test("a sliding window's refunds are read, if they are of its generation", async () => {
    // Costs of 2, 3 and 4 at times 0, 4 and 6. The second has had 3 refunded, and the third 1.
    const entries = [floats(0, 2), floats(4, 5), floats(6, 9)]
    await redis.client.rpush(`${stem}sw10000`, record({ time: 6, used: 5, detail: [0] }), ...entries)
    await redis.client.hset(`${stem}sw10000:refunds`, { generation: 7, latest: 6, 4: 4, 5: 3, 6: 1, 7: 1 })
    const peek = (elapsed) => limiterAt(elapsed, { algorithm: 'sliding-window' }).peek(key)
    expect(await peek(0)).toMatchObject({ remaining: 5, degraded: false })
    expect(await peek(9998)).toMatchObject({ remaining: 7, degraded: false })
    await redis.client.hset(`${stem}sw10000:refunds`, { generation: 8 })
    expect(await peek(0)).toMatchObject({ remaining: 1, degraded: false })
  })

  test("a bucket's warm-up is read", async () => {
    // At a heat of a quarter of `warmUp`, a unit weighs double. The level has room for 6 plain units.
    await redis.client.set(`${stem}tb10000:warm`, floats(epoch, 500, 50_000, 10, 10, 5000, 500, 500, 500, 9000))
    const peek = (elapsed) => limiterAt(elapsed, { warmUp: '20s' }).peek(key)
    expect(await peek(1000)).toMatchObject({ remaining: 3, resetMs: 4000, degraded: false })
    expect(await peek(8499)).toMatchObject({ remaining: 5, degraded: false })
    expect(await peek(8500)).toMatchObject({ remaining: 3, degraded: false })
  })

  test("a bucket's warm-up is written as documented, and leaves the bucket's record as it is", async () => {
    await limiterAt(0, { warmUp: '20s' }).consume(key)
    const warmUp = floats(epoch, 0, 30_000, 10, 10, 0, 0, 3000, 3000, 3001)
    expect(await redis.client.getBuffer(`${stem}tb10000:warm`)).toEqual(warmUp)
    expect((await redis.client.getBuffer(`${stem}tb10000`)).subarray(4)).toEqual(floats(epoch, 0, 10_000, 10, 10))
  })

  test("a month's record is read", async () => {
    await redis.client.set(`${stem}fwmonth`, record({ time: -2_678_400_000, used: 6 }))
    const limiter = limiterAt(1000, { algorithm: 'fixed-window', window: 'month' })
    expect(await limiter.consume(key)).toMatchObject({ remaining: 3, resetMs: 2_678_399_000, degraded: false })
  })

  test('a block is read and written', async () => {
    const block = floats(epoch, -5000, 1, 1, 1)
    await limiterAt(0).block(key, '5s')
    expect((await redis.client.getBuffer(`${stem}block`)).subarray(4)).toEqual(block)
    await redis.client.set(`${stem}block`, Buffer.concat([Buffer.from([7, 0, 0, 0]), block]))
    expect(await limiterAt(1000).consume(key)).toMatchObject({ allowed: false, retryAfterMs: 4000, degraded: false })
  })

  const slots = { algorithm: 'concurrency', window: undefined }

  test('a sorted set of holds is read', async () => {
    const summary = record({ time: 2000, used: 7, detail: [7, 9000] })
    await redis.client.zadd(`${stem}cc`, '-inf', summary, 3000, 'first:3', 9000, 'second:4')
    expect(await limiterAt(999, slots).peek(key)).toMatchObject({ remaining: 3, degraded: false })
    expect(await limiterAt(1000, slots).peek(key)).toMatchObject({ remaining: 6, degraded: false })
  })

  test('a hold is written as documented', async () => {
    const decision = await limiterAt(0, slots).consume(key, { cost: 3 })
    const [summary, ...rest] = await redis.client.zrangeBuffer(`${stem}cc`, 0, -1)
    expect(summary.subarray(4)).toEqual(floats(epoch, 0, 3, 10, 10, 3, 30_000))
    expect(rest.map(String)).toEqual([expect.stringMatching(/^[\da-f-]{36}:3$/)])
    expect(await redis.client.zcount(`${stem}cc`, 30_000, 30_000)).toBe(1)
    expect(await redis.client.zcount(`${stem}cc`, '-inf', '-inf')).toBe(1)
    await decision.release()
  })

  test('a settlement leaves a marker', async () => {
    await (await limiterAt(0).consume(key)).settle(2)
    expect(await redis.client.keys(`${stem}once:*`)).toHaveLength(1)
  })

  test('a name is percent-encoded, and a key that is not plain is a digest', async () => {
    const digest = createHash('sha256').update(Buffer.from('zoë b', 'utf16le')).digest('base64url')
    await redis.client.set(`spillway:v1:{my%20api:#${digest}}:tb10000`, record({ time: 0, used: 40_000 }))
    expect(await limiterAt(0, { name: 'my api' }).peek('zoë b')).toMatchObject({ remaining: 6, degraded: false })
  })

  test('a record is written as documented', async () => {
    await limiterAt(0, { burst: 20 }).consume(key, { cost: 3 })
    const bytes = await redis.client.getBuffer(`${stem}tb10000`)
    expect(bytes.subarray(4)).toEqual(floats(epoch, 0, 30_000, 10, 20))
  })
})
