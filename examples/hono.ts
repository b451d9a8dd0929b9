import { serve } from '@hono/node-server'
import { rateLimit } from '@spillway/hono'
import { Hono } from 'hono'

const accounts = new Map([
  ['free-demo-key', { id: 'account-1', plan: 'free' }],
  ['pro-demo-key', { id: 'account-2', plan: 'pro' }],
])

const app = new Hono()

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

app.get('/', (c) => c.json({ remaining: c.get('rateLimit')?.remaining }))

// On top of the app-wide limit, for each address.
app.get('/search', rateLimit({ algorithm: 'sliding-window', limit: 5, window: '10s' }), (c) => c.json({ results: [] }))

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  const url = `http://127.0.0.1:${port}`
  console.log(`Hono is listening on ${url}`)
  console.log(`The sixth gets a 429: for i in 1 2 3 4 5 6; do curl -i ${url}/search; done`)
  console.log(`A plan's limits:      curl -i -H 'X-API-Key: pro-demo-key' ${url}/`)
})
