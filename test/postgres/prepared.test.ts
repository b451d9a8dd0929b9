import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { usePostgres } from './fixture.ts'
import { describeRoutes } from './servers.ts'

describeRoutes("a lone call's prepared statement", (route) => {
  const postgres = usePostgres(route)
  const quota = { algorithm: 'fixed-window', limit: 100, window: '1d' }

  /** A pool of one connection, and a limiter that has made ten calls on it. PostgreSQL keeps a plan from the sixth. */
  async function start(table) {
    const warnings = captureWarnings()
    const pool = postgres.newPool({ max: 1 })
    const { name, instance } = postgres.instances({ pool, table })
    const limiter = instance(quota)
    await tenCalls(limiter, 'key')
    const prepared = async () => (await pool.query('SELECT name FROM pg_prepared_statements')).rows
    return { warnings, pool, name, instance, limiter, prepared }
  }

  async function tenCalls(limiter, key) {
    for (let call = 0; call < 10; call++) expect(await limiter.consume(key)).toMatchObject({ degraded: false })
  }

  test('is one for all stores on a table, and none behind a pooler', async () => {
    const { instance, prepared } = await start('shared')
    await tenCalls(instance(quota), 'other')
    expect(await prepared()).toHaveLength(route.name === 'directly' ? 1 : 0)
    expect(postgres.server.log()).not.toMatch(/prepared statement/)
  })

  test.each(['DISCARD ALL', 'DEALLOCATE ALL'])("loses no call to the application's %s", async (statement) => {
    const { pool, limiter, warnings } = await start('discarded')
    for (const remaining of [89, 88]) {
      await pool.query(statement)
      expect(await limiter.consume('key')).toMatchObject({ remaining, degraded: false })
    }
    expect(warnings).toEqual([])
  })

  test('outlives its table', async () => {
    const { pool, limiter, warnings } = await start('dropped')
    await pool.query('DROP TABLE dropped')
    await tenCalls(limiter, 'key')
    expect(await limiter.peek('key')).toMatchObject({ remaining: 90 })
    expect(warnings).toEqual([])
  })

  test('waits for a row that is held for a while, and charges once', async () => {
    const { name, limiter, warnings } = await start('held')
    const holder = await postgres.pool.connect()
    onTestFinished(() => holder.release(true))
    await holder.query(`BEGIN; SELECT FROM held WHERE key = '${name}:key' FOR UPDATE`)
    const decision = limiter.consume('key')
    expect(await limiter.consume('other')).toMatchObject({ remaining: 99, degraded: false })
    await sleep(200)
    await holder.query('COMMIT')
    expect(await decision).toMatchObject({ remaining: 89, degraded: false })
    expect(warnings).toEqual([])
  })

  test.runIf(route.name === 'directly')('keeps no plan that reads all of a table that was once small', async () => {
    const { pool, limiter, prepared } = await start('small')
    await pool.query('VACUUM ANALYZE small')
    await tenCalls(limiter, 'key')
    const [{ name }] = await prepared()
    const { rows } = await pool.query(`EXPLAIN EXECUTE "${name}" ('key', 1, '[]', 0, 0, 0)`)
    expect(JSON.stringify(rows)).toMatch(/small_pkey/)
    expect(JSON.stringify(rows)).not.toMatch(/Seq Scan/)
  })
})
