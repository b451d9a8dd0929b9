import { consumeAll, memoryStore } from '@spillway/core'
import { expect, test } from 'vitest'
import { algorithms, epoch } from '../conformance/fixture.ts'
import { frameworks } from '../http/frameworks.ts'
import { patience } from '../redis/failures/instance.ts'
import { admitted, describeDatabases, login, quota, usedOf } from './fleet.ts'

const admittedByEach = (limiters, calls) => Promise.all(limiters.map((limiter) => admitted(limiter, calls)))

describeDatabases('an outage carries on from what each process last heard', ({ startFleet }) => {
  test('a spent quota stays spent on three instances, and a new key starts from zero', async () => {
    const fleet = await startFleet(3)
    const limiters = fleet.limiters(quota)
    await limiters[0].consume('key', { cost: 100 })
    expect(await admittedByEach(limiters, 1)).toEqual([0, 0, 0])
    await fleet.cut()
    expect(await admittedByEach(limiters, 150)).toEqual([0, 0, 0])
    expect(await admitted(limiters[0], 150, 'new')).toBe(100)
  })

  test('under every algorithm, only what others have left is admitted', async () => {
    const fleet = await startFleet(1, { clock: () => epoch })
    const plans = [
      ...algorithms.map((algorithm) => ({ algorithm, limit: 10, window: '10s' })),
      { algorithm: 'concurrency', limit: 10 },
    ]
    const [limiter] = fleet.limiters({})
    for (const plan of plans) {
      await fleet.witness.limiter({}).consume('key', { plan, cost: 6 })
      await limiter.consume('key', { plan })
    }
    await fleet.cut()
    for (const plan of plans) expect(await admitted(limiter, 10, 'key', { plan }), plan.algorithm).toBe(3)
  })

  test('a lockout and a block made elsewhere hold', async () => {
    const fleet = await startFleet(3)
    const logins = fleet.limiters({ ...login, name: 'login', limit: 5, window: '100ms' })
    const limiters = fleet.limiters(quota)
    await logins[0].consume('key', { cost: 5 })
    await logins[0].consume('key', { cost: 6 })
    await fleet.witness.limiter(quota).block('key', '30d')
    await admittedByEach([...logins, ...limiters], 1)
    await fleet.cut()
    expect(await admittedByEach([...logins, ...limiters], 200)).toEqual([0, 0, 0, 0, 0, 0])
    expect((await limiters[1].peek('key')).blockedMs).toBeGreaterThan(29 * 86_400_000)
  })

  test('a grant can be used, whether it was made here or heard of', async () => {
    const fleet = await startFleet(2)
    const limiters = fleet.limiters(quota)
    await limiters[0].grant('key', 1000)
    await limiters[1].peek('key')
    await fleet.cut()
    expect(await admittedByEach(limiters, 1200)).toEqual([1100, 1100])
  })

  test('a key in debt is not taken for one with a grant', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    const small = await limiter.consume('key', { cost: 5 })
    await (await limiter.consume('key')).settle(115)
    await limiter.peek('key')
    await fleet.cut()
    await small.settle(0)
    expect(await admitted(limiter, 5)).toBe(0)
  })

  test('a block that was lifted elsewhere does not come back', async () => {
    const fleet = await startFleet(2)
    const [first, second] = fleet.limiters(quota)
    await first.block('key', '30d')
    await second.unblock('key')
    expect(await admitted(first, 1)).toBe(1)
    await fleet.cut()
    expect(await admitted(first, 200)).toBe(99)
  })

  test('a quota that was spent in one outage stays spent in the next, until a reset is heard of', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    const witness = fleet.witness.limiter(quota)
    await fleet.cut()
    for (const key of ['kept', 'reset']) expect(await admitted(limiter, 150, key)).toBe(100)
    await fleet.restore()
    await expect.poll(() => usedOf(witness, 'reset'), patience).toBe(100)
    await witness.reset('reset')
    expect(await admitted(limiter, 1, 'reset')).toBe(1)
    await fleet.cut()
    expect([await admitted(limiter, 150, 'kept'), await admitted(limiter, 150, 'reset')]).toEqual([0, 99])
  })

  test('what parts were told is remembered too', async () => {
    const fleet = await startFleet()
    const [user] = fleet.limiters({ ...quota, name: 'user' })
    const [org] = fleet.limiters({ ...quota, name: 'org' })
    const call = (cost) => consumeAll({ user: { limiter: user, key: 'key' }, org: { limiter: org, key: 'key', cost } })
    await call(90)
    await fleet.cut()
    expect([(await call(11)).allowed, (await call(10)).allowed, await usedOf(user)]).toEqual([false, true, 2])
  })

  test('a refund and a release from before the outage, or during it, make room', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters({ policies: [quota, { algorithm: 'concurrency', limit: 100 }] })
    const [before, during] = [await limiter.consume('key', { cost: 50 }), await limiter.consume('key', { cost: 50 })]
    await Promise.all([before.settle(20), before.release()])
    await fleet.cut()
    await Promise.all([during.settle(10), during.release()])
    expect((await limiter.peek('key')).policies).toMatchObject([{ remaining: 70 }, { remaining: 100 }])
  })

  test('a prefetched batch and the rest of the quota add up to the quota', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters({ ...quota, limit: 5000, prefetch: true })
    await admitted(limiter, 400)
    await fleet.cut()
    expect(await admitted(limiter, 6000)).toBe(4600)
    await fleet.restore()
    await expect.poll(() => usedOf(fleet.witness.limiter({ ...quota, limit: 5000 })), patience).toBe(5000)
  })

  test('a warm key stays warm', async () => {
    let now = epoch
    const fleet = await startFleet(1, { clock: () => now })
    const [limiter] = fleet.limiters({ limit: 30, window: '1s', warmUp: '2s' })
    for (let call = 0; call < 60; call++, now += 50) await limiter.consume('key')
    const { remaining } = await limiter.peek('key')
    await fleet.cut()
    expect(remaining).toBeGreaterThan(20)
    expect(await admitted(limiter, 40)).toBeGreaterThanOrEqual(remaining)
  })

  test('the fallback bounds what is remembered, but not what is owed', async () => {
    const fleet = await startFleet(1, { fallback: memoryStore({ maxKeys: 10 }) })
    const [limiter] = fleet.limiters(quota)
    const keys = Array.from({ length: 100 }, (_, index) => `${index}`)
    for (const key of keys) await limiter.consume(key)
    await fleet.cut()
    const remembered = await Promise.all(keys.map((key) => usedOf(limiter, key)))
    expect(remembered.filter(Boolean)).toHaveLength(10)
    for (const key of keys) await limiter.consume(key, { cost: 2 })
    await fleet.restore()
    expect(new Set(await Promise.all(keys.map((key) => usedOf(limiter, key))))).toEqual(new Set([3]))
  })

  test('an answer that was on its way undoes no later settlement or release', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    const plan = { algorithm: 'concurrency', limit: 1 }
    const overlap = async (key, options, end) => {
      const decision = await limiter.consume(key, options)
      await Promise.all([limiter.consume(key, { plan: options.plan }), end(decision)])
    }
    await overlap('more', {}, (decision) => decision.settle(99))
    await overlap('less', { cost: 100 }, (decision) => decision.settle(0))
    await overlap('slot', { plan }, (decision) => decision.release())
    await fleet.cut()
    expect(await admitted(limiter, 150, 'more')).toBe(0)
    expect(await admitted(limiter, 150, 'less')).toBe(100)
    expect(await admitted(limiter, 5, 'slot', { plan })).toBe(1)
  })

  test('a settlement that a later answer includes counts once', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    const decision = await limiter.consume('key')
    await Promise.all([decision.settle(40), limiter.consume('key')])
    await fleet.cut()
    expect(await admitted(limiter, 150)).toBe(59)
  })

  test("refunding one outage's call shows in the next outage", async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(quota)
    await fleet.cut()
    const decision = await limiter.consume('key', { cost: 60 })
    await limiter.consume('key', { cost: 40 })
    await fleet.restore()
    await expect.poll(() => usedOf(fleet.witness.limiter(quota)), patience).toBe(100)
    await decision.settle(0)
    await fleet.cut()
    expect(await admitted(limiter, 150)).toBe(60)
  })

  test('a slot outlives an outage that is longer than its lease', async () => {
    const fleet = await startFleet()
    const slots = { algorithm: 'concurrency', limit: 1, lease: '1500ms' }
    const witness = fleet.witness.limiter(slots)
    const held = await fleet.limiters(slots)[0].consume('key')
    await fleet.cut()
    await expect.poll(() => usedOf(witness), patience).toBe(0)
    await fleet.restore()
    await expect.poll(() => usedOf(witness), patience).toBe(1)
    await held.release()
    expect(await usedOf(witness)).toBe(0)
  })

  test('failed logins that were reset elsewhere bring no lockout closer', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(login)
    const witness = fleet.witness.limiter(login)
    let fails = true
    const app = await frameworks[0].start({ limiters: [{ limiter, key: () => 'key', count: () => fails }] })
    const attempt = async (isWrong) => {
      fails = isWrong
      const { status } = await app.get('/')
      // Each answer waits for what the request sent before it.
      for (let trip = 0; trip < 3; trip++) await limiter.peek('key')
      return status
    }
    for (let guess = 0; guess < 4; guess++) await attempt(true)
    await witness.reset('key')
    await attempt(false)
    await fleet.cut()
    expect([await attempt(true), await attempt(true), await attempt(false)]).toEqual([200, 200, 200])
  })

  test('five failed logins lock, on every instance, though the outage came between them', async () => {
    const fleet = await startFleet()
    const [limiter] = fleet.limiters(login)
    const app = await frameworks[0].start({ limiters: [{ limiter, key: () => 'key', count: () => true }] })
    const statuses = []
    for (let guess = 0; guess < 8; guess++) {
      if (guess === 2) await fleet.cut()
      statuses.push((await app.get('/')).status)
    }
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429, 429, 429])
    await fleet.restore()
    const witness = fleet.witness.limiter(login)
    await expect.poll(async () => (await witness.peek('key')).blockedMs, patience).toBeGreaterThan(14 * 60_000)
  })
})
