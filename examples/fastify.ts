import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'

const accounts = new Map([
  ['free-demo-key', { id: 'account-1', plan: 'free' }],
  ['pro-demo-key', { id: 'account-2', plan: 'pro' }],
])

const app = Fastify()

await app.register(rateLimit, {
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
})

app.get('/', (request) => ({ remaining: request.rateLimit?.remaining }))

// On top of the app-wide limit. The route inherits `apiKey`, so it counts for each account or address.
app.get('/search', { config: { rateLimit: { algorithm: 'sliding-window', limit: 5, window: '10s' } } }, () => ({
  results: [],
}))

const url = await app.listen({ port: Number(process.env.PORT ?? 3000), host: '127.0.0.1' })
console.log(`Fastify is listening on ${url}`)
console.log(`The sixth gets a 429: for i in 1 2 3 4 5 6; do curl -i ${url}/search; done`)
console.log(`A plan's limits:      curl -i -H 'X-API-Key: pro-demo-key' ${url}/`)
