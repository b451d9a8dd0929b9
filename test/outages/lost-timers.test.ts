import { randomUUID } from 'node:crypto'
import { createLimiter, customStore } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { sqliteStore } from '@spillway/sqlite'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from '../redis/clients.ts'
import { describeRedis, startRedis } from '../redis/servers.ts'
import { startSqlite } from '../sqlite/fixture.ts'
import { fileLink, startLink } from './link.ts'

afterEach(() => vi.restoreAllMocks())

/** As on Workers: the timers that Spillway sets during a request end with it. `pass` moves the process's clocks. */
function serverless() {
  const timers = []
  for (const name of ['setTimeout', 'setInterval']) {
    const real = globalThis[name]
    vi.spyOn(globalThis, name).mockImplementation((...args) => {
      const timer = real(...args)
      if (/packages.\w+.(dist|src)/.test(new Error().stack.split('\n').slice(0, 6).join())) timers.push(timer)
      return timer
    })
  }
  let aheadMs = 0
  const [wall, steady] = [Date.now, performance.now.bind(performance)]
  vi.spyOn(Date, 'now').mockImplementation(() => wall() + aheadMs)
  vi.spyOn(performance, 'now').mockImplementation(() => steady() + aheadMs)
  return {
    pass(milliseconds) {
      aheadMs += milliseconds
    },
    async request(work) {
      const result = await work()
      for (const timer of timers.splice(0)) clearTimeout(timer)
      return result
    },
  }
}

/** `open` gives a store behind a link, and another that is not. */
function testWithoutTimers(open) {
  async function start(more) {
    captureWarnings()
    const { link, store, direct } = await open()
    onTestFinished(() => Promise.all([store.close(), direct.close()]))
    const options = { name: randomUUID(), limit: 10_000, window: '1d', ...more }
    const other = createLimiter({ ...options, prefetch: false, store: direct })
    return { link, other, limiter: createLimiter({ ...options, store }), ...serverless() }
  }

  test('the next call ends an outage, and the store has what was used', async () => {
    const { link, limiter, request, pass } = await start()
    await request(() => limiter.consume('key'))
    link.cut()
    expect((await request(() => limiter.consume('key'))).degraded).toBe(true)
    link.restore()
    pass(5000)
    expect(await request(() => limiter.consume('key'))).toMatchObject({ degraded: false, remaining: 9997 })
  })

  test('the next call reads the overrides again', async () => {
    const { limiter, other, request, pass } = await start({ admin: true })
    await request(() => limiter.consume('key'))
    await request(() => other.admin.override({ limit: 7 }))
    pass(5000)
    expect((await request(() => limiter.consume('key'))).limit).toBe(7)
  })

  test('a call for another key refunds a lapsed batch', async () => {
    const { limiter, other, request, pass } = await start({ prefetch: true })
    const used = async () => (await other.peek('key')).policies[0].used
    let calls = 0
    await request(async () => {
      do await limiter.consume('key')
      while (++calls >= (await used()))
    })
    pass(2000)
    await limiter.consume('another')
    await vi.waitUntil(async () => (await used()) === calls, { timeout: 5000 })
  })
}

describeRedis('with lost timers, on Redis', () => {
  let redis = null
  beforeAll(async () => {
    redis = await startRedis()
  })
  afterAll(() => redis.stop())
  testWithoutTimers(async () => {
    const link = await startLink(redis.port)
    const [store, direct] = await Promise.all(
      [link.port, redis.port].map(async (port) => {
        const { client, close } = await clients[0].single(port, { autoResendUnfulfilledCommands: false })
        onTestFinished(close)
        return redisStore({ client, timeout: '1s' })
      }),
    )
    return { link, store, direct }
  })
})

describe('with lost timers, on SQLite', () => {
  testWithoutTimers(() => {
    const sqlite = startSqlite()
    onTestFinished(() => sqlite.stop())
    const link = fileLink(sqlite.open())
    return { link, store: sqliteStore({ database: link.database }), direct: sqlite.store() }
  })
})

test('calls keep their deadline without timers, and seldom wait for a store that is still silent', async () => {
  captureWarnings()
  let isSilent = false
  const answer = (value) => (isSilent ? new Promise(() => {}) : Promise.resolve(value))
  const store = customStore({ read: () => answer(undefined), swap: () => answer(true), timeout: 200 })
  const limiter = createLimiter({ name: 'silent', limit: 1000, store })
  const { request, pass } = serverless()
  await request(() => limiter.consume('key'))
  isSilent = true
  expect((await request(() => limiter.consume('key'))).degraded).toBe(true)
  let waits = 0
  for (let call = 0; call < 5; call++) {
    pass(1500)
    await request(async () => {
      const decided = limiter.consume('key')
      if (!(await Promise.race([decided, new Promise((resolve) => setImmediate(resolve))]))) waits++
      expect((await decided).degraded).toBe(true)
    })
  }
  expect(waits).toBe(1)
})
