import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import express from 'express'
import { describe, expect, onTestFinished, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { fileLink } from '../outages/link.ts'
import { startSqlite } from '../sqlite/fixture.ts'

const require = createRequire(import.meta.url)

/** Loads the packages anew. What they load later stays with the copy, since `admin` and `prefetch` are loaded now. */
function loadCopy() {
  for (const file of Object.keys(require.cache)) if (/packages.\w+.dist/.test(file)) delete require.cache[file]
  const copy = { ...require('@spillway/sqlite'), ...require('@spillway/express'), ...require('@spillway/core') }
  const store = copy.sqliteStore({ database: { exec() {}, prepare() {} } })
  for (const each of [store, copy.memoryStore()])
    copy.createLimiter({ name: 'a', store: each, admin: true, prefetch: true })
  return copy
}
const [one, two] = [loadCopy(), loadCopy()]

/** As instrumentation does: every function is wrapped, and called on the proxy. */
const proxied = (target) =>
  new Proxy(target, {
    get(_, name, proxy) {
      const value = Reflect.get(target, name, proxy)
      return typeof value === 'function' ? (...args) => value.apply(proxy, args) : value
    },
  })

function sqliteOf(copy) {
  const sqlite = startSqlite()
  const link = fileLink(sqlite.open())
  const store = copy.sqliteStore({ database: link.database, timeout: '15s' })
  onTestFinished(() => store.close().then(() => sqlite.stop()))
  return { store, link }
}

async function serve(options) {
  const app = express().use(two.rateLimit({ key: () => 'key', ...options }))
  const server = app
    .get('/:status', (request, response) => response.sendStatus(Number(request.params.status)))
    .listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return (status) => fetch(`http://127.0.0.1:${server.address().port}/${status}`)
}

test('the copies are two', () => expect(one.createLimiter).not.toBe(two.createLimiter))

describe.each([
  ['memory', () => one.memoryStore()],
  ['SQLite', () => sqliteOf(one).store],
  ['memory behind a Proxy', () => proxied(one.memoryStore())],
])('on %s', (_, newStore) => {
  const both = (options, store = newStore()) =>
    [one, two].map((copy) => copy.createLimiter({ name: 'api', store, ...options }))

  test('usage, refunds, blocks and overrides are shared', async () => {
    const [first, second] = both({ limit: 5, window: '1h', admin: true })
    await first.consume('key')
    await (await second.consume('key', { cost: 3 })).settle(1)
    expect((await first.peek('key')).remaining).toBe(3)
    await second.admin.override({ limit: 9 })
    expect((await first.consume('key')).limit).toBe(9)
    await second.block('key', '1m')
    expect((await first.consume('key')).blockedMs).toBeGreaterThan(0)
    await second.unblock('key')
    expect((await first.consume('key')).allowed).toBe(true)
  })

  test('consumeAll and runAll take limiters of both', async () => {
    const [first, second] = both({ algorithm: 'concurrency', limit: 1 })
    const parts = { a: { limiter: proxied(first), key: 'a' }, b: { limiter: second, key: 'b' } }
    const held = await two.consumeAll(parts)
    expect((await one.consumeAll(parts)).allowed).toBe(false)
    const runs = Promise.all([one, two].map((copy) => copy.runAll(parts, () => 'ran')))
    await held.release()
    expect(await runs).toEqual(['ran', 'ran'])
  })

  test("middleware counts failures on the other copy's limiter, with headers and a lockout", async () => {
    const [first] = both({ limit: 2, window: '1h', blockFor: '1d' })
    const get = await serve({ limiter: proxied(first), count: 'failures' })
    const used = async () => (await first.peek('key')).policies[0].used
    expect((await get(200)).headers.get('ratelimit-remaining')).toBe('1')
    await expect.poll(used, { timeout: 10_000 }).toBe(0)
    for (const _ of [1, 2]) expect((await get(401)).status).toBe(401)
    await expect
      .poll(async () => Number((await get(200)).headers.get('retry-after')), { timeout: 10_000 })
      .toBeGreaterThan(3600)
  })

  test("middleware releases the other copy's slots", async () => {
    const [first] = both({ algorithm: 'concurrency', limit: 1 })
    const get = await serve({ limiter: first })
    expect((await get(200)).status).toBe(200)
    await expect.poll(async () => (await first.peek('key')).remaining, { timeout: 10_000 }).toBe(1)
  })
})

test("an outage of the other copy's store is carried on from, paid for, and answered with 503", async () => {
  captureWarnings()
  const { store, link } = sqliteOf(one)
  const limiter = two.createLimiter({ name: 'api', store, limit: 5, window: '1h' })
  const get = await serve({ limiter: one.createLimiter({ name: 'strict', store, onStoreError: 'deny' }) })
  await limiter.consume('key')
  link.cut()
  expect(await limiter.consume('key')).toMatchObject({ degraded: true, remaining: 3 })
  expect((await get(200)).status).toBe(503)
  link.restore()
  await expect.poll(() => limiter.peek('key'), { timeout: 10_000 }).toMatchObject({ degraded: false, remaining: 3 })
})

test('a store and its Proxy are one store', async () => {
  const store = one.memoryStore()
  const [a, b] = [store, proxied(store)].map((each) => ({
    limiter: one.createLimiter({ name: 'api', store: each }),
    key: 'key',
  }))
  await expect(two.consumeAll({ a, b })).rejects.toThrow('have the same key')
})

test("an error is an instance of either copy's class", async () => {
  await expect(one.createLimiter().consume(undefined)).rejects.toBeInstanceOf(two.SpillwayError)
  expect(new Error('other')).not.toBeInstanceOf(two.SpillwayError)
})

test('a store or a limiter of another version is refused, with both versions', () => {
  const { version } = JSON.parse(readFileSync(new URL('../../packages/core/package.json', import.meta.url), 'utf8'))
  const ofVersion9 = (made) =>
    Object.fromEntries(
      Object.getOwnPropertySymbols(made).map((key) => [
        Symbol.for(key.description.replace(version, '9.0.0')),
        made[key],
      ]),
    )
  const message = `Spillway 9.0.0 made it, and this is ${version}`
  expect(() => two.createLimiter({ name: 'api', store: ofVersion9(one.memoryStore()) })).toThrow(message)
  expect(() => two.rateLimit({ limiter: ofVersion9(one.createLimiter()) })).toThrow(message)
})
