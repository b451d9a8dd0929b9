// An app that never listens for the pool's errors. It must end by itself, with a slot held or a refund undelivered.
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'

const [connectionString, mode] = process.argv.slice(2)
const pool = new pg.Pool({ connectionString, allowExitOnIdle: mode !== 'end' })
const store = postgresStore({ pool, timeout: '15s' })
const policies = [{ limit: 1e6 }, { algorithm: 'concurrency', limit: 5 }]
const limiter = createLimiter({ name: mode, store, policies })

const decision = await limiter.consume('key')
console.log(decision.degraded ? 'degraded' : 'shared')
if (mode === 'outage') {
  while (!(await limiter.peek('key')).degraded) await sleep(100)
  console.log('degraded')
  await decision.settle(0)
}
if (mode === 'end') await pool.end()
console.log('done')
