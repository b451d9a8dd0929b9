// Uses each part of the store once, on whichever driver the runtime has, and prints what came of it.
import { consumeAll, createLimiter } from '@spillway/core'
import { sqliteStore } from '@spillway/sqlite'
import { driver, open } from './open.mjs'

const file = process.argv[2]
const stores = [1, 2].map(() => sqliteStore({ database: open(file), timeout: '15s' }))
const options = { name: 'api', algorithm: 'sliding-window', limit: 10, window: '1h', admin: true }
const limiters = stores.map((store) => createLimiter({ store, ...options }))
const [limiter] = limiters
const decisions = await Promise.all(Array.from({ length: 30 }, (_, index) => limiters[index % 2].consume('key')))
await limiter.admin.override({ limit: 12 })
const parts = await consumeAll({ one: { limiter, key: 'key' }, other: { limiter, key: 'other' } })

const holder = open(file)
holder.exec('BEGIN IMMEDIATE')
setTimeout(() => holder.exec('COMMIT'), 50)
const { remaining, degraded } = await limiter.consume('key')
const admitted = decisions.filter(({ allowed, degraded }) => allowed && !degraded).length
const overrides = (await limiters[1].admin.overrides()).map(({ limit }) => limit)

// The first call finds a reader in the way of WAL mode. The second finds the application's own write unfinished.
const [database, reader] = [open(`${file}-2`), open(`${file}-2`)]
const late = createLimiter({ name: 'late', store: sqliteStore({ database, timeout: '15s' }) })
reader.exec('BEGIN; SELECT * FROM sqlite_master')
setTimeout(() => reader.exec('COMMIT'), 50)
await late.consume('key')
const mode = database.prepare('PRAGMA journal_mode').all()[0].journal_mode
database.unsafeMode?.(true)
database.exec('CREATE TABLE jobs (id); INSERT INTO jobs VALUES (1), (2)')
const deleting = database.prepare('DELETE FROM jobs RETURNING id').iterate()
deleting.next()
setTimeout(() => [...deleting], 50)
await late.consume('key')
const jobs = database.prepare('SELECT id FROM jobs').all()
console.log(JSON.stringify({ driver, admitted, parts: parts.allowed, remaining, degraded, overrides, mode, jobs }))
