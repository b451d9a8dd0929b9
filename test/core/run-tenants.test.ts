import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore, runAll } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { seededIntegers } from '../random.mjs'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { stallingTime } from './stalling-time.ts'

const leaky = { algorithm: 'leaky-bucket', limit: 10, window: 1000 }
const bucket = { algorithm: 'token-bucket', limit: 10, window: 1000 }

function start(policy, storeFor = (clock) => memoryStore({ clock }), roundTrip = undefined) {
  const time = stallingTime(roundTrip)
  const limiter = createLimiter({ name: randomUUID(), store: storeFor(time.storeClock), ...policy })
  const started = []
  const refused = []
  let made = 0
  function run(tenant, count, { key = 'key', ...options } = {}) {
    for (let left = count; left > 0; left--) {
      const call = { tenant, number: made++, ...options }
      limiter
        .run(key, () => started.push(call), { tenant, ...options })
        .catch(({ code }) => refused.push({ ...call, code }))
    }
  }
  return { time, limiter, started, refused, run }
}
const of = (calls, tenant) => calls.filter((call) => call.tenant === tenant)
const numbers = (calls) => calls.map(({ number }) => number)
const ascending = (values) => values.toSorted((one, other) => one - other)

async function expectFloodIsShared({ time, run, started, refused }) {
  run('flood', 60, { maxQueue: 40 })
  await time.pass(50)
  run('quiet', 3, { maxQueue: 40 })
  run(7, 3, { maxQueue: 40 })
  await time.pass(1300)
  expect([of(started, 'quiet').length, of(started, 7).length]).toEqual([3, 3])
  await time.pass(5000)
  expect(new Set(refused.map(({ tenant, code }) => `${tenant} ${code}`))).toEqual(
    new Set(['flood SPILLWAY_QUEUE_FULL']),
  )
  expect([...numbers(of(started, 'flood')), ...ascending(numbers(refused))]).toEqual([...Array(60).keys()])
}

describe('tenants', () => {
  test.each([leaky, bucket])('a flood keeps nobody out of a $algorithm', (policy) => expectFloodIsShared(start(policy)))

  test('calls without a tenant are one tenant, and their past is not held against them', async () => {
    const { time, run, started } = start(leaky)
    run(undefined, 100)
    await time.pass(3000)
    run('late', 100)
    started.length = 0
    await time.pass(2000)
    expect(of(started, 'late').length).toBeOneOf([8, 9, 10])
  })

  test('shares are counted in cost', async () => {
    const { time, run, started } = start(bucket)
    run('heavy', 100, { cost: 5 })
    run('light', 500)
    await time.pass(20_000)
    expect(Math.abs(of(started, 'heavy').length * 5 - of(started, 'light').length)).toBeLessThanOrEqual(15)
  })

  test('floods in one tick split the queue, and keep their oldest calls', async () => {
    const { time, run, started } = start(leaky)
    run('one', 100, { maxQueue: 20 })
    run('other', 100, { maxQueue: 20 })
    await time.pass(5000)
    expect(numbers(of(started, 'one'))).toEqual([...Array(11).keys()])
    expect(numbers(of(started, 'other'))).toEqual([...Array(10).keys()].map((number) => number + 100))
  })

  test('a higher priority goes first and is never pushed out', async () => {
    const { time, run, started, refused } = start(leaky)
    run('urgent', 6, { priority: 1, maxQueue: 5 })
    await time.pass(10)
    run('low', 1, { maxQueue: 5 })
    run('top', 1, { priority: 2, maxQueue: 5 })
    run('never', 1, { priority: 2, maxQueue: 0 })
    await time.pass(1000)
    expect(ascending(numbers(refused))).toEqual([5, 6, 8])
    expect(numbers(started)).toEqual([0, 7, 1, 2, 3, 4])
  })

  test('a tenant whose oldest calls keep timing out still gets its share', async () => {
    const { time, run, started } = start(leaky)
    run('patient', 200)
    const controllers = []
    for (let step = 0; step < 300; step++) {
      controllers.push(new AbortController())
      run('hasty', 1, { signal: controllers[step].signal })
      controllers[step - 20]?.abort()
      await time.pass(20)
    }
    expect(of(started, 'hasty').length).toBeGreaterThanOrEqual(27)
    expect(of(started, 'patient').length).toBeGreaterThanOrEqual(27)
  })

  test("a flood that fills the limiter keeps nobody out, on its key or another's", async () => {
    const { time, run, started, refused } = start(leaky)
    run('flood', 100_001, { maxQueue: 200_000 })
    await time.pass(10)
    run('quiet', 2)
    run('elsewhere', 3, { key: 'other' })
    await time.pass(1000)
    expect([of(started, 'quiet').length, of(started, 'elsewhere').length]).toEqual([2, 3])
    expect(refused.map(({ tenant }) => tenant)).toEqual(Array(4).fill('flood'))
  }, 30_000)

  test('runAll counts the part of which a call takes most', async () => {
    const { time, limiter: tokens } = start({ ...bucket, limit: 100 })
    const requests = createLimiter({
      ...bucket,
      name: 'requests',
      limit: 5,
      window: 1,
      store: memoryStore({ clock: time.storeClock }),
    })
    const used = { heavy: 0, light: 0 }
    for (const [tenant, cost] of Object.entries({ heavy: 50, light: 10 })) {
      const parts = { requests: { limiter: requests, key: 'key' }, tokens: { limiter: tokens, key: 'key', cost } }
      for (let call = 0; call < 200; call++) void runAll(parts, () => (used[tenant] += cost), { tenant })
    }
    await time.pass(20_000)
    expect(Math.abs(used.heavy - used.light)).toBeLessThanOrEqual(150)
  })

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('seed %i: each call settles once, in its own order', async (seed) => {
    const random = seededIntegers(seed)
    const { time, limiter, run, started, refused } = start(seed % 2 ? leaky : bucket)
    const controllers = []
    for (let step = 0; step < 200; step++) {
      controllers.push(new AbortController())
      const options = { priority: random(3), cost: 1 + random(3), maxQueue: 30, signal: controllers[step].signal }
      run([undefined, 'a', 'b', 'c'][random(4)], 3, options)
      if (random(3) === 0) controllers[Math.max(0, step - random(10))].abort()
      if (random(40) === 0) await limiter.block('key', 300)
      if (random(3) === 0) await time.pass(random(2000))
    }
    await time.pass(60_000)
    expect(ascending(numbers([...started, ...refused]))).toEqual([...Array(600).keys()])
    expect(started.length).toBeGreaterThan(100)
    for (const { tenant, priority } of started) {
      const calls = of(started, tenant).filter((call) => call.priority === priority)
      expect(numbers(calls)).toEqual(ascending(numbers(calls)))
    }
  })

  test.each([null, {}, true, Number.NaN])('%o is no tenant', async (tenant) => {
    await expect(createLimiter(bucket).run('key', () => {}, { tenant })).rejects.toMatchObject({
      code: 'SPILLWAY_INVALID_ARGUMENT',
      message: expect.stringContaining('a string or a number'),
    })
  })
})

describeRedis('tenants on Redis', () => {
  const redis = useRedis()
  // Loading the script takes a second round trip, which the fake time would not wait for.
  beforeAll(() => redis.instances().instance({}).peek('key'))
  test.each([leaky, bucket])('a flood keeps nobody out of a $algorithm', (policy) =>
    expectFloodIsShared(
      start(
        policy,
        (clock) => redis.store({ clock, timeout: '1d' }),
        () => redis.client.ping(),
      ),
    ),
  )
})
