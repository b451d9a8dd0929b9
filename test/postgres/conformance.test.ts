import { describeStore } from '../conformance/suite.ts'
import { usePostgres } from './fixture.ts'
import { describeRoutes } from './servers.ts'

describeRoutes('conformance', (route) => {
  const postgres = usePostgres(route)
  // The random tests are about the arithmetic, which is the memory store's own and gets them in full there.
  describeStore('the PostgreSQL store', (clock) => postgres.store({ clock }), { effort: 0.1 })
})
