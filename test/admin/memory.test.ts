import { execFileSync } from 'node:child_process'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createLimiter, memoryStore, runAll, throttle } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { draft6, list } from '../http/fields.js'
import { frameworks } from '../http/frameworks.js'
import { until } from '../http/until.js'
import { describeAdmin } from './suite.ts'

describeAdmin('the memory store', (clock) => memoryStore({ clock }))

test.each(['override', 'overrides', 'clearOverride', 'top', 'blocked', 'history'])(
  '%s needs the option',
  async (method) => {
    await expect(createLimiter().admin[method]()).rejects.toMatchObject({
      code: 'SPILLWAY_ADMIN_OFF',
      message: expect.stringContaining('admin: true'),
    })
  },
)

test('only a limiter with the option loads its code, and a lapsing override keeps no process alive', () => {
  const program = `
    const { createLimiter } = require('@spillway/core')
    const loaded = () => Object.keys(require.cache).some((file) => /dist.admin./.test(file))
    createLimiter().consumeSync('key')
    const before = loaded()
    createLimiter({ admin: true }).admin.override({ limit: 1 }, { for: '1h' })
    console.log(before, loaded())`
  const options = { cwd: import.meta.dirname, encoding: 'utf8', timeout: 15_000, env: { NO_COLOR: '1' } }
  expect(execFileSync(process.execPath, ['--input-type=commonjs', '-e', program], options)).toBe('false true\n')
})

test('the 10,001st override is refused, but one can still be changed', async () => {
  const { admin } = createLimiter({ admin: true })
  for (let index = 0; index < 10_000; index++) await admin.override({ limit: 1 }, { key: `${index}` })
  await expect(admin.override({ limit: 1 })).rejects.toMatchObject({ code: 'SPILLWAY_TOO_MANY_OVERRIDES' })
  await admin.override({ limit: 2 }, { key: '7' })
  expect(await admin.overrides()).toHaveLength(10_000)
})

test('blocked lists the 10,000 latest', async () => {
  const limiter = createLimiter({ admin: true, limit: 1, window: '1h', blockFor: '1h' })
  for (let call = 0; call < 24_000; call++) limiter.consumeSync(`${call >> 1}`)
  const blocked = await limiter.admin.blocked()
  expect([blocked.length, blocked[0].key, blocked.at(-1).key]).toEqual([10_000, '11999', '2000'])
})

test('top finds a key that turns heavy after the table has filled with busier ones', async () => {
  const limiter = createLimiter({ admin: true, limit: 1e9 })
  for (let call = 0; call < 90_000; call++) limiter.consumeSync(`early ${call % 30_000}`, { cost: 3 })
  for (let call = 0; call < 100_000; call++) limiter.consumeSync(call % 500 === 0 ? 'late' : `once ${call}`)
  const [first] = await limiter.admin.top()
  expect(first.key).toBe('late')
  expect(first.cost).toBeGreaterThanOrEqual(190)
})

describe('calls that wait', () => {
  test.each([
    { algorithm: 'token-bucket' },
    { algorithm: 'fixed-window' },
    { algorithm: 'sliding-window' },
    { algorithm: 'leaky-bucket', maxWait: '1d' },
  ])('go on when the limit of a $algorithm is raised', async (policy) => {
    const limiter = createLimiter({ ...policy, admin: true, limit: 1, window: '1h' })
    const started = []
    const calls = [0, 1, 2].map((index) => limiter.run('key', () => started.push(index)))
    calls.push(runAll({ only: { limiter, key: 'key' } }, () => started.push('part')))
    await calls[0]
    expect(started).toEqual([0])
    await limiter.admin.override({ limit: 3_600_000 })
    await Promise.all(calls)
    expect(started.filter(Number.isInteger)).toEqual([0, 1, 2])
  })

  test('go on when an override lapses', async () => {
    const limiter = createLimiter({ admin: true, limit: 100, window: '1h' })
    await limiter.admin.override({ limit: 1 }, { for: '200ms' })
    const limits = await Promise.all([0, 1].map(() => limiter.run('key', ({ limit }) => limit)))
    expect(limits).toEqual([1, 100])
  })

  test('are refused when their cost can no longer pass', async () => {
    const limiter = createLimiter({ admin: true, limit: 10, window: '1h' })
    await limiter.consume('key', { cost: 10 })
    const refused = expect(limiter.run('key', () => {}, { cost: 5 })).rejects.toThrow('holds 4')
    await limiter.admin.override({ limit: 4 })
    await refused
  })

  test('a paced stream speeds up', async () => {
    const limiter = createLimiter({ admin: true, algorithm: 'leaky-bucket', limit: 100, window: '1s' })
    const received = buffer(Readable.from([Buffer.alloc(1_000_000)]).pipe(throttle(limiter, 'key')))
    await until(async () => expect((await limiter.admin.top())[0].cost).toBeGreaterThan(5))
    await limiter.admin.override({ limit: 10_000_000 })
    expect(await received).toHaveLength(1_000_000)
  })
})

describe.each(frameworks)('$name', ({ start }) => {
  test('the headers follow an override, with and without parts', async () => {
    const store = memoryStore()
    const options = { name: 'api', store, admin: true }
    const alone = await start({ limiters: [{ ...options, limit: 10 }] })
    const parted = await start({ limiters: [{ ...options, limits: { org: { limit: 10 } } }] })
    for (const [name, app] of [
      ['api', alone],
      ['api.org', parted],
    ]) {
      await createLimiter({ ...options, name }).admin.override({ limit: 2 })
      const response = await app.get()
      expect(draft6(response)).toMatchObject({ limit: 2, remaining: 1 })
      expect(list(response, 'ratelimit-policy')).toEqual([[2, { w: 60 }]])
      expect(await app.statuses(2)).toEqual([200, 429])
    }
  })

  test('a block that failed responses earned is listed', async () => {
    const limiter = createLimiter({ admin: true, limit: 1, blockFor: '1h' })
    const app = await start({ limiters: [{ limiter, count: () => true }] })
    await app.get()
    await until(async () => expect(await limiter.admin.blocked()).toMatchObject([{ key: 'ip:127.0.0.1' }]))
  })
})
