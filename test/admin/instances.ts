import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createLimiter, type Store } from '@spillway/core'
import { engineOf, openAdmin } from '@spillway/core/internal'
import { expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { matrixTest } from '../tiers.ts'

/** One running server, or cluster, that several instances share. */
export interface Backend {
  /** A store on a connected client of its own, which is closed when the test ends. */
  connect(options: { timeout: number; operator?: boolean }): Promise<Store>
  /** Drops every connection but the operators'. The clients come back by themselves, after about 300 ms. */
  cutConnections(): Promise<void>
  /** The server answers nothing until `thaw`. */
  freeze(): unknown
  thaw(): unknown
  /** The size of all that `admin` has stored for the limiter. */
  storedBytes(limiterName: string): Promise<number>
}

const policy = { algorithm: 'fixed-window', limit: 1_000_000, window: '1h', admin: true }
const patience = { timeout: 15_000, interval: 20 }
const limitOf = async (limiter, key = 'key') => (await limiter.consume(key)).limit
const overridesTable = (store, limiterName) =>
  store[openAdmin]().table({ kind: 'overrides', limiterName, maxEntries: 10_000, whenFull: 'refuse' })

/** Limiters of one new name, each on its own client and store. */
function service(backend: Backend, timeout = 10_000) {
  const name = randomUUID()
  const on = (store, options = {}) => createLimiter({ ...policy, name, store, ...options })
  const start = async (options = {}) => on(await backend.connect({ timeout }), options)
  return {
    name,
    on,
    start,
    three: (options = {}) => Promise.all([start(options), start(options), start(options)]),
    operator: async () => on(await backend.connect({ timeout: 10_000, operator: true })),
  }
}

/** Calls each limiter until the test ends. Resolves to a list that always has each one's latest limit. */
async function underTraffic(limiters) {
  const limits = await Promise.all(limiters.map((limiter) => limitOf(limiter)))
  let running = true
  const loops = limiters.map(async (limiter, index) => {
    for (; running; await setTimeout(10)) limits[index] = await limitOf(limiter)
  })
  onTestFinished(async () => {
    running = false
    await Promise.all(loops)
  })
  return limits
}

const within2Seconds = (limits, limit) =>
  vi.waitFor(() => expect(limits).toEqual([limit, limit, limit]), { timeout: 2000, interval: 10 })

/** How an override spreads. Worth running for each kind of client and server. */
export function testSpreading(backend: Backend) {
  test('three instances under traffic follow an override, and its removal, within 2 seconds', async () => {
    const { three, operator } = service(backend)
    const { admin } = await operator()
    const limits = await underTraffic(await three())
    expect(limits).toEqual([1_000_000, 1_000_000, 1_000_000])
    await admin.override({ limit: 500_000 })
    await within2Seconds(limits, 500_000)
    await admin.clearOverride()
    await within2Seconds(limits, 1_000_000)
  })

  test('they follow one that was set while their connections were cut', async () => {
    const { three, operator } = service(backend, 1000)
    const { admin } = await operator()
    const limits = await underTraffic(await three())
    await backend.cutConnections()
    await admin.override({ limit: 500_000 })
    await within2Seconds(limits, 500_000)
  })

  test('an instance that starts later obeys from its very first call', async () => {
    const { start, operator } = service(backend)
    await (await operator()).admin.override({ limit: 0 }, { key: 'flood' })
    expect(await (await start()).consume('flood')).toMatchObject({ allowed: false, limit: 0, degraded: false })
  })

  test('two operators at once lose none of their overrides', async () => {
    const { start, operator } = service(backend)
    const operators = [await operator(), await operator()]
    const keys = Array.from({ length: 20 }, (_, index) => `customer-${index}`)
    await Promise.all(keys.map((key, index) => operators[index % 2].admin.override({ limit: index + 1 }, { key })))
    const limiter = await start()
    expect(await Promise.all(keys.map((key) => limitOf(limiter, key)))).toEqual(keys.map((_, index) => index + 1))
  })
}

/** The rest of what several instances do together. */
export function testInstances(backend: Backend, { millionKeys = true } = {}) {
  async function frozen(work) {
    await backend.freeze()
    try {
      await work()
    } finally {
      await backend.thaw()
    }
  }

  test('overrides stay in force during an outage', async () => {
    const { start, operator } = service(backend, 1000)
    await (await operator()).admin.override({ limit: 2 })
    const limiter = await start({ onStoreError: 'local' })
    expect(await limitOf(limiter)).toBe(2)
    await frozen(async () => {
      // Long enough for a poll to fail.
      await setTimeout(2200)
      const decisions = [await limiter.consume('new'), await limiter.consume('new'), await limiter.consume('new')]
      expect(decisions).toMatchObject([true, true, false].map((allowed) => ({ allowed, limit: 2, degraded: true })))
      await expect(limiter.admin.override({ limit: 3 })).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    })
  })

  test('a new process on a frozen store waits one timeout in all, and reads the overrides when it is back', async () => {
    const { on, operator } = service(backend)
    await (await operator()).admin.override({ limit: 7 })
    const store = await backend.connect({ timeout: 1500 })
    let limiter: ReturnType<typeof on>
    await frozen(async () => {
      const start = performance.now()
      limiter = on(store)
      expect(await limiter.consume('key')).toMatchObject({ degraded: true })
      expect(performance.now() - start).toBeGreaterThan(1400)
      expect(performance.now() - start).toBeLessThan(2900)
    })
    await vi.waitFor(
      async () => expect(await limiter.peek('key')).toMatchObject({ limit: 7, degraded: false }),
      patience,
    )
  })

  test('a bad override in the store is ignored with one warning, and the others hold', async () => {
    const { name, start, operator } = service(backend)
    await (await operator()).admin.override({ limit: 7 }, { key: 'good' })
    const warnings = captureWarnings()
    const texts = ['{"limit":-1}', '{"limit":"many"}', 'null']
    await overridesTable(await backend.connect({ timeout: 10_000 }), name).write(
      'caller',
      texts.map((text, index) => ({ id: `bad-${index}`, text, lifeMs: 60_000 })),
    )
    const limiter = await start()
    expect([await limitOf(limiter, 'good'), await limitOf(limiter)]).toEqual([7, 1_000_000])
    await vi.waitFor(() =>
      expect(warnings).toContainEqual(expect.objectContaining({ code: 'SPILLWAY_BAD_ADMIN_DATA' })),
    )
  })

  test('10,000 overrides refuse the next, but can be changed and cleared', async () => {
    const { name, on } = service(backend)
    const store = await backend.connect({ timeout: 10_000 })
    const table = overridesTable(store, name)
    const entries = Array.from({ length: 9999 }, (_, index) => ({
      id: `id-${index}`,
      text: JSON.stringify({ key: `key-${index}`, limit: 5 }),
      lifeMs: 60_000,
    }))
    while (entries.length > 0) await table.write('caller', entries.splice(0, 250))
    const { admin } = on(store)
    await admin.override({ limit: 1 }, { key: 'last' })
    const oneMore = () => admin.override({ limit: 1 }, { key: 'one more' })
    await expect(oneMore()).rejects.toMatchObject({ code: 'SPILLWAY_TOO_MANY_OVERRIDES' })
    await admin.override({ limit: 2 }, { key: 'last' })
    expect(await admin.overrides()).toHaveLength(10_000)
    await admin.clearOverride({ key: 'last' })
    await oneMore()
  })

  test('another instance sees the heavy keys within 10 seconds, and blocked keys by their real names', async () => {
    const { start, operator } = service(backend)
    const key = 'Zoë {admin}\n"\ud800'
    const limiter = await start({ limit: 3, blockFor: '1m' })
    const { admin } = await operator()
    for (let call = 0; call < 5; call++) await limiter.consume(key)
    await vi.waitFor(async () => expect(await admin.top()).toEqual([{ key, cost: 3, denied: 2 }]), {
      timeout: 10_000,
      interval: 200,
    })
    expect(await admin.blocked()).toEqual([{ key, blockedMs: expect.closeTo(50_000, -4.4) }])
    await limiter.unblock(key)
    expect(await admin.blocked()).toEqual([])
  })

  if (!millionKeys) return
  matrixTest('top finds ten heavy keys among a million, in bounded memory', { timeout: 90_000 }, async () => {
    const { name, three, operator } = service(backend)
    const limiters = await three()
    setFlagsFromString('--expose-gc')
    const collectGarbage = runInNewContext('gc')
    const heapUsed = () => collectGarbage() ?? process.memoryUsage().heapUsed
    const heapBefore = heapUsed()
    const heavy = Array.from({ length: 10 }, (_, index) => ({ key: `heavy-${index}`, cost: 20 - index }))
    const rounds = 300
    for (let round = 0; round < rounds; round++) {
      const limiter = limiters[round % 3]
      // A million real calls would take too long, so the light keys go straight to the counter that a decision feeds.
      const { heavyKeys } = engineOf(limiter).admin
      for (let light = 0; light < 3334; light++) heavyKeys.add(`light-${round}-${light}`, 1, 0)
      await Promise.all(heavy.map(({ key, cost }) => limiter.consume(key, { cost })))
    }
    // A count for every key would take about 100 MB.
    expect(heapUsed() - heapBefore).toBeLessThan(15_000_000)

    for (const limiter of limiters) await limiter.admin.top()
    const top = await (await operator()).admin.top({ count: 10 })
    expect(top.map(({ key }) => key)).toEqual(heavy.map(({ key }) => key))
    for (const [index, { cost }] of heavy.entries()) {
      expect(Math.abs(top[index].cost / (cost * rounds) - 1)).toBeLessThan(0.05)
    }
    const bytes = await backend.storedBytes(name)
    expect(bytes).toBeGreaterThan(1000)
    expect(bytes).toBeLessThan(100_000)
  })
}
