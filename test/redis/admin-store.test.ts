import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { listedLimiters, openAdmin } from '@spillway/core/internal'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { ownRedis, patience } from './failures/instance.ts'
import { startRelay } from './failures/relay.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis, host, startRedis } from './servers.ts'

const manual = readFileSync(new URL('../../docs/redis.md', import.meta.url), 'utf8')
const documentedRules = /^ACL SETUSER spillway (.*)$/m.exec(manual)[1].split(' ')
const entry = (id, text = '1', lifeMs = Number.POSITIVE_INFINITY) => ({ id, text, lifeMs })
const tableOf = (store, terms = {}) =>
  store[openAdmin]().table({ kind: 'test', limiterName: 'api', maxEntries: 10_000, whenFull: 'evict', ...terms })
const textsOf = async (table) => (await table.read('caller')).entries.map(({ text }) => text)

async function connected(connecting) {
  const { client, close } = await connecting
  onTestFinished(close)
  return client
}

describeRedis("admin's tables in Redis", () => {
  const redis = useRedis()
  const command = (...words) => redis.server.command(...words)

  test('the stored format', async () => {
    const store = redis.store({ prefix: 'pinned', clock: () => 1_700_000_000_000 })
    const limiter = createLimiter({ name: 'my api', limit: 10, admin: true, store })
    await limiter.admin.override({ limit: 5, burst: 7 }, { key: 'acme', for: '1h' })
    await limiter.admin.override({ limit: 8 })
    await limiter.consume('acme', { cost: 2 })
    await limiter.block('mallory', '2m')
    await limiter.peek('acme', { plan: { algorithm: 'fixed-window', limit: 9, window: 'month' } })
    await limiter.admin.top()
    await vi.waitFor(async () => expect(await listedLimiters(store)).toHaveLength(1), patience)
    await store.close()

    const [ownTop] = /top[a-h]:my%20api/.exec(await command('KEYS', 'pinned:v1:admin:{top*'))
    const tables = [
      'blocked:my%20api',
      'limiters:',
      'overrides:my%20api',
      ownTop,
      'history:my%20api',
      'usages:my%20api',
      'policies:my%20api',
    ]
    const stems = tables.map((table) => `pinned:v1:admin:{${table}}:`)
    expect((await command('KEYS', 'pinned:v1:admin:*')).sort()).toEqual(
      stems.flatMap((stem) => [`${stem}entries`, `${stem}expiries`, `${stem}order`]).sort(),
    )
    const [blocked, limiters, overrides, top, history, usages] = await Promise.all(
      stems.map((stem) => redis.client.hgetall(`${stem}entries`)),
    )
    const version = { '#version': expect.any(String) }
    expect(overrides).toEqual({
      ...version,
      '#history': expect.stringMatching(/^0 0 0 \S+ 2 0$/),
      'K9dZ0DbKs3GNbtxNmNF-EF':
        '1 1700000000000 1700003600000 {"key":"acme","limit":5,"burst":7,"usages":[["base","tb60000"]]}',
      '3lwuI6FRX9-IxIWEl0yrxC': '2 1700000000000 inf {"limit":8,"usages":[["base","tb60000"]]}',
    })
    expect(blocked).toEqual({ ...version, 'lysYgJYZcvNzC0-yHsWPr-': '1 1700000000000 1700000120000 "mallory"' })
    expect(Object.values(top)).toContain('1 1700000000000 1700000330000 [["acme",2,0]]')
    expect(Object.values(history)).toContain(
      '1 1700000000000 1707776000000 {"action":"override","key":"acme","was":null,"now":{"limit":5,"burst":7,"forMs":3600000}}',
    )
    expect(Object.values(usages)).toContain(
      '1 1700000000000 1734560000000 {"algorithm":"fixed-window","window":"month"}',
    )
    expect(Object.values(limiters)).toContain(
      '1 1700000000000 1700086400000 {"name":"my api","base":{"limit":10},"plans":{},"dryRun":false,"ipv6Subnet":56}',
    )
    const scored = (key) => command('ZRANGE', stems[2] + key, 0, -1, 'WITHSCORES')
    expect(await scored('order')).toEqual(['K9dZ0DbKs3GNbtxNmNF-EF', '1', '3lwuI6FRX9-IxIWEl0yrxC', '2'])
    expect(await scored('expiries')).toEqual([
      'K9dZ0DbKs3GNbtxNmNF-EF',
      '1700003600000',
      '3lwuI6FRX9-IxIWEl0yrxC',
      'inf',
    ])
  })

  test('a grant stands if its history cannot be written, and is listed once it can', async () => {
    const options = { name: 'api', algorithm: 'fixed-window', limit: 10, window: '1h', admin: true }
    const [limiter, other] = [0, 1].map(() => createLimiter({ ...options, store: redis.store({ prefix: 'late' }) }))
    await command('SET', 'late:v1:admin:{history:api}:entries', 'in the way')
    await limiter.grant('acme', 5, { by: 'ada' })
    expect(await limiter.peek('acme')).toMatchObject({ remaining: 15, degraded: false })
    await command('DEL', 'late:v1:admin:{history:api}:entries')
    await vi.waitFor(async () => expect(await other.admin.history()).toMatchObject([{ by: 'ada', units: 5 }]), patience)
  })

  test('keys expire with their last entry, and stay while one has no end', async () => {
    const table = tableOf(redis.store({ prefix: 'lives' }))
    const lives = async () => Promise.all((await command('KEYS', 'lives:*')).map((key) => command('PTTL', key)))
    await table.write('caller', [entry('long', '1', 3_600_000), entry('short', '1', 600_000)])
    expect(await lives()).toEqual(Array(3).fill(expect.closeTo(3_600_000, -5)))
    await table.write('caller', [entry('endless')])
    expect(await lives()).toEqual([-1, -1, -1])
    await table.remove('endless')
    await table.remove('long')
    expect(await lives()).toEqual(Array(3).fill(expect.closeTo(600_000, -5)))
    await table.remove('short')
    expect(await lives()).toEqual([expect.closeTo(60_000, -5)])
  })

  test('a full table drops what was written longest ago, and one write clears 10,000 expired entries', async () => {
    let now = 1_700_000_000_000
    const table = tableOf(redis.store({ prefix: 'full', clock: () => now }))
    const entries = Array.from({ length: 10_250 }, (_, index) => entry(`id-${index}`, String(index), 1000))
    const kept = entries.slice(250).map(({ text }) => text)
    while (entries.length > 0) await table.write('caller', entries.splice(0, 250))
    expect(await textsOf(table)).toEqual(kept)
    now += 1000
    expect(await textsOf(table)).toEqual([])
    await table.write('caller', [entry('new')])
    expect(await command('HLEN', 'full:v1:admin:{test:api}:entries')).toBe(2)
    expect(await table.remove('id-9000')).toBe(false)
  })

  test('a known version brings no entries, and none comes again after FLUSHALL', async () => {
    const table = tableOf(redis.store())
    await table.write('caller', [entry('a', '1')])
    const { version } = await table.read('caller')
    expect(await table.read('background', version)).toEqual({ version, entries: undefined })
    await command('FLUSHALL')
    expect(await table.read('background', version)).toMatchObject({ entries: [] })
    await table.write('caller', [entry('a', '2')])
    expect(await table.read('background', version)).toMatchObject({ entries: [{ text: '2' }] })
  })

  test('a field that something else wrote is ignored with a warning', async () => {
    const warnings = captureWarnings()
    const { name, instance } = redis.instances()
    await instance({ limit: 10, admin: true }).admin.override({ limit: 3 })
    await command('HSET', `spillway:v1:admin:{overrides:${name}}:entries`, 'stray', 'text')
    expect(await instance({ limit: 10, admin: true }).consume('key')).toMatchObject({ limit: 3 })
    expect(warnings).toContainEqual(expect.objectContaining({ code: 'SPILLWAY_BAD_ADMIN_DATA' }))
  })

  test('a limiter sends no command for each request, and none at all without admin', async () => {
    const server = await ownRedis()
    const store = redisStore({ client: await connected(clients[0].single(server.port)), timeout })
    async function scriptCallsOf(limiter) {
      await server.command('CONFIG', 'RESETSTAT')
      for (let call = 0; call < 200; call++) await limiter.consume(`key-${call}`)
      await setTimeout(1100)
      return Number(/cmdstat_evalsha:calls=(\d+)/.exec(await server.command('INFO', 'commandstats'))[1])
    }
    expect(await scriptCallsOf(createLimiter({ name: 'plain', limit: 10, store }))).toBe(200)
    expect(await server.command('KEYS', '*admin*')).toEqual([])
    expect(await scriptCallsOf(createLimiter({ name: 'api', limit: 10, admin: true, store }))).toBeLessThan(220)
  })

  test('a write that ioredis resends after its caller gave up does not undo a later one', async () => {
    const relay = await startRelay(redis.server.port)
    const client = await connected(
      clients[0].single(relay.port, { retryStrategy: () => 50, maxRetriesPerRequest: null }),
    )
    const first = tableOf(redisStore({ client, prefix: 'resent', timeout: 700 }))
    const second = tableOf(redis.store({ prefix: 'resent' }))
    await first.write('caller', [entry('a', '0')])
    relay.loseNextReply({ stayDown: true })
    await expect(first.write('caller', [entry('a', '1')])).rejects.toThrow('did not answer')
    await second.write('caller', [entry('a', '2')])
    relay.resume()
    await client.ping()
    expect(await textsOf(second)).toEqual(['2'])
  })

  test('a lazy client with a keyPrefix is connected by the first call', async () => {
    const client = await connected(
      clients[0].single(redis.server.port, { wait: false, lazyConnect: true, keyPrefix: 'app:' }),
    )
    await tableOf(redisStore({ client, timeout })).write('caller', [entry('a')])
    expect(await command('KEYS', 'app:spillway:v1:admin:{test:api}:*')).toHaveLength(3)
  })
})

for (const { name, single, sentinel } of clients) {
  describeRedis(`admin's calls through ${name}`, () => {
    test('on a frozen Redis, a background call starts no outage, and no write runs late', async () => {
      const warnings = captureWarnings()
      const server = await ownRedis()
      const client = await connected(single(server.port))
      const table = tableOf(redisStore({ client, timeout: 700 }))
      await table.write('caller', [entry('a', '1')])
      server.freeze()
      await expect(table.write('background', [entry('a', '2')])).rejects.toThrow('did not answer')
      await expect(table.read('background')).rejects.toThrow('is not answering')
      expect(warnings).toEqual([])
      await expect(table.remove('a')).rejects.toThrow('did not answer')
      server.thaw()
      expect(await vi.waitFor(() => textsOf(table), patience)).toEqual(['1'])
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }])

      const lost = once(client, name.startsWith('ioredis') ? 'close' : 'error')
      await Promise.all([server.kill(), lost.catch(() => {})])
      await expect(table.read('background')).rejects.toThrow('is not connected')
    })

    test('they work behind Sentinel', async () => {
      const { port } = await ownRedis()
      const watcher = await startRedis({ sentinelConfig: `sentinel monitor main ${host} ${port} 1` })
      onTestFinished(() => watcher.stop())
      const table = tableOf(redisStore({ client: await connected(sentinel([watcher.port], 'main')), timeout }))
      await table.write('caller', [entry('a', '"é"')])
      expect(await textsOf(table)).toEqual(['"é"'])
    })
  })
}

describeRedis('admin for an ACL user', () => {
  async function start(rules) {
    const warnings = captureWarnings()
    const server = await ownRedis()
    await server.command('ACL', 'SETUSER', 'spillway', ...rules)
    const client = await connected(clients[0].single(server.port, { username: 'spillway', password: 'your-password' }))
    const store = redisStore({ client, timeout })
    return { warnings, server, store, limiter: createLimiter({ name: randomUUID(), limit: 10, admin: true, store }) }
  }

  test("the manual's line allows it all", async () => {
    const { warnings, server, store, limiter } = await start(documentedRules)
    await limiter.admin.override({ limit: 3 })
    await limiter.consume('key')
    await limiter.block('key', '1m')
    const lists = [await limiter.admin.overrides(), await limiter.admin.top(), await limiter.admin.blocked()]
    expect(lists).toMatchObject([[{ limit: 3 }], [{ key: 'key' }], [{ key: 'key' }]])
    expect(await limiter.admin.clearOverride()).toBe(true)
    await vi.waitFor(async () => expect(await listedLimiters(store)).toHaveLength(1), patience)
    expect(warnings).toEqual([])
    expect(JSON.stringify(await server.command('ACL', 'LOG'))).not.toContain('lua')
  })

  test.each(['PERSIST', 'HMGET', 'ZADD'])(
    'without %s, a change is refused whole, and decisions go on',
    async (lacking) => {
      const { warnings, server, limiter } = await start([...documentedRules, `-${lacking}`])
      const message = expect.stringContaining(`may not run ${lacking}`)
      for (const limit of [3, 4])
        await expect(limiter.admin.override({ limit })).rejects.toMatchObject({ cause: { message } })
      expect(await limiter.consume('key')).toMatchObject({ limit: 10, degraded: false })
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_CALL_FAILED', message }])
      await vi.waitFor(async () => expect(await server.command('KEYS', '*admin*')).toEqual([]))
    },
  )
})
