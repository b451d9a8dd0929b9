import type { Decision } from '@spillway/core'
import type { Options } from 'express-rate-limit'
import { type RedisReply, RedisStore } from 'rate-limit-redis'
import { RateLimiterRedis, RateLimiterUnion } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import type { Decider } from './memory.js'
import { connect } from './redis.js'
import { spillway } from './spillway.js'

const PARTS = ['first', 'second', 'third']

/** Three limits on one Redis client. All three get the same key, since a `RateLimiterUnion` takes only one. */
export async function threePartDecider(name: string, allowance: Allowance, ports: readonly number[]): Promise<Decider> {
  const { limit, windowMs } = allowance
  const client = await connect(ports)
  if (name === 'express-rate-limit') {
    const sendCommand = (command: string, ...words: string[]): Promise<RedisReply> =>
      client.call(command, ...words) as Promise<RedisReply>
    const stores = PARTS.map((part) => new RedisStore({ sendCommand, prefix: `rl:${part}:` }))
    for (const store of stores) await store.init({ windowMs } as Options)
    return {
      // In turn, as stacked middleware runs.
      async call(key) {
        for (const store of stores) if ((await store.increment(key)).totalHits > limit) return false
        return true
      },
      admitted: (allowed: boolean) => allowed,
    }
  }
  if (name === 'rate-limiter-flexible') {
    const options = { storeClient: client, points: limit, duration: windowMs / 1000 }
    const union = new RateLimiterUnion(...PARTS.map((keyPrefix) => new RateLimiterRedis({ ...options, keyPrefix })))
    return { call: (key) => union.consume(key), admitted: () => true }
  }
  const { consumeAll, createLimiter } = spillway(name, 'core')
  const store = spillway(name, 'redis').redisStore({ client, timeout: '5s' })
  const [first, second, third] = PARTS.map((part) => createLimiter({ ...policyOf(name, allowance), name: part, store }))
  return {
    call: (key) =>
      consumeAll({ first: { limiter: first, key }, second: { limiter: second, key }, third: { limiter: third, key } }),
    admitted({ allowed, degraded }: Decision) {
      if (degraded) throw new Error('A decision was made without Redis')
      return allowed
    },
  }
}
