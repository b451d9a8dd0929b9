// One contender at one workload. It measures a round for each message.
import { history } from './workloads/history.js'
import { middleware, server } from './workloads/http.js'
import { decisions, footprint, pause } from './workloads/memory.js'
import { redisCalls, redisFlood, redisFootprint } from './workloads/redis.js'
import { shedding } from './workloads/shedding.js'

const workloads = {
  decisions,
  footprint,
  pause,
  history,
  middleware,
  shedding,
  server,
  redisCalls,
  redisFlood,
  redisFootprint,
}

export type Workloads = typeof workloads

const [workload, contender, settings] = process.argv.slice(2)
const round = await workloads[workload as keyof Workloads](contender, JSON.parse(settings))
process.on('message', async () => process.send?.(await round()))
process.on('disconnect', () => process.exit())
process.send?.('ready')
