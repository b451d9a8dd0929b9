import { fork } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { answersOf, stopInstances } from '../stores/instances.ts'
import { startDistantRelay } from './distant-relay.ts'
import { usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

const program = new URL('programs/fleet-member.mjs', import.meta.url)

describePostgres('twelve processes, 20 ms from PostgreSQL each way', () => {
  const postgres = usePostgres()

  test('admit exactly the limit at 200 calls a second, on one key and on the three limits of a login', async () => {
    const { port } = await startDistantRelay(postgres.server.port, 40)
    const settings = JSON.stringify({ connection: { ...postgres.server.connection, port } })
    const children = []
    onTestFinished(() => stopInstances(children))
    // A few at a time, so that starting them does not starve the server.
    while (children.length < 12) {
      const some = [0, 1, 2].map(() => fork(program, [settings], { execArgv: [] }))
      children.push(...some)
      await answersOf(some)
    }

    async function run(kind, calls) {
      for (const child of children) child.send({ kind, calls, everyMs: 60 })
      const reports = await answersOf(children)
      const sum = (field) => reports.reduce((total, report) => total + report[field], 0)
      return { allowed: sum('allowed'), degraded: sum('degraded'), warnings: reports.flatMap((each) => each.warnings) }
    }
    expect.soft(await run('quota', 110)).toEqual({ allowed: 1000, degraded: 0, warnings: [] })
    expect.soft(await run('login', 40)).toEqual({ allowed: 5, degraded: 0, warnings: [] })
    expect(await run('spray', 60)).toEqual({ allowed: 50, degraded: 0, warnings: [] })
  }, 60_000)
})
