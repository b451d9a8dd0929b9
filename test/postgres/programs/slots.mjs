// A script that takes slots, releases none and never ends its pool. With many, their renewals overlap without a pause.
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'

const [connectionString, mode] = process.argv.slice(2)
// An idle connection would hold the process for longer than the time between two renewals.
const pool = new pg.Pool({ connectionString, idleTimeoutMillis: 1000 })
const store = postgresStore({ pool, timeout: '15s' })
const limiter = createLimiter({ name: mode, store, algorithm: 'concurrency', limit: 1, lease: '1s' })

const taken = []
for (let slot = 0; slot < (mode === 'slot' ? 1 : 40); slot++) {
  taken.push(limiter.consume(`${slot}`))
  await sleep(17)
}
globalThis.held = await Promise.all(taken)
// It gets a connection that the store has used, which must hold the process again.
await pool.query('SELECT pg_sleep(0.1)')
console.log('the last query ran')
