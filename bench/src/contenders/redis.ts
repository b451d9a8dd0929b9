import { redisStore as hitlimitStore } from '@joint-ops/hitlimit/stores/redis'
import type { ClientRateLimitInfo, Options } from 'express-rate-limit'
import { Cluster, Redis } from 'ioredis'
import { type RedisReply, RedisStore } from 'rate-limit-redis'
import { RateLimiterRedis } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import { admittedByStore, type Decider } from './decider.js'
import { RLF_BLOCKING, WITH_ADMIN, WITH_PREFETCH } from './names.js'
import { spillway } from './spillway.js'

const host = '127.0.0.1'

/** One port is a server, and several are a cluster. */
export async function connect(ports: readonly number[]): Promise<Redis | Cluster> {
  const client =
    ports.length > 1 ? new Cluster(ports.map((port) => ({ host, port }))) : new Redis({ host, port: ports[0] })
  await client.ping()
  return client
}

/** Every contender goes through ioredis with its default settings. */
export async function redisDecider(name: string, allowance: Allowance, ports: readonly number[]): Promise<Decider> {
  const { limit, windowMs } = allowance
  if (name === 'hitlimit') {
    const store = hitlimitStore({ url: `redis://${host}:${ports[0]}` })
    return {
      call: (key) => store.hit(key, windowMs, limit),
      admitted: ({ count }: { count: number }) => count <= limit,
    }
  }
  const client = await connect(ports)
  if (name === 'express-rate-limit') {
    const sendCommand = (command: string, ...words: string[]): Promise<RedisReply> =>
      client.call(command, ...words) as Promise<RedisReply>
    // On a cluster its scripts must be loaded on every node.
    const sendCommandCluster = async ({ command: [command, ...words] }: { command: string[] }): Promise<RedisReply> => {
      if (command !== 'SCRIPT') return sendCommand(command, ...words)
      const [sha] = await Promise.all((client as Cluster).nodes('master').map((node) => node.call(command, ...words)))
      return sha as RedisReply
    }
    const store = new RedisStore(client instanceof Cluster ? { sendCommandCluster } : { sendCommand })
    await store.init({ windowMs } as Options)
    return { call: (key) => store.increment(key), admitted: ({ totalHits }: ClientRateLimitInfo) => totalHits <= limit }
  }
  if (name.startsWith('rate-limiter-flexible')) {
    const blocking = name === RLF_BLOCKING ? { inMemoryBlockOnConsumed: limit + 1 } : {}
    const limiter = new RateLimiterRedis({ storeClient: client, points: limit, duration: windowMs / 1000, ...blocking })
    return { call: (key) => limiter.consume(key), admitted: () => true }
  }
  const limiter = spillway(name, 'core').createLimiter({
    ...policyOf(name, allowance),
    ...(name === WITH_ADMIN && { admin: true }),
    ...(name === WITH_PREFETCH && { prefetch: true }),
    name: 'api',
    store: spillway(name, 'redis').redisStore({ client, timeout: '5s' }),
  })
  return { call: (key) => limiter.consume(key), admitted: admittedByStore }
}
