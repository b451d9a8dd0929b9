import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { hour } from '../conformance/fixture.ts'
import { expectThrown } from '../core/thrown.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { policy } from '../redis/failures/instance.ts'
import { together } from '../redis/fixture.ts'
import { usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

describe("the PostgreSQL store's options", () => {
  // It never connects.
  const pool = new pg.Pool()

  test.each([
    ['pool', undefined],
    ['pool', null],
    ['pool', {}],
    ...['', 7, null, 'a b', 'a"b', "a'b", 'a;b', 'a\0', 'a\nb', 'a.b.c', '.a', 't'.repeat(41)].map((name) => [
      'table',
      name,
    ]),
    ['table', 'x"; DROP TABLE users; --'],
    ['timeout', 0],
    ['timeout', '250'],
    ['clock', 5],
    ['fallback', 'memory'],
  ])('refuses a %s of %j', (option, value) => {
    expectThrown(() => postgresStore({ pool, [option]: value }), 'SPILLWAY_INVALID_OPTION', [option])
  })

  test('refuses an unknown option', () => {
    expectThrown(() => postgresStore({ pool, tableName: 'a' }), 'SPILLWAY_UNKNOWN_OPTION', ['tableName'])
  })

  test('refuses a URL or a client for a pool, without repeating its password', () => {
    const url = 'postgres://user:hunter2@127.0.0.1/app'
    for (const wrong of [url, new pg.Client(url), { connectionString: url }]) {
      expectThrown(() => postgresStore({ pool: wrong }), 'SPILLWAY_INVALID_OPTION', ['new Pool()'])
      expect(() => postgresStore({ pool: wrong })).not.toThrow(/hunter2/)
    }
  })

  test('needs a limiter with a name', () => {
    expect(() => createLimiter({ store: postgresStore({ pool }) })).toThrow(/"name"/)
  })
})

describePostgres('the PostgreSQL store', () => {
  const postgres = usePostgres()

  test('carries numbers up to 2^53 exactly, and takes a timeout of any length', async () => {
    const limit = Number.MAX_SAFE_INTEGER
    const limiter = postgres.instances({ timeout: '365d' }).instance({ ...policy, limit })
    expect(await limiter.consume('key', { cost: 2 })).toMatchObject({ remaining: limit - 2, degraded: false })
    expect(await limiter.consume('key', { cost: limit - 3 })).toMatchObject({ remaining: 1, degraded: false })
    await limiter.block('key', limit)
    expect(await limiter.peek('key')).toMatchObject({ allowed: false, degraded: false })
  })

  test.each([50, -24_000])("the database's clock decides the period when this one is %i hours off", async (hours) => {
    const { now } = Date
    const limiter = postgres.instances().instance({ ...policy, window: 'day', anchor: new Date(now() + 2 * hour) })
    const skew = vi.spyOn(Date, 'now').mockImplementation(() => now() + (hours - 7) * hour)
    onTestFinished(() => skew.mockRestore())
    const { resetMs, degraded } = await limiter.consume('key')
    expect(degraded).toBe(false)
    expect(Math.ceil(resetMs / 60_000)).toBe(120)
  })

  test('stays exact, and keeps its connections, where transactions are serializable by default', async () => {
    const warnings = captureWarnings()
    const pool = postgres.newPool({ options: '-c default_transaction_isolation=serializable' })
    const closed = vi.fn()
    pool.on('remove', closed)
    const { instance } = postgres.instances({ pool })
    const limiters = [0, 1, 2, 3].map(() => instance({ ...policy, limit: 1000 }))
    await together(4, async (index) => {
      for (let call = 0; call < 50; call++) await limiters[index].consume('key')
    })
    expect(await limiters[0].peek('key')).toMatchObject({ remaining: 800, degraded: false })
    expect(closed).not.toHaveBeenCalled()
    expect(warnings).toEqual([])
  })

  test('50,000 calls may wait, and the next is decided at once, with a warning', async () => {
    const warnings = captureWarnings()
    const limiter = postgres.instances().instance({ ...policy, limit: 1e6, onStoreError: 'allow' })
    const decisions = await together(50_002, () => limiter.consume('key'))
    expect(decisions.filter(({ degraded }) => degraded)).toHaveLength(2)
    expect(await limiter.peek('key')).toMatchObject({ remaining: 950_000, degraded: false })
    expect(warnings).toEqual([
      warning('SPILLWAY_STORE_CALL_FAILED', expect.stringContaining('50000 calls are waiting')),
    ])
  })
})
