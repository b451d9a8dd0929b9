import { randomUUID } from 'node:crypto'
import { durableObjectStore } from '@spillway/cloudflare'
import { createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { namespaceOn, useWorkerd } from './workerd.ts'

const workerd = useWorkerd('programs/objects.mjs', { isolates: 4 })
const patiently = { timeout: 15_000, interval: 20 }
const storageOf = (object, body?) => workerd.json('/storage', { headers: { 'x-object': object }, body })
const EMPTY = { values: {}, alarm: null }

/** A limiter on Node, whose calls to the objects go through `intercept(send, { object, body })`. */
function start(options = {}, { intercept = (send, _call) => send(), timeout = '15s', clock = undefined } = {}) {
  const real = namespaceOn(workerd, clock)
  const get = (object) => ({
    fetch: (url, init) => intercept(() => real.get(object).fetch(url, init), { object, ...init }),
  })
  const store = durableObjectStore({ namespace: () => ({ ...real, get }), timeout })
  onTestFinished(() => store.close())
  const name = randomUUID()
  return {
    name,
    store,
    limiter: createLimiter({ name, algorithm: 'fixed-window', limit: 10, window: '1h', store, ...options }),
  }
}

describe('at start-up', () => {
  const namespace = () => expect.fail('the namespace is asked for')

  test.each(['admin', 'prefetch'])('%s is refused', (option) => {
    const store = durableObjectStore({ namespace })
    expect(() => createLimiter({ name: 'api', store, [option]: true })).toThrow(`remove "${option}"`)
  })

  test.each([
    [{}, 'namespace'],
    [{ namespace: 'SPILLWAY' }, 'namespace'],
    [{ namespace, timeout: 'soon' }, 'timeout'],
    [{ namespace, fallback: {} }, 'fallback'],
    [{ namespace, clock: Date.now }, 'clock'],
  ])('%o is refused', (options, name) => {
    expect(() => durableObjectStore(options)).toThrow(`"${name}"`)
  })
})

test('200 requests at once from four isolates admit exactly the limit, and a restart forgets nothing', async () => {
  const consume = (_, index) => workerd.json('/consume/quota/crowd', { isolate: index % 4 })
  const decisions = await Promise.all(Array.from({ length: 200 }, consume))
  expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(50)
  await workerd.restart()
  expect(await workerd.json('/consume/quota/crowd')).toEqual({ allowed: false, remaining: 0, degraded: false })
})

describe("an object's storage", () => {
  test('is deleted when the usage has ended, and not at an earlier alarm', async () => {
    const { limiter, name } = start({ window: '1s' })
    await limiter.consume('ended')
    await limiter.consume('blocked')
    await limiter.block('blocked', '1h')
    await expect.poll(() => storageOf(`${name}:ended`), patiently).toEqual(EMPTY)
    await expect
      .poll(async () => (await storageOf(`${name}:blocked`)).alarm, patiently)
      .toBeGreaterThan(Date.now() + 60_000)
    expect((await limiter.consume('blocked')).allowed).toBe(false)
  })

  test('is deleted by a reset, and is not made by a peek', async () => {
    const { limiter, name } = start()
    await limiter.consume('key')
    expect(await storageOf(`${name}:key`)).toEqual({
      values: { usage: { format: 1, records: expect.stringMatching(/^\[\["fw3600000",/), settled: [] } },
      alarm: expect.any(Number),
    })
    await limiter.reset('key')
    await limiter.peek('key')
    expect(await storageOf(`${name}:key`)).toEqual(EMPTY)
  })

  test('is read in format 1, and ends on time with no alarm', async () => {
    let now = 2000
    const { limiter, name } = start({}, { clock: () => now })
    const records = '[["fw3600000",7,1000,3600000,10,10,-3600000,4]]'
    await storageOf(`${name}:key`, JSON.stringify({ usage: { format: 1, records, settled: [['id', 1000]] } }))
    expect(await limiter.peek('key')).toMatchObject({ remaining: 6, resetMs: 3_599_000 })
    now = 3_601_000
    expect(await limiter.peek('key')).toMatchObject({ remaining: 10, degraded: false })
  })

  test('is left alone in another format', async () => {
    const { limiter, name } = start({ onStoreError: 'deny' })
    await storageOf(`${name}:key`, JSON.stringify({ usage: { format: 2 } }))
    expect(await limiter.consume('key')).toMatchObject({ allowed: false, degraded: true })
    expect(await limiter.consume('other')).toMatchObject({ allowed: true, degraded: false })
    expect((await storageOf(`${name}:key`)).values).toEqual({ usage: { format: 2 } })
  })
})

describe('trouble', () => {
  test('with one object degrades no other key', async () => {
    const intercept = (send, { object }) => (object.endsWith(':hot') ? Promise.reject(new Error('overloaded')) : send())
    const { limiter } = start({ onStoreError: 'allow' }, { intercept })
    expect((await limiter.consume('hot')).degraded).toBe(true)
    expect((await limiter.consume('other')).degraded).toBe(false)
  })

  test('a charge that comes after the timeout is refunded', async () => {
    let deliver: () => Promise<unknown>
    const intercept = (send, { body }) =>
      body?.startsWith('["consume"') ? new Promise((resolve) => (deliver = () => send().then(resolve))) : send()
    const { limiter } = start({ onStoreError: 'deny' }, { intercept, timeout: '500ms' })
    expect(await limiter.consume('key')).toMatchObject({ allowed: false, degraded: true })
    await deliver()
    await expect.poll(() => limiter.peek('key'), patiently).toMatchObject({ remaining: 10, degraded: false })
  })

  test.each(['call', 'reply'])('a settlement whose %s is lost counts once', async (lost) => {
    let tries = 0
    const intercept = async (send, { body }) => {
      if (!body?.startsWith('["settle"') || ++tries > 1) return send()
      if (lost === 'reply') await send()
      throw new Error('connection lost')
    }
    const { limiter, store, name } = start({}, { intercept })
    await (await limiter.consume('key')).settle(4)
    await store.close()
    expect(tries).toBe(2)
    expect((await start({ name }).limiter.peek('key')).remaining).toBe(6)
  })

  /** Admits 2 calls, and then 3 in an outage. */
  async function useInOutage(key) {
    const consume = () => workerd.json(`/consume/troubled/${key}`)
    await expect.poll(() => workerd.json(`/peek/troubled/${key}`), patiently).toMatchObject({ degraded: false })
    await consume()
    await consume()
    await workerd.json('/trouble/down')
    for (const remaining of [47, 46, 45]) expect(await consume()).toEqual({ allowed: true, remaining, degraded: true })
  }

  async function expectPaid(key) {
    await workerd.json('/trouble/none')
    await expect.poll(() => workerd.json(`/peek/troubled/${key}`), patiently).toMatchObject({ degraded: false })
    expect(await workerd.json(`/peek/quota/${key}`, { isolate: 1 })).toMatchObject({ remaining: 45, degraded: false })
  }

  test('a Worker carries on in an outage, and pays afterwards', async () => {
    await useInOutage('outage')
    await expectPaid('outage')
  })

  test('a payment that is cancelled with its request is made by another', async () => {
    await useInOutage('cancelled')
    await workerd.json('/trouble/slow-payments')
    await expect.poll(() => workerd.json('/abandon/troubled/cancelled'), patiently).toBeGreaterThan(0)
    await expectPaid('cancelled')
  })
})
