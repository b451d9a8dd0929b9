// Rows that are in users' databases. If one of these fails, the format has changed and needs a new version.
import { randomUUID } from 'node:crypto'
import { consumeAll, createLimiter } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { epoch, outcome } from '../conformance/fixture.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

const minute = { limit: 10, window: '1m' }
const later = epoch + 1000

/** Each is charged 2, and then 3 a second later. Then comes `step`. */
const cases = [
  { policy: { algorithm: 'fixed-window', ...minute }, records: '[["fw60000",7,1767225601000,59000,10,10,-59000,5]]' },
  {
    policy: { algorithm: 'token-bucket', ...minute },
    records: '[["tb60000",7,1767225601000,29000,10,10,1000,290000]]',
  },
  {
    policy: { algorithm: 'leaky-bucket', ...minute, maxWait: '1m' },
    records: '[["lb60000",7,1767225601000,29000,10,10,1000,290000]]',
  },
  {
    policy: { algorithm: 'sliding-window', ...minute },
    records: '[["sw60000",7,1767225601000,60000,10,10,1000,5,[0,2,1000,3]]]',
  },
  {
    policy: { algorithm: 'sliding-window-counter', ...minute },
    records: '[["sc60000",7,1767225601000,119000,10,10,1000,5,0]]',
  },
  {
    policy: { algorithm: 'concurrency', limit: 10, lease: '1m' },
    records: '[["cc",7,1767225601000,60000,10,10,1000,5,[["slot-1",2,60000],["slot-2",3,61000]]]]',
  },
  {
    policy: { algorithm: 'fixed-window', limit: 10, window: 'month' },
    step: (limiter) => limiter.grant('key', 4),
    records: '[["fwmonth",7,1767225601000,2678399000,10,10,-2678399000,5,4]]',
  },
  {
    policy: { algorithm: 'fixed-window', ...minute, blockFor: ['1m', '1h'] },
    step: (limiter) => limiter.consume('key', { cost: 6 }),
    records:
      '[["fw60000",7,1767225601000,59000,10,10,-59000,5],["lockouts",7,1767225601000,86460000,1,1,-86460000,1,86400000],["block",7,1767225601000,60000,1,1,-60000,1]]',
  },
  {
    policy: { limit: 60, window: '1m', warmUp: '30s' },
    records:
      '[["tb60000:warm",7,1767225601000,30000,60,60,1000,806250,[1000,1000,15000,10000,31000]],["tb60000",7,1767225601000,4000,60,60,1000,240000]]',
  },
  {
    policy: minute,
    step: (limiter) => limiter.consume('key', { plan: { ...minute, burst: 2 } }),
    records: '[["tb60000",7,1767225601000,29000,10,2,1000,120000,[170000,10]]]',
  },
]

describePostgres('format 1', () => {
  const postgres = usePostgres()
  const query = async (text, values) => (await postgres.pool.query(text, values)).rows
  const rowOf = async (key) => (await query('SELECT * FROM spillway_usage WHERE key = $1', [key]))[0]
  const insert = (key, format, records) =>
    query("INSERT INTO spillway_usage VALUES ($1, $2, 1, $3, now() + interval '1 hour')", [key, format, records])
  beforeAll(() => postgres.instances().instance().peek('key'))

  test.each(cases)('is written and read for $policy', async ({ policy, step, records }) => {
    let now = epoch
    const [written, read] = [0, 1].map(() => postgres.instances({ clock: () => now }))
    const limiter = written.instance(policy)
    await limiter.consume('key', { cost: 2 })
    now = later
    await limiter.consume('key', { cost: 3 })
    await step?.(limiter)
    const row = await rowOf(`${written.name}:key`)
    expect(row.format).toBe(1)
    // Generations and the ids of slots are random.
    let slots = 0
    const stable = row.records
      .replace(/(\["[\w:]+",)\d+/g, (_, id) => `${id}7`)
      .replace(/[\da-f-]{36}/g, () => `slot-${++slots}`)
    expect(stable).toBe(records)

    await insert(`${read.name}:key`, 1, records)
    now += 500
    const decision = await read.instance(policy).consume('key')
    expect(decision.degraded).toBe(false)
    expect(outcome(decision)).toEqual(outcome(await limiter.consume('key')))
  })

  test.each([
    ['api', 'ip:203.0.113.7', 'api:ip:203.0.113.7'],
    ['a:b', '', 'a%3Ab:'],
    ['api', "it's", 'api:#4uPF2-s0pdo1ZHi6M0KxeYrcjh7_rKEOP6YvOUX0kKU'],
    ['my api', 'k'.repeat(128), `#5RSNZ6nBVLB3PB_AyJTCAV7kz6TTO6ZZc9m-t3b9dsk:${'k'.repeat(128)}`],
  ])('keeps the key of %j and %j', async (name, key, stored) => {
    const limiter = createLimiter({ name, store: postgres.store() })
    await limiter.consume(key)
    const { revision } = await rowOf(stored)
    await limiter.consume(key)
    expect(Number((await rowOf(stored)).revision)).toBe(Number(revision) + 1)
  })

  describe.each([
    ['of a newer format', 2, 'whatever comes', /"[\w-]+:bad" has format 2: upgrade Spillway/],
    ['that is not JSON', 1, 'oops', /"[\w-]+:bad" is damaged: delete it/],
    ['that lacks a number', 1, '[["sw60000",7,"soon"]]', /is damaged/],
    ['with a broken detail', 1, '[["sw60000",7,0,60000,10,10,0,1,null]]', /is damaged/],
  ])('a row %s', (_, format, records, message) => {
    test('is refused and left alone, and holds up no other key', async () => {
      const warnings = captureWarnings()
      const { name, instance } = postgres.instances()
      const limiter = instance({ algorithm: 'sliding-window', ...minute })
      await insert(`${name}:bad`, format, records)
      const before = await rowOf(`${name}:bad`)
      const [bad, good] = await Promise.all([limiter.consume('bad'), limiter.consume('good')])
      expect([bad.degraded, good.degraded]).toEqual([true, false])
      const parts = { good: { limiter, key: 'good' }, bad: { limiter, key: 'bad' } }
      expect((await consumeAll(parts)).degraded).toBe(true)
      expect((await limiter.consume(randomUUID())).degraded).toBe(false)
      expect(await rowOf(`${name}:bad`)).toEqual(before)
      expect(warnings).toEqual([warning('SPILLWAY_STORE_CALL_FAILED', expect.stringMatching(message))])
    })
  })
})
