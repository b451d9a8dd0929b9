// Four node:cluster workers share the Redis on the first port, but for one, whose Redis is on the second. The first line
// printed says that they are ready. After that, each line read has every worker make a call, and prints the merged metrics.
import cluster from 'node:cluster'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { createLimiter, createShedder } from '@spillway/core'
import { prometheus } from '@spillway/core/prometheus'
import { redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { AggregatorRegistry } from 'prom-client'

const aggregator = new AggregatorRegistry()

if (cluster.isPrimary) {
  const [shared, own] = process.argv.slice(2)
  const workers = [shared, shared, own, shared].map((port, index) => cluster.fork({ PORT: port, AT_WORK: 10 * index }))
  const heard = () => Promise.all(workers.map((worker) => once(worker, 'message')))
  await heard()
  console.log('ready')
  for await (const _ of createInterface({ input: process.stdin })) {
    for (const worker of workers) worker.send('call')
    await heard()
    console.log(JSON.stringify(await aggregator.clusterMetrics()))
  }
  for (const worker of workers) worker.kill()
} else {
  const client = new Redis(Number(process.env.PORT), '127.0.0.1').on('error', () => {})
  await once(client, 'ready')
  const observers = [prometheus()]
  const limiter = createLimiter({ name: 'api', store: redisStore({ client, timeout: '2s' }), observers })
  const atWork = Number(process.env.AT_WORK)
  const shedder = createShedder({ name: 'work', observers, ...(atWork > 0 && { concurrency: atWork }) })
  process.on('message', async (message) => {
    if (message !== 'call') return
    await shedder.run(() => limiter.consume('key'))
    process.send('called')
  })
  process.send('ready')
}
