// Closes its store and then its client while `prefetch` has batches out, and stays until the last would have ended.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'

const { library, method, host, ports } = JSON.parse(process.argv[2])
const { Cluster, Redis, createClient, createCluster } = await import(library)
const nodes = ports.map((port) => ({ host, port }))
let client
if (Redis) {
  client = nodes.length > 1 ? new Cluster(nodes) : new Redis(nodes[0])
  await client.ping()
} else {
  const rootNodes = nodes.map((socket) => ({ socket }))
  client = nodes.length > 1 ? createCluster({ rootNodes }) : createClient(rootNodes[0])
  await client.connect()
}

// A refund that waited for the client would hold the process for this long.
const store = redisStore({ client, timeout: '5m' })
const limiter = createLimiter({ name: randomUUID(), store, limit: 10_000, window: '365d', prefetch: true })
const end = performance.now() + 1200
for (let key = 0; performance.now() < end; key++) {
  await limiter.consume(`${key}`, { cost: 100 })
  await limiter.consume(`${key}`)
}
await store.close()
await client[method]()
await sleep(1400)
console.log('closed')
