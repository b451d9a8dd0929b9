import { createLimiter } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { FENCE, read } from '../docs/pages.ts'
import { patience, policy } from '../redis/failures/instance.ts'
import { together } from '../redis/fixture.ts'
import { usePostgres } from './fixture.ts'
import { describePostgres } from './servers.ts'

describePostgres("the tables' schema and rights", () => {
  const postgres = usePostgres()
  const sql = (text, values) => postgres.server.sql(text, values)
  const limiterOn = (pool, table, admin = false) =>
    createLimiter({ ...policy, limit: 5, name: 'api', admin, store: postgres.store({ pool, table }) })

  describe('search_path', () => {
    const tenants = ['one', 'two', `"it's ""$$"""`]
    beforeAll(() =>
      sql(`CREATE ROLE tenant LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
        ${tenants.map((schema) => `CREATE SCHEMA ${schema} AUTHORIZATION tenant`).join(';')}`),
    )
    const schemasOf = async (table) =>
      (await sql('SELECT schemaname FROM pg_tables WHERE tablename = $1 ORDER BY 1', [table])).flatMap(Object.values)

    /** Each time that it lends a connection, that has the next of `paths`. */
    function poolOver(paths, { first = 0, ...options } = {}) {
      let next = first
      const pool = postgres.newPool(options)
      return pool.on('acquire', (client) => void client.query(`SET search_path = ${paths[next++ % paths.length]}`))
    }

    test.each(['postgres', 'tenant'])(
      'instances of the role %s share one table, whatever their paths',
      async (user) => {
        const table = `shared_${user}`
        const limiters = [0, 1, 2].map((first) => limiterOn(poolOver(tenants, { first, user }), table, true))
        const decisions = []
        for (let round = 0; round < 5; round++)
          decisions.push(...(await together(3, (at) => limiters[at].consume('key'))))
        expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
        expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(5)
        await limiters[0].admin.override({ limit: 7 })
        expect(await limiters[1].admin.overrides()).toMatchObject([{ limit: 7 }])
        expect(await schemasOf(table)).toHaveLength(1)
        expect(await schemasOf(`${table}_admin`)).toEqual(await schemasOf(table))
      },
    )

    test('a table that was made on one path is found from the others, and the admin table goes beside it', async () => {
      await limiterOn(postgres.pool, 'two.earlier').consume('key')
      await sql(`ALTER TABLE two.earlier SET SCHEMA ${tenants[2]}`)
      for (const first of [0, 1, 2]) {
        const limiter = limiterOn(poolOver(tenants, { first }), 'earlier', true)
        expect(await limiter.consume('key')).toMatchObject({ remaining: 3 - first, degraded: false })
      }
      await expect.poll(() => schemasOf('earlier_admin'), patience).toEqual([`it's "$$"`])
    })

    test('deployments that keep apart by their paths stay apart', async () => {
      for (const schema of ['one', 'two']) {
        const pool = postgres.newPool({ options: `-c search_path=${schema}` })
        expect(await limiterOn(pool, 'apart').consume('key')).toMatchObject({ remaining: 4 })
        expect(await limiterOn(poolOver([schema]), 'apart').consume('key')).toMatchObject({ remaining: 3 })
      }
      expect(await schemasOf('apart')).toEqual(['one', 'two'])
    })

    test('a table may have the name of a collation', async () => {
      expect(await limiterOn(postgres.pool, 'C', true).consume('key')).toMatchObject({ degraded: false })
    })
  })

  describe('default privileges', () => {
    beforeAll(() =>
      sql(`CREATE ROLE anon; CREATE ROLE "Web User"; CREATE ROLE app LOGIN; GRANT CREATE ON SCHEMA public TO app;
        ALTER DEFAULT PRIVILEGES FOR ROLE postgres, app IN SCHEMA public GRANT ALL ON TABLES TO anon;
        ALTER DEFAULT PRIVILEGES FOR ROLE postgres, app GRANT ALL ON TABLES TO "Web User", PUBLIC`),
    )
    async function rolesIn(table) {
      const rights = 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE'
      const roles = ['anon', 'Web User', 'public', 'app']
      const statement = 'SELECT role FROM unnest($1::name[]) AS role WHERE has_table_privilege(role, $2::text, $3)'
      return (await sql(statement, [roles, table, rights])).flatMap(Object.values)
    }

    test.each(['closed', 'public.closed_too'])('open neither table of the store %s', async (table) => {
      const limiter = limiterOn(postgres.newPool({ user: 'app' }), table, true)
      await limiter.admin.override({ limit: 7 })
      expect(await limiter.consume('key')).toMatchObject({ remaining: 6, degraded: false })
      expect([await rolesIn(table), await rolesIn(`${table}_admin`)]).toEqual([['app'], ['app']])
    })

    test("a table that an operator's role adds is open to the app, and grants on the other one stay", async () => {
      await limiterOn(postgres.newPool({ user: 'app' }), 'operated').consume('key')
      await sql('GRANT SELECT ON operated TO "Web User"')
      await limiterOn(postgres.pool, 'operated', true).admin.override({ limit: 7 })
      expect([await rolesIn('operated'), await rolesIn('operated_admin')]).toEqual([['Web User', 'app'], ['app']])
    })

    test("open neither table of the manual's SQL", async () => {
      for (const { groups } of read('docs/postgres.md').matchAll(FENCE)) {
        if (groups.language === 'sql') await sql(groups.code)
      }
      expect([await rolesIn('spillway_usage'), await rolesIn('spillway_usage_admin')]).toEqual([['app'], ['app']])
    })
  })
})
