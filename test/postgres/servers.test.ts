import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { usePostgres } from './fixture.ts'
import { describeRoutes } from './servers.ts'

describeRoutes('the server that the tests start', (route) => {
  const postgres = usePostgres(route, { password: 'p@ss word' })

  test('answers no open connection while frozen, and keeps its data across a crash', async () => {
    await postgres.pool.query('CREATE TABLE kept AS SELECT 7 AS n')
    postgres.server.freeze()
    const answer = postgres.pool.query('SELECT 1')
    expect(await Promise.race([answer, sleep(100, 'silent')])).toBe('silent')
    postgres.server.resume()
    await answer
    await postgres.server.restart()
    await expect.poll(() => postgres.front.sql('TABLE kept'), { timeout: 10_000 }).toEqual([{ n: 7 }])
  })
})
