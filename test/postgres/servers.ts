import pg from 'pg'
import { findPgBouncer, findPostgres, NO_PGBOUNCER, NO_POSTGRES } from '../../scripts/postgres-programs.mjs'
import * as servers from '../../scripts/postgres-server.mjs'
import { describeUnless } from '../examples/programs.ts'
import { inMatrix } from '../tiers.ts'

export const { host } = servers
const noPostgres = findPostgres() ? undefined : NO_POSTGRES
const noPgBouncer = findPgBouncer() ? undefined : NO_PGBOUNCER

/** `describe` for tests that need a server. Without one they are skipped, or under CI=true they fail. */
export function describePostgres(title: string, body: () => void) {
  return describeUnless(noPostgres, title, body)
}

export const startPostgres = async (options = {}) => withSql(await servers.startPostgres(options))
export const startPgBouncer = async (postgres, options = {}) => withSql(await servers.startPgBouncer(postgres, options))

/** It lets in every role of the server, and not only `postgres`. */
const openPgBouncer = (postgres) => startPgBouncer(postgres, { settings: { auth_user: 'postgres' } })

/** The ways to reach a server. `open` gives what to connect to, which the caller stops. */
export const routes = [
  { name: 'directly', problem: noPostgres, open: async (postgres) => postgres },
  ...inMatrix({ name: 'behind PgBouncer', problem: noPostgres ?? noPgBouncer, open: openPgBouncer }),
]

/** `describePostgres`, once for each of `routes`. */
export function describeRoutes(title: string, body: (route: (typeof routes)[number]) => void) {
  for (const route of routes) describeUnless(route.problem, `${title}, ${route.name}`, () => body(route))
}

/** `sql` resolves to the rows. It uses a connection of its own, so that it works across restarts. */
function withSql(server) {
  async function sql(text: string, values = undefined) {
    const client = new pg.Client(server.connection)
    // The query rejects too.
    client.on('error', () => {})
    await client.connect()
    try {
      return (await client.query(text, values)).rows
    } finally {
      await client.end()
    }
  }
  return { ...server, sql }
}
