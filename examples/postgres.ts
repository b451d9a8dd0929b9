import type { AddressInfo } from 'node:net'
import { rateLimit } from '@spillway/express'
import { postgresStore } from '@spillway/postgres'
import express from 'express'
import pg from 'pg'

const connectionString = process.env.DATABASE_URL
if (!connectionString) {
  console.error(
    'Set DATABASE_URL, such as postgres://user:password@127.0.0.1:5432/app. The example creates one table there.',
  )
  process.exit(2)
}

const store = postgresStore({ pool: new pg.Pool({ connectionString }) })
const app = express()

// Five reports a calendar month for each address, however many instances run and however often they restart.
const quota = rateLimit({
  name: 'reports',
  algorithm: 'fixed-window',
  limit: 5,
  window: 'month',
  store,
})

app.get('/report', quota, (req, res) => {
  res.json({ remaining: req.rateLimit?.remaining })
})

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  console.log(`Express is listening on ${url}`)
  console.log(`The sixth gets a 429, even after a restart: for i in 1 2 3 4 5 6; do curl -i ${url}/report; done`)
})
