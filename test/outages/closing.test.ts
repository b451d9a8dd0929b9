import { createLimiter, memoryStore } from '@spillway/core'
import { expect, test } from 'vitest'
import { frameworks } from '../http/frameworks.ts'
import { patience } from '../redis/failures/instance.ts'
import { admitted, describeDatabases, login, quota, usedOf } from './fleet.ts'

const codesOf = (warnings) => warnings.map(({ code }) => code)

describeDatabases('store.close()', ({ startFleet }) => {
  test('refunds what is left of a prefetched batch', async () => {
    const { instances, witness, limiters, warnings } = await startFleet()
    const options = { ...quota, limit: 100_000 }
    expect(await admitted(limiters({ ...options, prefetch: true })[0], 400)).toBe(400)
    expect(await usedOf(witness.limiter(options))).toBeGreaterThan(400)
    await instances[0].store.close()
    instances[0].link.cut()
    expect(await usedOf(witness.limiter(options))).toBe(400)
    expect(warnings).toEqual([])
  })

  test('lets the last failed login earn its lockout', async () => {
    const { instances, witness, limiters, warnings } = await startFleet()
    let closing: Promise<void> | undefined
    let ended = 0
    const count = () => {
      if (++ended === 5) closing = Promise.resolve().then(() => instances[0].store.close())
      return true
    }
    const app = await frameworks[0].start({ limiters: [{ limiter: limiters(login)[0], key: () => 'key', count }] })
    await Promise.all(Array.from({ length: 5 }, () => app.get('/')))
    await expect.poll(() => ended, patience).toBe(5)
    await closing
    expect((await witness.limiter(login).peek('key')).blockedMs).toBeGreaterThan(14 * 60_000)
    expect(warnings).toEqual([])
  })

  test('waits for calls, settlements and releases that nobody awaited, and leaves the client open', async () => {
    const { instances, witness, limiters } = await startFleet()
    const options = { policies: [quota, { algorithm: 'concurrency', limit: 50 }] }
    const [limiter] = limiters(options)
    const decision = await limiter.consume('key', { cost: 30 })
    decision.settle(7)
    decision.release()
    limiter.consume('key')
    await Promise.all([instances[0].store.close(), instances[0].store.close()])
    await instances[0].ping()
    instances[0].link.cut()
    expect((await witness.limiter(options).peek('key')).policies).toMatchObject([{ used: 8 }, { used: 1 }])
  })

  test("sends an outage's usage and refunds, though it has not yet noticed that the store is back", async () => {
    const fleet = await startFleet(1, { timeout: '2s' })
    const [{ link, store }] = fleet.instances
    const [limiter] = fleet.limiters(quota)
    const before = await limiter.consume('0', { cost: 50 })
    await fleet.cut()
    await before.settle(0)
    for (let key = 0; key < 2000; key++) await limiter.consume(`${key}`, { cost: 9 })
    link.restore()
    await store.close()
    link.cut()
    const witness = fleet.witness.limiter(quota)
    expect([await usedOf(witness, '0'), await usedOf(witness, '1999')]).toEqual([9, 9])
  })

  test.each(['cut', 'freeze'])('gives up on a store that is down (%s), and says what was lost', async (failure) => {
    const fleet = await startFleet(1, { timeout: 300 })
    await fleet[failure]()
    await fleet.limiters(quota)[0].consume('key')
    const began = performance.now()
    await fleet.instances[0].store.close()
    // The clients themselves would wait for seconds.
    expect(performance.now() - began).toBeLessThan(1800)
    expect(codesOf(fleet.warnings)).toEqual(['SPILLWAY_STORE_DOWN', 'SPILLWAY_USAGE_DROPPED'])
  })

  test('leaves later calls to onStoreError, with one warning', async () => {
    const { instances, witness, limiters, warnings } = await startFleet()
    const [local] = limiters(quota)
    const [denying] = limiters({ ...quota, onStoreError: 'deny' })
    await local.consume('key', { cost: 95 })
    await instances[0].store.close()
    expect(await denying.consume('key')).toMatchObject({ allowed: false, degraded: true })
    expect(await admitted(local, 10)).toBe(5)
    await expect(local.reset('key')).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    expect(await usedOf(witness.limiter(quota))).toBe(95)
    expect(codesOf(warnings)).toEqual(['SPILLWAY_STORE_CLOSED'])
  })

  test("rejects a call that waits under 'deny', since its turn would never come", async () => {
    const { instances, limiters } = await startFleet()
    const [limiter] = limiters({ limit: 1, window: '300ms', onStoreError: 'deny' })
    await limiter.consume('key')
    const waiting = expect(limiter.run('key', () => {})).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    await Promise.all([instances[0].store.close(), waiting])
  })

  test('stops renewing slots, so that they lapse', async () => {
    const { instances, witness, limiters } = await startFleet()
    const options = { algorithm: 'concurrency', limit: 1, lease: '300ms' }
    expect(await admitted(limiters(options)[0], 2)).toBe(1)
    await instances[0].store.close()
    await expect.poll(() => usedOf(witness.limiter(options)), patience).toBe(0)
  })
})

test('a memory store owes nothing, and goes on counting after close()', async () => {
  const store = memoryStore()
  const limiter = createLimiter({ name: 'api', store, ...quota })
  await limiter.consume('key', { cost: 99 })
  await store.close()
  expect(await admitted(limiter, 5)).toBe(1)
})
