// Makes 30 calls at once to a vendor that allows 10 a second, and is told no numbers. Run: node examples/dist/client.js
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { pacedFetch } from '@spillway/client'
import { rateLimit } from '@spillway/express'
import express from 'express'

const vendor = express()
  .use(rateLimit({ algorithm: 'fixed-window', limit: 10, window: '1s' }))
  .get('/', (_request, response) => void response.send('ok'))
  .listen(0, '127.0.0.1')
await once(vendor, 'listening')
const url = `http://127.0.0.1:${(vendor.address() as AddressInfo).port}/`

// With no retries, any refusal would show below.
const paced = pacedFetch({ retries: 0 })

for (const [name, send] of Object.entries({ pacedFetch: paced, fetch })) {
  const start = performance.now()
  const responses = await Promise.all(Array.from({ length: 30 }, () => send(url)))
  const served = responses.filter(({ ok }) => ok).length
  console.log(`${name}: ${served} of 30 served, in ${Math.round(performance.now() - start)} ms`)
}
vendor.close().closeAllConnections()
