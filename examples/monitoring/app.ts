import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { pacedFetch } from '@spillway/client'
import { alerts, memoryStore } from '@spillway/core'
import { prometheus } from '@spillway/core/prometheus'
import { rateLimit, shed } from '@spillway/express'
import { redisStore } from '@spillway/redis'
import express from 'express'
import { Redis } from 'ioredis'
import { Registry } from 'prom-client'

const { PORT = 3000, REDIS_URL } = process.env
const accounts = new Map([['pro-demo-key', { id: 'account-1', plan: 'pro' }]])
const registry = new Registry()
const store = REDIS_URL ? redisStore({ client: new Redis(REDIS_URL) }) : memoryStore()
const observers = [
  prometheus({ registry }),
  alerts({ notify: ({ type, limiter, key }) => console.log(`Alert: ${type} for ${key ?? limiter}`) }),
]

const app = express()

// Ahead of the limiter, so that a scrape is neither counted nor denied. In production, keep this route private.
app.get('/metrics', async (_req, res) => {
  res.type(registry.contentType).end(await registry.metrics())
})

// A dry run: it admits every search, and reports those that it would deny.
const trial = rateLimit({ name: 'search', limit: 5, window: '1m', dryRun: true, store, observers })
app.get('/search', trial, (_req, res) => {
  res.json({ results: [] })
})

// A leaky bucket: it delays exports so that they start 50 ms apart.
const pace = rateLimit({
  name: 'export',
  algorithm: 'leaky-bucket',
  limit: 20,
  window: '1s',
  burst: 20,
  store,
  observers,
})
app.get('/export', pace, (_req, res) => {
  res.json({ rows: [] })
})

// A shedder: two reports run at once, and the others wait or get a 503. The sleep stands for a slow query.
app.get('/report', shed({ name: 'report', concurrency: 2, maxWait: '500ms', observers }), async (_req, res) => {
  await sleep(100)
  res.json({ total: 0 })
})

// A paced call to another service, for which /export stands.
const partner = pacedFetch({ name: 'partner', observers })
app.get('/partner', async (req, res) => {
  const response = await partner(`http://127.0.0.1:${req.socket.localPort}/export`)
  res.status(response.status).send(await response.text())
})

// The limit for every route below.
app.use(
  rateLimit({
    name: 'api',
    limit: 20,
    window: '1m',
    plans: { pro: { limit: 100, window: '1m' } },
    apiKey: { lookup: (key) => accounts.get(key) },
    store,
    observers,
  }),
)

app.get('/', (req, res) => {
  res.json({ remaining: req.rateLimit?.remaining })
})

const server = app.listen(Number(PORT), '127.0.0.1', (error) => {
  if (error) throw error
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  console.log(`Express is listening on ${url}`)
  console.log(`Pass the limit:  for i in $(seq 30); do curl ${url}/; echo; done`)
  console.log(`See the metrics: curl ${url}/metrics`)
})
