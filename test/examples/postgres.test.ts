import { expect, test } from 'vitest'
import { usePostgres } from '../postgres/fixture.ts'
import { describePostgres } from '../postgres/servers.ts'
import { get, startExample, urlIn } from './start-example.ts'

describePostgres('the PostgreSQL example', () => {
  const postgres = usePostgres()

  async function statusesOfNewInstance(count: number) {
    const url = urlIn(await startExample('postgres', { DATABASE_URL: postgres.server.url }).printed('do curl'))
    const statuses = []
    while (statuses.length < count) statuses.push((await get(url)).status)
    return statuses
  }

  test('keeps its quota across instances and a crash of the database', async () => {
    expect(await statusesOfNewInstance(3)).toEqual([200, 200, 200])
    await postgres.server.restart()
    expect(await statusesOfNewInstance(3)).toEqual([200, 200, 429])
  })

  test('says what it needs', () => startExample('postgres', { DATABASE_URL: '' }).printed('Set DATABASE_URL'))
})
