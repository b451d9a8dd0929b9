// An instance that freezes itself on request, and finds its clocks an hour on when it is continued.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'

const { kind, port, connection, options, timeout } = JSON.parse(process.argv[2])
const HOUR = 3_600_000
const ahead = { wall: 0, steady: 0 }
const [wallNow, steadyNow] = [Date.now, performance.now.bind(performance)]
Date.now = () => wallNow() + ahead.wall
performance.now = () => steadyNow() + ahead.steady
const warnings = []
process.emitWarning = (_, { code }) => warnings.push(code)

async function openStore() {
  const host = '127.0.0.1'
  if (kind === 'PostgreSQL') {
    const pool = new (await import('pg')).default.Pool({ ...connection, port, idleTimeoutMillis: 0 })
    await Promise.all([1, 2, 3, 4].map(() => pool.query('SELECT 1')))
    return (await import('@spillway/postgres')).postgresStore({ pool, timeout })
  }
  const { redisStore } = await import('@spillway/redis')
  if (kind === 'node-redis') {
    const client = await (await import('redis')).createClient({ socket: { host, port } }).connect()
    return redisStore({ client, timeout })
  }
  const client = new (await import('ioredis')).Redis({ host, port })
  await once(client, 'ready')
  return redisStore({ client, timeout })
}

const limiter = createLimiter({ ...options, store: await openStore() })
process.on('message', async ({ freeze, pauseMs }) => {
  if (freeze) {
    process.kill(process.pid, 'SIGSTOP')
    ahead.wall += HOUR
    if (freeze === 'both clocks') ahead.steady += HOUR
    warnings.length = 0
  }
  if (pauseMs) await sleep(pauseMs)
  const { degraded, limit, policies } = await limiter.consume('key')
  process.send({ degraded, limit, used: policies[0].used, warnings })
})
process.send('ready')
