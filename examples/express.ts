import type { AddressInfo } from 'node:net'
import { rateLimit } from '@spillway/express'
import express from 'express'

const accounts = new Map([
  ['free-demo-key', { id: 'account-1', plan: 'free' }],
  ['pro-demo-key', { id: 'account-2', plan: 'pro' }],
])

const app = express()

app.use(
  rateLimit({
    // Callers without a known API key, for each address: a burst of 60, then 1 a second.
    algorithm: 'token-bucket',
    // Callers with one, for each account.
    plans: {
      free: [
        { limit: 10, window: '1s', burst: 20 },
        { algorithm: 'fixed-window', limit: 1000, window: '1d' },
      ],
      pro: { limit: 100, window: '1s' },
    },
    apiKey: { lookup: (key) => accounts.get(key) },
  }),
)

app.get('/', (req, res) => {
  res.json({ remaining: req.rateLimit?.remaining })
})

// On top of the app-wide limit, for each address.
app.get('/search', rateLimit({ algorithm: 'sliding-window', limit: 5, window: '10s' }), (_req, res) => {
  res.json({ results: [] })
})

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  console.log(`Express is listening on ${url}`)
  console.log(`The sixth gets a 429: for i in 1 2 3 4 5 6; do curl -i ${url}/search; done`)
  console.log(`A plan's limits:      curl -i -H 'X-API-Key: pro-demo-key' ${url}/`)
})
