// One instance of a service. It makes each user's calls at once, and answers with who was admitted.
import { consumeAll, createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { Cluster, Redis } from 'ioredis'

const { host, ports, timeout, limits, users, rounds } = JSON.parse(process.argv[2])
const client = ports.length > 1 ? new Cluster(ports.map((port) => ({ host, port }))) : new Redis(ports[0], host)
await client.ping()
const store = redisStore({ client, timeout })
const limiters = limits.map((options) => createLimiter({ store, ...options }))

async function call(keys) {
  const parts = limiters.map((limiter, index) => [limits[index].name, { limiter, key: keys[index] }])
  const { allowed, degraded } = await consumeAll(Object.fromEntries(parts))
  return { keys, allowed, degraded }
}

process.on('disconnect', () => process.exit())
process.on('message', async () => {
  const calls = []
  for (let round = 0; round < rounds; round++) calls.push(...(await Promise.all(users.map(call))))
  process.send(calls)
})
process.send('ready')
