import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { algorithms, manualRenewals, remainingOf } from '../conformance/fixture.ts'
import { startInstances } from '../stores/instances.ts'
import { patience } from './failures/instance.ts'
import { timeout, together, useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

describeRedis('lifetimes in Redis', () => {
  const redis = useRedis()
  const policies = [
    ...algorithms.map((algorithm) => ({ algorithm, window: '1h' })),
    { algorithm: 'fixed-window', window: 'month' },
    { algorithm: 'concurrency' },
  ]

  test.each(policies)('every write under %o leaves an expiry', async (policy) => {
    const renew = manualRenewals()
    const { name, instance } = redis.instances()
    const limiter = instance({ ...policy, limit: 1000, blockFor: '1m' })
    const decisions = await together(4, () => limiter.consume('key', { cost: 2 }))
    const writes = {
      refund: () => decisions[0].settle(1),
      fullRefund: () => decisions[1].settle(0),
      surcharge: () => decisions[2].settle(9),
      release: () => decisions[0].release(),
      renew,
      blockFor: () => limiter.consume('key', { cost: 1000 }),
      block: () => limiter.block('key', '1h'),
      surchargeAfterReset: () => limiter.reset('key').then(() => decisions[3].settle(9)),
    }
    for (const [write, make] of Object.entries(writes)) {
      await make()
      expect((await limiter.peek('key')).degraded).toBe(false)
      const lives = await Promise.all((await redis.keysOf(name)).map((key) => redis.client.pttl(key)))
      expect(Math.min(...lives), write).toBeGreaterThan(0)
      expect(lives, write).not.toEqual([])
    }
  })

  test('a release clears away the holds that have lapsed', async () => {
    manualRenewals()
    let now = 0
    const { name, instance } = redis.instances({ clock: () => now })
    const limiter = instance({ algorithm: 'concurrency', limit: 20, lease: '10s' })
    await together(10, () => limiter.consume('key'))
    now = 5000
    const [first] = await together(2, () => limiter.consume('key'))
    now = 10_000
    await first.release()
    expect(await redis.client.zcount(`spillway:v1:{${name}:key}:cc`, 0, '+inf')).toBe(1)
  })

  test('a debt outlives the window', async () => {
    const { name, instance } = redis.instances()
    await (await instance({ limit: 1, window: '1m' }).consume('key')).settle(60)
    expect(await redis.client.pttl(`spillway:v1:{${name}:key}:tb60000`)).toBeGreaterThan(59 * 60_000)
  })

  test("a live process keeps its slots past their lease, and a killed one's come free amid traffic", async () => {
    const { name, instance } = redis.instances()
    const lease = 1500
    const options = { name, algorithm: 'concurrency', limit: 3, lease }
    const [child] = await startInstances('instance.mjs', [
      { library: 'ioredis', host, ports: [redis.server.port], timeout },
    ])
    onTestFinished(() => child.kill())
    child.send({ options, calls: 2 })
    await once(child, 'message')

    // This hold is renewed too, so the key itself never expires.
    const limiter = instance(options)
    const own = await limiter.consume('key')
    const outlasted = Date.now() + lease * 1.5
    const admits = async () => (await limiter.consume('key', { cost: 2 })).allowed
    await vi.waitUntil(async () => {
      expect(await limiter.consume('key')).toMatchObject({ allowed: false, degraded: false })
      return Date.now() > outlasted
    }, patience)

    child.kill('SIGKILL')
    await once(child, 'exit')
    await vi.waitUntil(admits, patience)
    await own.release()
    expect(await remainingOf(limiter)).toBe(1)
    await limiter.reset('key')
  })

  test('runs that the allowance admits at once do not count against maxQueue', async () => {
    const limiter = redis.instances().instance({ limit: 10 })
    const results = await together(10, (index) =>
      limiter.run('key', () => index, { maxQueue: 2 }).catch(({ code }) => code),
    )
    expect(results).toEqual([...Array(10).keys()])
  })

  test('a run that is aborted while Redis decides gives back its charge and its slot', async () => {
    const limiter = redis.instances().instance({
      policies: [
        { algorithm: 'concurrency', limit: 1 },
        { limit: 5, window: '1d' },
      ],
    })
    const controller = new AbortController()
    const work = vi.fn()
    const running = limiter.run('key', work, { signal: controller.signal })
    controller.abort()
    await expect(running).rejects.toBe(controller.signal.reason)
    expect((await limiter.peek('key')).policies).toMatchObject([{ remaining: 1 }, { remaining: 5 }])
    expect(work).not.toHaveBeenCalled()
  })
})
