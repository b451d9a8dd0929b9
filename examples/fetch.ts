// Plain handlers from Request to Response, as Next.js, Bun and Deno take them. Here @hono/node-server serves them on Node.
import { type Http2Bindings, type HttpBindings, serve } from '@hono/node-server'
import { decisionOf, rateLimit } from '@spillway/fetch'

const accounts = new Map([
  ['free-demo-key', { id: 'account-1', plan: 'free' }],
  ['pro-demo-key', { id: 'account-2', plan: 'pro' }],
])

// A Request has no address. Each server passes its own second argument, and callbacks get that too.
const address = (_request: Request, { incoming }: HttpBindings | Http2Bindings) => incoming.socket.remoteAddress

const limitAll = rateLimit({
  address,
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

// On top of the limit for all routes, for each address.
const limitSearches = rateLimit({ address, algorithm: 'sliding-window', limit: 5, window: '10s' })
const search = limitSearches(() => Response.json({ results: [] }))

const app = limitAll((request, bindings) => {
  if (new URL(request.url).pathname === '/search') return search(request, bindings)
  return Response.json({ remaining: decisionOf(request)?.remaining })
})

serve({ fetch: app, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) => {
  const url = `http://127.0.0.1:${port}`
  console.log(`The handler is listening on ${url}`)
  console.log(`The sixth gets a 429: for i in 1 2 3 4 5 6; do curl -i ${url}/search; done`)
  console.log(`A plan's limits:      curl -i -H 'X-API-Key: pro-demo-key' ${url}/`)
})
