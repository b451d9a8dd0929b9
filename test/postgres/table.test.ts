import { createLimiter } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { FENCE, read } from '../docs/pages.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { patience, policy, promptly, untilShared } from '../redis/failures/instance.ts'
import { together } from '../redis/fixture.ts'
import { usePostgres } from './fixture.ts'
import { instance } from './instance.ts'
import { describeRoutes } from './servers.ts'

const migration = [...read('docs/postgres.md').matchAll(FENCE)].find(({ groups }) => groups.language === 'sql').groups
  .code

describeRoutes('the table', (route) => {
  const postgres = usePostgres(route)
  const sql = (text, values) => postgres.server.sql(text, values)
  const limiterOn = (table, options = policy) =>
    createLimiter({ name: 'api', store: postgres.store({ table }), ...options })
  const count = async (table) => Number((await sql(`SELECT count(*) FROM ${table}`))[0].count)

  async function shapeOf(table) {
    const shape = await sql(
      `SELECT attname, format_type(atttypid, atttypmod), attnotnull, attcollation, reloptions,
        ARRAY (SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = attrelid ORDER BY 1) AS indexes
      FROM pg_attribute JOIN pg_class ON oid = attrelid WHERE attrelid = $1::regclass AND attnum > 0 ORDER BY attnum`,
      [table],
    )
    return JSON.stringify(shape).replaceAll(table, 'table')
  }

  test("a role that may not create it is told so, and the manual's SQL is all that it needs", async () => {
    const warnings = captureWarnings()
    await sql('CREATE ROLE app LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC')
    const { limiter } = instance({ ...postgres.front.connection, user: 'app' }, { timeout: 1500 })
    expect(await promptly(() => limiter.consume('key'))).toMatchObject({ allowed: true, degraded: true })

    await sql(`${migration}; INSERT INTO spillway_usage VALUES ('old:key', 1, 1, '[]', '2020-01-01')`)
    await untilShared(limiter)
    expect(await limiter.consume('key')).toMatchObject({ remaining: 8, degraded: false })
    await expect.poll(() => sql("SELECT key FROM spillway_usage WHERE key = 'old:key'"), patience).toEqual([])
    const cause = /"spillway_usage" is missing, and creating it failed: permission denied for schema public/
    expect(warnings).toEqual([warning('SPILLWAY_STORE_DOWN', expect.stringMatching(cause))])

    await limiterOn('made_by_store').consume('key')
    expect(await shapeOf('spillway_usage')).toEqual(await shapeOf('made_by_store'))
  })

  test('is made once by instances that start together', async () => {
    for (const table of ['raced_1', 'raced_2', 'raced_3']) {
      const decisions = await together(8, () => limiterOn(table).consume('key'))
      expect(decisions.filter(({ degraded }) => degraded)).toEqual([])
      expect(decisions.map(({ remaining }) => remaining).sort()).toEqual([2, 3, 4, 5, 6, 7, 8, 9])
    }
  })

  test('is made again if it is dropped', async () => {
    const limiter = limiterOn('dropped')
    await limiter.consume('key')
    await sql('DROP TABLE dropped')
    expect(await limiter.consume('key')).toMatchObject({ remaining: 9, degraded: false })
  })

  test('may have a schema, capitals, a hyphen or a reserved word for a name', async () => {
    await sql('CREATE SCHEMA "My-App"')
    for (const [table, quoted] of [
      ['My-App.Limits', '"My-App"."Limits"'],
      ['select', '"select"'],
      [' padded\n', 'padded'],
      ['t'.repeat(40), 't'.repeat(40)],
    ]) {
      expect(await limiterOn(table).consume('key')).toMatchObject({ remaining: 9, degraded: false })
      expect(await count(quoted)).toBe(1)
    }
  })

  test("is left alone if it is another program's", async () => {
    const warnings = captureWarnings()
    await sql("CREATE TABLE sessions AS SELECT 'api:key' AS key, timestamptz '2020-01-01' AS expires_at")
    const { limiter } = instance(postgres.front.connection, { table: 'sessions', name: 'api' })
    expect((await limiter.consume('key')).degraded).toBe(true)
    expect(warnings).toContainEqual(warning('SPILLWAY_STORE_DOWN', expect.stringContaining('"format" does not exist')))
    expect(await count('sessions')).toBe(1)
  })

  test('keeps keys and names of any text apart, in short rows', async () => {
    const long = 'x'.repeat(100_000)
    const keys = [
      '',
      'NULL',
      'null',
      "'",
      '"',
      '\\',
      '$1',
      '{a,b}',
      'a,b',
      "'); DROP TABLE texts; --",
      'a\0',
      'a',
      'probe',
    ]
    keys.push('\\u0000', '\ud800', '\ud801', '\ufffd', '😀', '\r\n', '%', `${long}1`, `${long}2`)
    const store = postgres.store({ table: 'texts' })
    const limiters = ['api', `'"); --${long}`].map((name) => createLimiter({ ...policy, name, store }))
    for (const remaining of [9, 8]) {
      const decisions = await Promise.all(limiters.flatMap((limiter) => keys.map((key) => limiter.consume(key))))
      expect(decisions).toMatchObject(decisions.map(() => ({ remaining, degraded: false })))
    }
    const rows = await sql('SELECT key FROM texts')
    expect(rows).toHaveLength(keys.length * 2)
    for (const { key } of rows) expect(key).toMatch(/^[\w#:-]{1,100}$/)
  })

  describe('expiry', () => {
    test('a row ends soon after its longest usage, and calls that charge nothing make none', async () => {
      const limiter = limiterOn('lives', {
        policies: [
          { limit: 5, window: '1s' },
          { ...policy, window: '1d' },
        ],
      })
      await Promise.all([
        limiter.peek('key'),
        limiter.consume('key', { cost: 0 }),
        limiter.consume('key', { cost: 99 }),
      ])
      expect(await count('lives')).toBe(0)
      await limiter.consume('key')
      const [{ seconds }] = await sql(
        "SELECT extract(epoch FROM expires_at - now() - interval '1 day')::int AS seconds FROM lives",
      )
      expect(seconds).toBeGreaterThan(60)
      expect(seconds).toBeLessThanOrEqual(120 + 15)
    })

    test('a record that has ended leaves its row at the next write', async () => {
      const limiter = limiterOn('pruned')
      await limiter.consume('key', { plan: { ...policy, window: '20ms' } })
      const idsAfterWrite = async () => {
        await limiter.consume('key', { plan: { ...policy, limit: 1e6 } })
        return JSON.parse((await sql('TABLE pruned'))[0].records).map(([id]) => id)
      }
      await expect.poll(idsAfterWrite, patience).toEqual(['fw3600000'])
    })

    test('expired rows go 1,000 at a time, around one that is locked, and live ones stay', async () => {
      await limiterOn('swept').consume('live')
      await sql(`CREATE TABLE deletions (size bigint);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN INSERT INTO deletions SELECT count(*) FROM gone; RETURN NULL; END';
        CREATE TRIGGER noted AFTER DELETE ON swept REFERENCING OLD TABLE AS gone EXECUTE FUNCTION note();
        INSERT INTO swept SELECT 'old:' || n, 1, 1, '[]', '2020-01-01' FROM generate_series(1, 3500) AS n`)
      const holder = await postgres.pool.connect()
      try {
        await holder.query("BEGIN; SELECT FROM swept WHERE key = 'old:1' FOR UPDATE")
        const limiter = limiterOn('swept')
        await expect.poll(() => limiter.peek('live').then(() => count('swept')), patience).toBe(2)
        expect(await sql('SELECT max(size)::int FROM deletions')).toEqual([{ max: 1000 }])
        expect((await limiter.peek('live')).remaining).toBe(9)
      } finally {
        holder.release(true)
      }
    })
  })
})
