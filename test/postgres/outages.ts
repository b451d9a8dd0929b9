import pg from 'pg'
import { expect, vi } from 'vitest'
import { patience } from '../redis/failures/instance.ts'

async function setReadOnly({ server }, value) {
  await server.sql(`ALTER SYSTEM SET default_transaction_read_only = ${value}`)
  await server.sql('SELECT pg_reload_conf()')
  const shown = () => server.sql('SHOW default_transaction_read_only')
  await vi.waitFor(async () => expect(await shown()).toEqual([{ default_transaction_read_only: value }]), patience)
}

/** Each open connection of the role `app`, and each of PgBouncer's for it. */
export const terminateApp = (server) =>
  server.sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = 'app'")

const SILENCE = /within 400 ms/
let locker: pg.Client

/**
 * Ways for PostgreSQL to fail the role `app`, and to come back. `cause` is what the warning must say. PgBouncer may keep
 * a client waiting instead of passing on why it has no connection to the server.
 */
export const killed = {
  name: 'killed',
  cause: /ECONNREFUSED|ECONNRESET|terminat/,
  hiddenByPgBouncer: true,
  begin: ({ server }) => server.kill(),
  end: ({ server }) => server.restart(),
}

export const frozen = {
  name: 'frozen',
  cause: SILENCE,
  begin: ({ server }) => server.freeze(),
  end: ({ server }) => server.resume(),
}

export const outages = [
  killed,
  frozen,
  {
    name: 'read-only',
    cause: /read-only/,
    begin: (postgres) => setReadOnly(postgres, 'on'),
    end: (postgres) => setReadOnly(postgres, 'off'),
  },
  {
    name: 'out of connections',
    cause: /too many connections/,
    hiddenByPgBouncer: true,
    async begin({ server }) {
      await server.sql('ALTER ROLE app CONNECTION LIMIT 0')
      await terminateApp(server)
    },
    end: ({ server }) => server.sql('ALTER ROLE app CONNECTION LIMIT -1'),
  },
  {
    name: 'locked against writes, as by a migration',
    cause: SILENCE,
    async begin({ server }) {
      locker = new pg.Client(server.connection)
      await locker.connect()
      await locker.query('BEGIN; LOCK TABLE spillway_usage IN SHARE MODE')
    },
    end: () => locker.end(),
  },
  {
    name: 'without the right to write',
    cause: /permission denied for table spillway_usage/,
    begin: ({ server }) => server.sql('REVOKE INSERT, UPDATE, DELETE ON spillway_usage FROM app'),
    end: ({ server }) => server.sql('GRANT INSERT, UPDATE, DELETE ON spillway_usage TO app'),
  },
]
