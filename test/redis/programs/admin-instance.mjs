// One instance with `admin`. Under traffic, it prints each new limit that it sees. Idle, it closes its client.
import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'

const { library, url, name, mode } = JSON.parse(process.argv[2])

const { Redis, createClient } = await import(library)
const client = Redis ? new Redis(url) : await createClient({ url }).connect()
const store = redisStore({ client, timeout: '10s' })
const limiter = createLimiter({ name, limit: 1000, admin: true, store })

if (mode === 'traffic') {
  for (let seen; ; await setTimeout(10)) {
    const { limit } = await limiter.consume('key')
    if (limit !== seen) console.log(limit)
    seen = limit
  }
}
if (mode === 'after a call') await limiter.consume('key')
await client.quit()
// Past the next poll.
await setTimeout(1200)
