// Sets up the named case in each of some node:cluster workers, or with 0 in this process, and prints their warnings.
import cluster from 'node:cluster'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { setImmediate } from 'node:timers/promises'
import { alerts, createLimiter, limitConnections, memoryStore } from '@spillway/core'
import { bandwidth, rateLimit } from '@spillway/express'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'

// The client is never asked to connect.
const shared = (options) => redisStore({ client: new Redis({ lazyConnect: true }), ...options })

const cases = {
  limiters: () => [createLimiter({ name: 'api' }), createLimiter({ name: 'logins' })],
  'a given memory store': () => createLimiter({ name: 'api', store: memoryStore() }),
  rateLimit: () => rateLimit({ name: 'api' }),
  bandwidth: () => bandwidth({ name: 'api', limit: 1000, window: '1s' }),
  'a shared store': () => createLimiter({ name: 'api', store: shared() }),
  'a given fallback': () => createLimiter({ name: 'api', store: shared({ fallback: memoryStore() }) }),
  'API keys': () => rateLimit({ name: 'api', store: shared(), apiKey: { lookup() {} } }),
  alerts: () => alerts({ notify() {} }),
  connections: () => limitConnections(createServer(), { algorithm: 'concurrency', limit: 5 }),
  'an unused memory store': () => memoryStore(),
}

async function warningsOf(name) {
  const warnings = []
  process.on('warning', ({ code, message }) => warnings.push({ code, message }))
  cases[name]()
  await setImmediate()
  return warnings
}

const [name, count] = process.argv.slice(2)
if (cluster.isWorker) process.send(await warningsOf(name), () => process.exit())
else if (count === '0') console.log(JSON.stringify([await warningsOf(name)]))
else {
  const replies = Array.from({ length: Number(count) }, () => once(cluster.fork(), 'message'))
  console.log(JSON.stringify((await Promise.all(replies)).map(([warnings]) => warnings)))
}
