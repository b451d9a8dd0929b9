// A rolling upgrade: each release's code and today's take turns on one table.
import { beforeAll } from 'vitest'
import { RELEASED_COMMITS, releasedProblem } from '../../scripts/released.mjs'
import { describeUnless } from '../examples/programs.ts'
import { describeLaterRecords, describeUsage, useRelease } from '../stores/released.ts'
import { timeout, usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

// The first release has no PostgreSQL store.
for (const commit of RELEASED_COMMITS.slice(1)) {
  describeUnless(releasedProblem(commit), `beside release ${commit}`, () =>
    describePostgres('on one PostgreSQL', () => {
      const postgres = usePostgres()
      let pool: ReturnType<typeof postgres.newPool>
      beforeAll(() => {
        pool = postgres.newPool()
      })
      const old = (load, options) => load('postgres').postgresStore({ pool, timeout, ...options })
      const start = useRelease(commit, { old, current: postgres.store })
      describeUsage(start)
      describeLaterRecords(start)
    }),
  )
}
