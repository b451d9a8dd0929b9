// A service with `admin: true` that ends its pool, or just leaves it, after `mode`. It must then exit by itself.
// One that has no admin prints the files that it loaded.
import { createRequire } from 'node:module'
import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'

const { url, mode } = JSON.parse(process.argv[2])
// An idle connection holds the process for longer than the time between two polls.
const pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 2000 })
const admin = mode !== 'has no admin'
globalThis.limiter = createLimiter({ name: 'api', admin, store: postgresStore({ pool, timeout: '15s' }) })
if (mode !== 'ends its pool at once') await globalThis.limiter.consume('key')
if (!admin) console.log(Object.keys(createRequire(import.meta.url).cache).join('\n'))
if (mode !== 'leaves its pool open') {
  await pool.end()
  // Long enough for a poll.
  if (admin) await setTimeout(1200)
}
