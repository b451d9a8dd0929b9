import type { PostgresStoreOptions } from '@spillway/postgres'
import { Mistake } from '../mistake.js'
import { type Connect, installedClient, storePackage } from './store-kind.js'

interface Pg {
  Pool: new (options: object) => PostgresStoreOptions['pool'] & Pool
}

interface Pool {
  on(event: 'error', listener: () => void): unknown
  query(text: string): Promise<unknown>
}

export const connect: Connect = async ({ parsed }, { prefix, table, timeoutMs }) => {
  if (prefix !== undefined) throw new Mistake('--prefix is for Redis. For PostgreSQL, give --table.')
  const { postgresStore } = storePackage<typeof import('@spillway/postgres')>('@spillway/postgres', () =>
    require('@spillway/postgres'),
  )
  const pg = installedClient(['pg']).library as Pg
  const pool = new pg.Pool({ connectionString: parsed.href, fallback_application_name: 'spillway' })
  // The next call fails too, and says why.
  pool.on('error', () => {})
  const store = postgresStore({ pool, table, timeout: timeoutMs })
  await pool.query('SELECT 1')
  return store
}
