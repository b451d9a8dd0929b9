import { createLimiter } from '@spillway/core'
import { beforeAll, expect, test } from 'vitest'
import { statementsFor } from '../../packages/postgres/dist/sql.js'
import { tableNamed } from '../../packages/postgres/dist/table.js'
import { contend } from '../stores/contend.ts'
import { raceParts } from '../stores/parts-race.ts'
import { testRace } from '../stores/race.ts'
import { timeout, usePostgres } from './fixture.ts'
import { describeRoutes } from './servers.ts'

describeRoutes('four processes', (route) => {
  const postgres = usePostgres(route, { settings: { deadlock_timeout: '20ms' } })
  const connection = () => ({ library: 'pg', url: postgres.front.url, timeout })
  beforeAll(() => postgres.server.sql('CREATE TABLE counters (name text PRIMARY KEY, n integer)'))

  testRace({
    connection,
    store: postgres.store,
    async expectNoSlots(name) {
      const limiter = createLimiter({ name, store: postgres.store(), algorithm: 'concurrency', limit: 3 })
      expect(await limiter.peek('key')).toMatchObject({ remaining: 3, degraded: false })
    },
  })

  test('use exactly what they admit of several limits', async () => {
    expect(await raceParts(connection(), postgres.store())).toBe(150)
  }, 60_000)

  test('never deadlock on crossing keys, whether their rows are new or not', async () => {
    await contend(connection(), postgres.store(), [1, 4, 16, 16], { keys: 40, parts: 3, rounds: 15 })
    expect(postgres.server.log()).not.toMatch(/deadlock detected/)
  }, 60_000)

  test('do not wait for a row that they took for missing, and that another has since made and locked', async () => {
    await createLimiter({ name: 'makes the table', store: postgres.store() }).consume('key')
    const { write } = statementsFor(tableNamed('spillway_usage'))
    const row = JSON.stringify([{ key: 'crossed', revision: 1, records: [], expires: 4e9, new: true }])
    expect((await postgres.pool.query(write, [row, 0, 4e9])).rows).toEqual([])
    const holder = await postgres.pool.connect()
    try {
      await holder.query("BEGIN; SELECT FROM spillway_usage WHERE key = 'crossed' FOR NO KEY UPDATE")
      expect((await postgres.pool.query(write, [row, 0, 4e9])).rows).toEqual([{ key: 'crossed' }])
    } finally {
      await holder.query('ROLLBACK')
      holder.release()
    }
  })

  test('starve no process on a hot key, not even a slow one with a single call in flight', async () => {
    // The others write many times between its read and its write. Its calls must be decided all the same.
    await contend(connection(), postgres.store(), [1, 64, 64, 64], {
      keys: 1,
      parts: 1,
      rounds: 5,
      slowMs: 25,
      timeout: '5s',
    })
  }, 60_000)
})
