// One contender at one workload. It measures a round for each message.

/** Loaded on demand, because a run starts hundreds of these processes. */
const workloads = {
  decisions: async () => (await import('./workloads/memory.js')).decisions,
  footprint: async () => (await import('./workloads/memory.js')).footprint,
  pause: async () => (await import('./workloads/memory.js')).pause,
  plans: async () => (await import('./workloads/plans.js')).plans,
  history: async () => (await import('./workloads/history.js')).history,
  middleware: async () => (await import('./workloads/http.js')).middleware,
  shedding: async () => (await import('./workloads/shedding.js')).shedding,
  server: async () => (await import('./workloads/server.js')).server,
  redisCalls: async () => (await import('./workloads/redis.js')).redisCalls,
  redisCommands: async () => (await import('./workloads/redis.js')).redisCommands,
  redisFlood: async () => (await import('./workloads/redis.js')).redisFlood,
  redisFootprint: async () => (await import('./workloads/redis.js')).redisFootprint,
  redisTraffic: async () => (await import('./workloads/redis.js')).redisTraffic,
  postgresCalls: async () => (await import('./workloads/postgres.js')).postgresCalls,
  sqliteCalls: async () => (await import('./workloads/sqlite.js')).sqliteCalls,
}

export type Workloads = { [Name in keyof typeof workloads]: Awaited<ReturnType<(typeof workloads)[Name]>> }

const [name, contender, settings] = process.argv.slice(2)
process.on('disconnect', () => process.exit())
const workload = await workloads[name as keyof Workloads]()
const round = await workload(contender, JSON.parse(settings))
process.on('message', async () => process.send?.(await round()))
process.send?.('ready')
