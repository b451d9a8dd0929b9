// One instance of a service. It answers each message with the decisions of that many simultaneous calls.
import { once } from 'node:events'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { createClient } from 'redis'

const { library, url, timeout, clockSkew } = JSON.parse(process.argv[2])

const trueNow = Date.now
Date.now = () => trueNow() + clockSkew

const client = library === 'ioredis' ? new Redis(url) : createClient({ url })
await (library === 'ioredis' ? once(client, 'ready') : client.connect())
const store = redisStore({ client, timeout })

process.on('disconnect', () => process.exit())
process.on('message', async ({ options, calls }) => {
  const limiter = createLimiter({ store, ...options })
  const decisions = await Promise.all(Array.from({ length: calls }, () => limiter.consume('key')))
  process.send(decisions.map(({ allowed, remaining, degraded }) => ({ allowed, remaining, degraded })))
})
process.send('ready')
