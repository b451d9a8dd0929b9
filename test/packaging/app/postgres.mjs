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
await pool.end()
