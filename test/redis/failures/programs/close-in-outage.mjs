// An application with a default client and no error listener. It prints a line when it shares, when Redis is found to
// be down, and when it has closed its client. It never calls process.exit.
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'

const { library, host, port, upAtStart } = JSON.parse(process.argv[2])
const { Redis, createClient } = await import(library)
const client = Redis ? new Redis({ host, port }) : createClient({ socket: { host, port } })
const limiter = createLimiter({ name: 'api', limit: 1_000_000, store: redisStore({ client }) })
// node-redis rejects this if it is closed before it has ever connected.
if (!Redis) client.connect().catch(() => {})

async function consumeUntil(condition) {
  while (!condition(await limiter.consume('key'))) await sleep(5)
}

if (upAtStart) {
  await consumeUntil((decision) => !decision.degraded)
  console.log('shared')
}
await consumeUntil((decision) => decision.degraded)
console.log('degraded')

// Long enough for the client to try to reconnect, and for a probe to be under way.
const closeAt = performance.now() + 300
await consumeUntil(() => performance.now() > closeAt)
if (Redis) client.disconnect()
else client.destroy()
await limiter.consume('key')
console.log('closed')
