import { statSync } from 'node:fs'
import { createLimiter } from '@spillway/core'
import { expect, test } from 'vitest'
import { useSqlite } from './fixture.ts'

const sqlite = useSqlite()
const MB = 1e6

function start(settings = '', policy = {}) {
  const file = sqlite.newFile()
  const database = sqlite.open(file)
  database.exec(settings)
  const limiter = createLimiter({
    name: 'api',
    algorithm: 'fixed-window',
    limit: 1e9,
    window: '1d',
    store: sqlite.store({ database }),
    ...policy,
  })

  /** Each call adds a page of 4 kB to the log. Resolves to the most that the log has held. */
  async function logAfter(calls) {
    for (let call = 0; call < calls; call++) if ((await limiter.consume('key')).degraded) throw new Error('degraded')
    return statSync(`${file}-wal`).size
  }
  return { file, database, limiter, logAfter }
}

test("the log stays short without SQLite's own checkpoints, which busy workers outrun", async () => {
  const { logAfter } = start(
    'CREATE TABLE users (name); PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 1000000',
  )
  expect(await logAfter(5000)).toBeLessThan(9 * MB)
}, 30_000)

test('the log stays short with a row of many pages', async () => {
  const { limiter, logAfter } = start('', { algorithm: 'concurrency', limit: 2000, window: undefined, lease: '1h' })
  await Promise.all(Array.from({ length: 700 }, () => limiter.consume('key')))
  expect(await logAfter(400)).toBeLessThan(12 * MB)
}, 30_000)

test('the log stays short while expired rows are removed', async () => {
  const { file, database, logAfter } = start()
  await logAfter(1)
  database.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    INSERT INTO spillway_usage SELECT i * 7919 % 10007, 1, 1, hex(zeroblob(150)), i FROM n;
    PRAGMA wal_checkpoint(TRUNCATE)`)
  const restarted = createLimiter({ name: 'other', store: sqlite.store({ database }) })
  for (let call = 0; call < 20; call++) await restarted.peek('key')
  expect(database.prepare('SELECT key FROM spillway_usage').all()).toHaveLength(1)
  expect(statSync(`${file}-wal`).size).toBeLessThan(10 * MB)
}, 30_000)

test('a long read holds up no call, and the log starts again after it', async () => {
  const { file, logAfter } = start('PRAGMA busy_timeout = 60000')
  await logAfter(1)
  const reader = sqlite.open(file)
  reader.exec('BEGIN; SELECT * FROM spillway_usage')
  const longest = await logAfter(3000)
  expect(longest).toBeGreaterThan(12 * MB)
  reader.exec('COMMIT')
  expect(await logAfter(1000)).toBeLessThan(longest + MB / 10)
}, 30_000)

test('a log that has grown long is cut back', async () => {
  const { database, logAfter } = start()
  await logAfter(1)
  database.exec("INSERT INTO spillway_usage VALUES ('long', 1, 1, hex(zeroblob(30000000)), 9e15)")
  expect(await logAfter(0)).toBeGreaterThan(60 * MB)
  expect(await logAfter(1)).toBeLessThanOrEqual(50 * MB)
}, 30_000)

test('an application that has turned checkpoints off gets none', async () => {
  const { logAfter } = start(
    'CREATE TABLE users (name); PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0',
  )
  expect(await logAfter(3000)).toBeGreaterThan(12 * MB)
}, 30_000)
