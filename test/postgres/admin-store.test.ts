import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createLimiter } from '@spillway/core'
import { listedLimiters, openAdmin } from '@spillway/core/internal'
import { expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { usePostgres } from './fixture.ts'
import { describePostgres, describeRoutes } from './servers.ts'

const program = fileURLToPath(new URL('programs/admin-instance.mjs', import.meta.url))
const patience = { timeout: 15_000, interval: 20 }
const entry = (id, text = '1', lifeMs = Infinity) => ({ id, text, lifeMs })
const listOf = (store, terms = {}) =>
  store[openAdmin]().table({ kind: 'test', limiterName: 'api', maxEntries: 10_000, whenFull: 'evict', ...terms })
const textsOf = async (list) => (await list.read('caller')).entries.map(({ text }) => text)

describeRoutes("admin's table in PostgreSQL", (route) => {
  // The strictest default that an application can have.
  const postgres = usePostgres(route, { settings: { default_transaction_isolation: 'serializable' } })
  const sql = (text) => postgres.server.sql(text)
  const exists = async (table) => (await sql(`SELECT to_regclass('${table}') AS name`))[0].name !== null

  test('the stored format', async () => {
    const store = postgres.store({ table: 'pinned', clock: () => 1_700_000_000_000 })
    const { admin } = createLimiter({ name: 'my api', limit: 10, admin: true, store })
    await admin.override({ limit: 5, burst: 7 }, { key: 'acme', for: '1h' })
    await admin.override({ limit: 8 })
    const rows = await sql(`SELECT format, limiter, id, ordinal::int, convert_from(body, 'UTF8'), written_at, expires_at
      FROM pinned_admin WHERE kind = 'overrides' ORDER BY ordinal, id DESC`)
    expect(rows.map(Object.values)).toEqual([
      [
        1,
        'my api',
        'K9dZ0DbKs3GNbtxNmNF-EF',
        1,
        '{"key":"acme","limit":5,"burst":7,"usages":[["base","tb60000"]]}',
        1.7e12,
        1.7e12 + 3_600_000,
      ],
      [1, 'my api', '3lwuI6FRX9-IxIWEl0yrxC', 2, '{"limit":8,"usages":[["base","tb60000"]]}', 1.7e12, Infinity],
      [1, 'my api', '#version', 2, expect.any(String), expect.closeTo(Date.now(), -5), 0],
    ])
    await store.close()
    await sql('UPDATE pinned_admin SET format = 2')
    const later = createLimiter({ name: 'my api', admin: true, store: postgres.store({ table: 'pinned' }) })
    expect(await later.admin.overrides()).toEqual([])
  })

  test('only a limiter with admin makes it, not a plain one or a reader', async () => {
    const store = postgres.store({ table: 'lazy' })
    expect(await listedLimiters(store)).toEqual([])
    expect(await listOf(store).remove('a')).toBe(false)
    expect(await exists('lazy')).toBe(false)
    await createLimiter({ name: 'plain', store }).consume('key')
    expect(await exists('lazy_admin')).toBe(false)
    const limiter = createLimiter({ name: 'api', admin: true, store })
    await vi.waitUntil(() => exists('lazy_admin'), patience)
    expect(await limiter.admin.overrides()).toEqual([])
  })

  test('a limiter that makes one call and closes its store is listed', async () => {
    const store = postgres.store({ table: 'brief' })
    await createLimiter({ name: 'api', admin: true, store }).consume('key')
    await store.close()
    expect(await listedLimiters(postgres.store({ table: 'brief' }))).toMatchObject([{ name: 'api' }])
  })

  test('a known version brings no entries, and none comes again after the table is dropped', async () => {
    const list = listOf(postgres.store({ table: 'versions' }))
    await list.write('caller', [entry('a', '1')])
    const { version } = await list.read('caller')
    expect(await list.read('background', version)).toEqual({ version, entries: undefined })
    await sql('DROP TABLE versions_admin')
    expect(await list.read('background', version)).toMatchObject({ entries: [] })
    await list.write('caller', [entry('a', '2')])
    expect(await list.read('background', version)).toMatchObject({ entries: [{ text: '2' }] })
  })

  test("text and a limiter's name stay text", async () => {
    const awkward = "'); DROP TABLE x; -- \\ $1 $$"
    const list = listOf(postgres.store(), { limiterName: awkward })
    const text = JSON.stringify(`${awkward} é 🌊 \0`)
    await list.write('caller', [entry('a', text)])
    expect(await list.write('caller', [])).toBe(true)
    expect(await textsOf(list)).toEqual([text])
  })

  test.each(['refuse', 'evict'])('six writers that race from the start keep the bound, and %s', async (whenFull) => {
    const stores = Array.from({ length: 6 }, () =>
      postgres.store({ pool: postgres.newPool(), table: `race_${whenFull}` }),
    )
    const lists = stores.map((store) => listOf(store, { maxEntries: 20, whenFull }))
    const taken = []
    await Promise.all(
      lists.map(async (list, writer) => {
        for (let round = 0; round < 8; round++) {
          const id = `${writer}-${round}`
          if (await list.write('caller', [entry(id, id)])) taken.push(id)
          // Rows that expire at once, in crossing order, for the sweeps to meet.
          const brief = ['a', 'b', 'c'].map((name) => entry(name, '1', 1))
          await listOf(stores[writer], { kind: 'abc'[round % 3] }).write(
            'background',
            writer % 2 ? brief : brief.reverse(),
          )
        }
      }),
    )
    const kept = await textsOf(lists[0])
    expect([taken.length, kept.length]).toEqual([whenFull === 'refuse' ? 20 : 48, 20])
    expect(taken).toEqual(expect.arrayContaining(kept))
  })

  test('a full list drops what was written longest ago', async () => {
    const list = listOf(postgres.store(), { limiterName: randomUUID(), maxEntries: 3 })
    for (const ids of ['abc', 'a', 'de'])
      await list.write(
        'caller',
        Array.from(ids, (id) => entry(id, id)),
      )
    expect(await textsOf(list)).toEqual(['a', 'd', 'e'])
  })

  test('a running limiter removes the expired rows of a limiter that has stopped', async () => {
    const store = postgres.store({ table: 'swept' })
    await listOf(store, { limiterName: 'stopped' }).write('caller', [entry('a', '1', 600_000)])
    await listOf(store, { limiterName: 'endless' }).write('caller', [entry('a')])
    await sql('UPDATE swept_admin SET keep_until = keep_until - 600000')
    await listOf(store).write('background', [entry('a')])
    const counts = () => sql('SELECT limiter, count(*)::int FROM swept_admin GROUP BY 1 ORDER BY 1')
    const left = ['api', 'endless'].map((limiter) => ({ limiter, count: 2 }))
    await vi.waitFor(async () => expect(await counts()).toEqual(left), patience)
  })

  test('the version of a list that was emptied expires too', async () => {
    const list = listOf(postgres.store({ table: 'emptied' }))
    await list.write('caller', [entry('a')])
    expect([await list.remove('a'), await list.remove('a')]).toEqual([true, false])
    const [row, ...more] = await sql('SELECT keep_until FROM emptied_admin')
    expect([row.keep_until - Date.now(), more]).toEqual([expect.closeTo(55_000, -4.2), []])
  })

  test('a locked admin table holds up no decision, and a change that waited for it does not run late', async () => {
    const store = postgres.store({ pool: postgres.newPool(), table: 'locked', timeout: 1000 })
    const list = listOf(store)
    await vi.waitFor(() => list.write('caller', [entry('a', '1')]), patience)
    const warnings = captureWarnings()
    const holder = await postgres.pool.connect()
    try {
      await holder.query('BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM locked_admin FOR UPDATE')
      for (const text of '234') await expect(list.write('background', [entry('a', text)])).rejects.toThrow()
      expect(await createLimiter({ name: 'plain', store }).consume('key')).toMatchObject({ degraded: false })
    } finally {
      await holder.query('COMMIT')
      holder.release()
    }
    const { entries } = await vi.waitFor(() => list.read('background'), patience)
    expect([entries, warnings]).toMatchObject([[{ text: '1' }], []])
  })

  test("an operator's change that waits for a locked row is no outage", async () => {
    const store = postgres.store({ pool: postgres.newPool(), table: 'held_change', timeout: 400 })
    await vi.waitFor(() => listOf(store).write('caller', [entry('a')]), patience)
    const warnings = captureWarnings()
    const holder = await postgres.pool.connect()
    onTestFinished(() => holder.query('ROLLBACK').finally(() => holder.release()))
    await holder.query('BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM held_change_admin FOR UPDATE')
    await expect(listOf(store).remove('a')).rejects.toThrow()
    expect(await createLimiter({ name: 'plain', store }).consume('key')).toMatchObject({ degraded: false })
    expect(warnings).toEqual([])
  })

  test.each([
    ['table', 'LOCK TABLE held_table_admin', (list) => list.read('background')],
    ['row', 'SELECT FROM held_row_admin FOR UPDATE', (list) => list.write('background', [entry('a', '2')])],
  ])('background calls do not pile up on the server while a %s is locked', async (what, lock, call) => {
    const table = `held_${what}`
    const list = listOf(postgres.store({ pool: postgres.newPool(), table, timeout: 400 }))
    await listOf(postgres.store({ table })).write('caller', [entry('a')])
    await vi.waitFor(() => call(list), patience)
    const waiting = (columns) => sql(`SELECT ${columns} FROM pg_stat_activity WHERE wait_event_type = 'Lock'`)
    const holder = await postgres.pool.connect()
    onTestFinished(() => holder.query('ROLLBACK').finally(() => holder.release()))
    await holder.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${lock}`)
    await expect(call(list)).rejects.toThrow()
    // The first stays until the lock goes. Ending it spares the test the seconds that the store waits for its reply.
    const left = (await waiting('pg_terminate_backend(pid, 5000)')).length > 0 ? 0 : 1

    await vi.waitFor(async () => {
      await expect(call(list)).rejects.toThrow()
      const errors = postgres.server.log().split('ERROR:')
      expect(errors.some((error) => error.includes('due to lock timeout') && error.includes(table))).toBe(true)
    }, patience)
    await expect.poll(async () => (await waiting('pid')).length, patience).toBeLessThanOrEqual(left)
  })

  test('on a frozen server, a background call starts no outage, and no change runs late', async () => {
    const pools = [postgres.newPool(), postgres.newPool()]
    const [one, other] = pools.map((pool) => listOf(postgres.store({ pool, table: 'frozen', timeout: 1000 })))
    await listOf(postgres.store({ table: 'frozen' })).write('caller', [entry('a', '1')])
    for (const list of [one, other]) await list.read('caller')
    // A probe's row that cannot be read must not prolong the outage.
    await createLimiter({ name: 'plain', store: postgres.store({ table: 'frozen' }) }).consume('key')
    await sql("UPDATE frozen SET key = 'probe', format = 2")
    const warnings = captureWarnings()
    postgres.server.freeze()
    try {
      await expect(one.write('background', [entry('a', '2')])).rejects.toThrow()
      expect(warnings).toEqual([])
      await Promise.all([other.remove('a'), other.read('caller')].map((call) => expect(call).rejects.toThrow()))
    } finally {
      postgres.server.resume()
    }
    expect(await vi.waitFor(() => textsOf(other), patience)).toEqual(['1'])
    expect(warnings[0]).toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
  })
})

describePostgres('admin in an application on PostgreSQL', () => {
  const postgres = usePostgres()

  test('a store without admin loads none of its code', async () => {
    const args = [program, JSON.stringify({ url: postgres.front.url, mode: 'has no admin' })]
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 15_000 })
    expect(stdout).toMatch(/dist.stores.rows.ledger/)
    expect(stdout).not.toMatch(/dist.admin/)
  })

  test.concurrent.each(['ends its pool at once', 'ends its pool after a call', 'leaves its pool open'])(
    'a process that %s exits by itself, with no warning',
    async (mode) => {
      const args = [program, JSON.stringify({ url: postgres.front.url, mode })]
      expect(await promisify(execFile)(process.execPath, args, { timeout: 15_000 })).toEqual({ stdout: '', stderr: '' })
    },
  )

  test("the pool's allowExitOnIdle is the application's again after each poll", async () => {
    const pool = postgres.newPool()
    const lists = [listOf(postgres.store({ pool })), listOf(postgres.store({ pool }))]
    await Promise.all(lists.map((list) => list.read('background')))
    expect(pool.options.allowExitOnIdle).toBe(false)
  })

  test("a role that may not create the table is told so, and decisions go on until the manual's SQL has run", async () => {
    const { sql } = postgres.server
    await createLimiter({ name: 'plain', store: postgres.store({ table: 'rights' }) }).consume('key')
    await sql('CREATE ROLE app LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC')
    await sql('GRANT SELECT, INSERT, UPDATE, DELETE ON rights TO app')
    const warnings = captureWarnings()
    const store = postgres.store({ pool: postgres.newPool({ user: 'app' }), table: 'rights' })
    const limiter = createLimiter({ name: 'api', admin: true, store })
    await expect(limiter.admin.override({ limit: 5 })).rejects.toMatchObject({ code: 'SPILLWAY_STORE_DOWN' })
    expect(await limiter.consume('key')).toMatchObject({ degraded: false })
    const message = expect.stringMatching(/permission denied.*"rights_admin"/)
    expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_CALL_FAILED', message }])

    const manual = readFileSync(new URL('../../docs/postgres.md', import.meta.url), 'utf8')
    await sql(/CREATE TABLE spillway_usage_admin[^`]+/.exec(manual)[0].replaceAll('spillway_usage', 'rights'))
    await limiter.admin.override({ limit: 5 })
    expect(await limiter.consume('key')).toMatchObject({ limit: 5, degraded: false })
  })
})
