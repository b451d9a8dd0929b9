// One instance of a service. It answers each message with the decisions of that many simultaneous calls,
// or with what that many simultaneous runs saw.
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

async function runAll(limiter, name, runs) {
  const seen = []
  const work = async (index) => {
    const run = { index, at: trueNow() }
    seen.push(run)
    run.inFlight = await client.incr(`in-flight:${name}`)
    await client.decr(`in-flight:${name}`)
  }
  await Promise.all(Array.from({ length: runs }, (_, index) => limiter.run('key', () => work(index))))
  return seen
}

process.on('disconnect', () => process.exit())
process.on('message', async ({ options, calls, runs }) => {
  const limiter = createLimiter({ store, ...options })
  if (runs) return process.send(await runAll(limiter, options.name, runs))
  const decisions = await Promise.all(Array.from({ length: calls }, () => limiter.consume('key')))
  process.send(decisions.map(({ allowed, remaining, degraded }) => ({ allowed, remaining, degraded })))
})
process.send('ready')
