import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { listedLimiters } from '@spillway/core/internal'
import * as today from '@spillway/postgres'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeLastRelease, fleet, newPlace, patience, testLosses, testUpkeep } from '../admin/fleet.ts'
import { timeout, usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

describePostgres('a fleet with admin on PostgreSQL', () => {
  const postgres = usePostgres()
  const sql = (text) => postgres.server.sql(text)
  const servers = {
    store: (table, library = today) => library.postgresStore({ pool: postgres.pool, table, timeout }),
    losses: {
      TRUNCATE: (table) => sql(`TRUNCATE ${table}_admin`),
      'DROP TABLE': (table) => sql(`DROP TABLE ${table}_admin`),
    },
  }
  testLosses(servers)
  testUpkeep(servers)
  describeLastRelease(servers)

  test('what has ended stays within a bound', async () => {
    const { place, start } = fleet(servers)
    const limiter = start()
    await limiter.admin.override({ limit: 1 })
    await sql(`INSERT INTO ${place}_admin SELECT 1, 'overrides', 'api', 'id' || age, 0, '{}', at, at, 'Infinity'
      FROM generate_series(1, 1500) AS age, LATERAL (SELECT ${Date.now()} - age AS at) AS ended`)
    await limiter.admin.clearOverride({ key: 'key' })
    const [{ count }] = await sql(`SELECT count(*)::int FROM ${place}_admin WHERE kind = 'overrides'`)
    expect(count).toBe(1003)
    expect(await limiter.admin.overrides()).toHaveLength(1)
  })

  test('a hundred busy limiters, 20 ms away, share their statements and get an override within 2 seconds', async () => {
    const table = newPlace()
    const pool = postgres.newPool()
    let statements = 0
    pool.on('connect', (client) => {
      const query = client.query.bind(client)
      client.query = async (...call) => {
        if (JSON.stringify(call[0]).includes(`${table}_admin`)) statements++
        await setTimeout(20)
        return query(...call)
      }
    })
    const stores = [today.postgresStore({ pool, table, timeout }), servers.store(table)]
    onTestFinished(() => Promise.all(stores.map((store) => store.close())))
    const policy = { limit: 1, window: '1h', blockFor: '1h', admin: true }
    const hundredOn = (store) =>
      Array.from({ length: 100 }, (_, index) => createLimiter({ ...policy, name: `api-${index}`, store }))
    const limiters = hundredOn(stores[0])
    for (let call = 0; call < 2; call++) await Promise.all(limiters.map((limiter) => limiter.consume('flood')))
    await vi.waitFor(async () => expect(await listedLimiters(stores[1])).toHaveLength(100), patience)

    const operators = hundredOn(stores[1])
    await Promise.all(operators.map(({ admin }) => admin.override({ limit: 5 })))
    const limits = () => Promise.all(limiters.map(async (limiter) => (await limiter.peek('key')).limit))
    await vi.waitFor(async () => expect(await limits()).toEqual(Array(100).fill(5)), { timeout: 2000 })
    await stores[0].close()
    expect(statements).toBeLessThan(40)
    for (const { admin } of [operators[0], operators[99]]) {
      expect([await admin.top(), await admin.blocked()]).toMatchObject([[{ key: 'flood' }], [{ key: 'flood' }]])
    }
  })
})
