import { usePostgres } from '../postgres/fixture.ts'
import { describeRoutes } from '../postgres/servers.ts'
import { describeAdmin } from './suite.ts'

describeRoutes('admin on PostgreSQL', (route) => {
  const postgres = usePostgres(route)
  describeAdmin('the PostgreSQL store', (clock) => postgres.store({ clock }))
})
