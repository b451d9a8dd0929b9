import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { rateLimit as hono } from '@spillway/hono'
import { postgresStore } from '@spillway/postgres'
import pg from 'pg'
import { statuses } from './statuses.cjs'

const pool = new pg.Pool({ connectionString: process.argv[2] })
const store = postgresStore({ pool, timeout: '10s' })

// A limiter for the command to find.
await createLimiter({ name: 'operated', store, admin: true }).consume('caller')
console.log(JSON.stringify(await statuses({ hono }, store)))
// The limiter lists itself in the background, and may first have to create that table.
const listed = () => pool.query("SELECT FROM spillway_usage_admin WHERE kind = 'limiters'").catch(() => ({}))
for (let tries = 0; tries < 200 && !(await listed()).rowCount; tries++) await sleep(50)
await store.close()
await pool.end()
