import { execFile } from 'node:child_process'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createLimiter } from '@spillway/core'
import { sqliteStore } from '@spillway/sqlite'
import { expect, test } from 'vitest'
import { installTool } from '../../scripts/tools.mjs'
import { epoch } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { inMatrix } from '../tiers.ts'
import { useSqlite } from './fixture.ts'
import { driver } from './programs/open.mjs'

const sqlite = useSqlite()
/** Read before any call, since every call changes it for a moment. */
const { stackTraceLimit } = Error
const quota = { name: 'api', algorithm: 'fixed-window', limit: 100, window: '1d' }
const pragma = (database, name) => Object.values(database.prepare(`PRAGMA ${name}`).get())[0]

function start(storeOptions = {}, policy = quota, file = sqlite.newFile()) {
  const database = sqlite.open(file)
  return { file, database, limiter: createLimiter({ store: sqlite.store({ database, ...storeOptions }), ...policy }) }
}

test('usage and lockouts survive a restart', async () => {
  const policy = { ...quota, blockFor: '2d' }
  const { file, database, limiter } = start({}, policy)
  await limiter.consume('key', { cost: 60 })
  await limiter.consume('flood', { cost: 101 })
  database.close()
  const next = start({}, policy, file).limiter
  expect(await next.consume('key')).toMatchObject({ remaining: 39, degraded: false })
  expect((await next.consume('flood')).blockedMs).toBeGreaterThan(86_400_000)
})

test('format 1 is written and read', async () => {
  const { database, limiter } = start({ clock: () => epoch + 400, table: 'my-limits' })
  await limiter.peek('key')
  database.exec(
    `INSERT INTO "my-limits" VALUES ('api:key', 1, 7, '[["fw86400000",5,${epoch},1000,100,100,-1000,98]]', 9e15)`,
  )
  expect(await limiter.consume('key')).toMatchObject({ remaining: 1, resetMs: 600 })
  const records = `[["fw86400000",5,${epoch + 400},600,100,100,-600,99]]`
  const row = { key: 'api:key', format: 1, revision: 8, records, expires_at: expect.any(Number) }
  expect({ ...database.prepare('SELECT * FROM "my-limits"').get() }).toEqual(row)
})

test('expired rows are removed after calls', async () => {
  const { file, database, limiter } = start()
  await limiter.consume('key')
  database.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
    INSERT INTO spillway_usage SELECT 'old:' || i, 1, 1, '[]', 1000 FROM n`)
  const next = start({}, quota, file).limiter
  for (let call = 0; call < 5; call++) await next.peek('key')
  expect(database.prepare('SELECT key FROM spillway_usage').all()).toMatchObject([{ key: 'api:key' }])
})

test("a file of its own is put in WAL mode, and the application's file keeps its settings", async () => {
  const [own, shared] = [start(), start()]
  shared.database.exec('CREATE TABLE users (name); PRAGMA busy_timeout = 1234')
  for (const { limiter } of [own, shared]) expect(await limiter.consume('key')).toMatchObject({ degraded: false })
  expect([own, shared].map(({ database }) => pragma(database, 'journal_mode'))).toEqual(['wal', 'delete'])
  expect(pragma(shared.database, 'busy_timeout')).toBe(1234)
})

test.each([
  ['has a column of the same name as the store', 'CREATE TABLE imports (records INTEGER)'],
  [
    'needs an extension that this connection has not loaded',
    `PRAGMA writable_schema = ON;
    INSERT INTO sqlite_master VALUES ('table', 'vectors', 'vectors', 0, 'CREATE VIRTUAL TABLE vectors USING vec0(a)')`,
  ],
])("a table that %s is the application's", async (_, sql) => {
  const file = sqlite.newFile()
  const application = sqlite.open(file)
  application.unsafeMode?.(true)
  application.enableDefensive?.(false)
  application.exec(sql)
  const { database, limiter } = start({}, quota, file)
  expect(await limiter.consume('key')).toMatchObject({ degraded: false })
  expect(pragma(database, 'journal_mode')).toBe('delete')
})

test('a file that has only the tables of stores is its own after a restart too', async () => {
  const { file, limiter } = start({ table: 'first' }, { ...quota, admin: true })
  await limiter.consume('key')
  await limiter.admin.override({ limit: 5 })
  const next = start({}, quota, file)
  next.database.exec('PRAGMA synchronous = FULL')
  await next.limiter.consume('key')
  expect(Number(pragma(next.database, 'synchronous'))).toBe(1)
})

test('a locked file does not block the event loop, whatever the busy timeout', async () => {
  const { file, database, limiter } = start()
  database.exec('PRAGMA busy_timeout = 60000')
  const holder = sqlite.open(file)
  holder.exec('BEGIN EXCLUSIVE')
  const decision = limiter.consume('key')
  await sleep(100)
  holder.exec('COMMIT')
  expect(await decision).toMatchObject({ remaining: 99, degraded: false })
})

test('callers that never rest get one batch in each turn of the event loop, however long they go on', async () => {
  const { limiter } = start({}, { ...quota, limit: 1e9 })
  let isOver = false
  let calls = 0
  let mostCalls = 0
  // They fill two batches of 128 keys, so some always wait.
  const callers = Array.from({ length: 256 }, async (_, caller) => {
    for (; !isOver; calls++) await limiter.consume(`key-${caller}`)
  })
  // The store's watchdog ticks about as often.
  const ticks = (async () => {
    for (let tick = 0; tick < 20; tick++) await sleep(10)
    isOver = true
  })()
  for (; !isOver; calls = 0) {
    await nextTurn()
    mostCalls = Math.max(mostCalls, calls)
  }
  await Promise.all([...callers, ticks])
  // This loop may come before a batch in one turn, and after it in the next.
  expect(mostCalls).toBeLessThanOrEqual(2 * 128)
})

test('a locked file leaves errors their stack traces', async () => {
  const { file, limiter } = start({ timeout: 50 })
  captureWarnings()
  sqlite.open(file).exec('BEGIN EXCLUSIVE')
  expect(await limiter.consume('key')).toMatchObject({ degraded: true })
  expect(Error.stackTraceLimit).toBe(stackTraceLimit)
})

test("a call waits for the application's own transaction, and is not rolled back with it", async () => {
  const { database, limiter } = start()
  await limiter.consume('key')
  database.exec('BEGIN')
  const decision = limiter.consume('key')
  await sleep(30)
  database.exec('ROLLBACK')
  await decision
  expect(await limiter.peek('key')).toMatchObject({ remaining: 98, degraded: false })
})

test("a call waits for the application's unfinished write, and does not roll it back", async () => {
  const { database, limiter } = start()
  // Otherwise better-sqlite3 refuses the store's statements by itself. The other drivers do not.
  database.unsafeMode?.(true)
  database.exec('CREATE TABLE jobs (id); INSERT INTO jobs VALUES (1), (2)')
  await limiter.consume('key')
  const jobs = database.prepare('DELETE FROM jobs RETURNING id').iterate()
  jobs.next()
  const decision = limiter.consume('key')
  await sleep(30)
  expect([...jobs]).toHaveLength(1)
  expect(await decision).toMatchObject({ remaining: 98, degraded: false })
  expect(database.prepare('SELECT id FROM jobs').all()).toEqual([])
})

test.each([
  ['closed', ({ database }) => database.close(), /not open/],
  ['read-only', ({ database }) => database.exec('PRAGMA query_only = ON'), /readonly/],
  ['locked', ({ file }) => sqlite.open(file).exec('BEGIN IMMEDIATE'), /file was locked for 100 ms/],
  ['in a transaction', ({ database }) => database.exec('BEGIN'), /application kept its SQLite connection busy/],
])('a database that is %s is an outage that names the cause', async (_, spoil, cause) => {
  const warnings = captureWarnings()
  const store = { timeout: 100 }
  const instance = start(store)
  await instance.limiter.consume('key', { cost: 100 })
  await instance.limiter.consume('other')
  spoil(instance)
  expect(await instance.limiter.consume('other')).toMatchObject({ allowed: true, degraded: true })
  expect(await instance.limiter.consume('key')).toMatchObject({ allowed: false })
  expect(warnings).toContainEqual(expect.objectContaining({ message: expect.stringMatching(cause) }))
})

test('a long row is exact, beside a short one', async () => {
  const { limiter } = start({}, { name: 'api', algorithm: 'concurrency', limit: 3000, lease: '1h' })
  await Promise.all(Array.from({ length: 2500 }, () => limiter.consume('long')))
  const decisions = await Promise.all([limiter.consume('long'), limiter.consume('short')])
  expect(decisions).toMatchObject([499, 2999].map((remaining) => ({ remaining, degraded: false })))
})

test('mistakes are refused at start-up', () => {
  expect(() => sqliteStore({ database: 'limits.db' })).toThrow(/"database".*node:sqlite/)
  expect(() => sqlite.store({ table: 'a"; --' })).toThrow(/"table"/)
  expect(() => sqlite.store({ file: 'limits.db' })).toThrow(/"file"/)
})

test.each([driver, ...inMatrix('bun:sqlite')])(
  'a short run on %s ends by itself',
  { timeout: 300_000 },
  async (name) => {
    const [runtime, ...flags] = name === driver ? [process.execPath] : [installTool('bun=1.3', 'bun'), '--no-install']
    const program = new URL('programs/short-run.mjs', import.meta.url).pathname
    const env = name === driver ? {} : { DO_NOT_TRACK: '1', SQLITE_LIBRARY: 'libsqlite3.so.0' }
    const { stdout } = await promisify(execFile)(runtime, [...flags, program, sqlite.newFile()], {
      timeout: 20_000,
      env,
    })
    expect(JSON.parse(stdout)).toEqual({
      driver: name,
      admitted: 10,
      parts: true,
      remaining: 0,
      degraded: false,
      overrides: [12],
      mode: 'wal',
      jobs: [],
    })
  },
)
