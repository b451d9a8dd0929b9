// After `npm run setup`, run `npx wrangler dev` in this folder. Then try `curl -i localhost:8787/search` six times.
import { env } from 'cloudflare:workers'
import { durableObjectStore } from '@spillway/cloudflare'
import { rateLimit } from '@spillway/hono'
import { Hono } from 'hono'

export { SpillwayObject } from '@spillway/cloudflare'

const store = durableObjectStore({ namespace: () => env.SPILLWAY })
const address = (c) => c.req.header('cf-connecting-ip')

const app = new Hono()

app.use(rateLimit({ name: 'api', limit: 100, window: '1m', address, store }))
app.get('/', (c) => c.text('Hello'))
app.get('/search', rateLimit({ name: 'search', limit: 5, window: '1m', address, store }), (c) =>
  c.json({ left: c.get('rateLimit').remaining }),
)

export default app
