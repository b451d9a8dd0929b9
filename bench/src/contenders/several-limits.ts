import { redisStore as hitlimitStore } from '@joint-ops/hitlimit/stores/redis'
import type { Options } from 'express-rate-limit'
import { type RedisReply, RedisStore } from 'rate-limit-redis'
import { RateLimiterRedis, RateLimiterUnion } from 'rate-limiter-flexible'
import { type Allowance, policyOf } from './allowance.js'
import { admittedByStore, type Decider } from './decider.js'
import { connect } from './redis.js'
import { spillway } from './spillway.js'

const PARTS = ['first', 'second', 'third']
const MONTH_MS = 30 * 86_400_000

/** Three limits on one Redis client. All three get the same key, since a `RateLimiterUnion` takes only one. */
export async function threePartDecider(name: string, allowance: Allowance, ports: readonly number[]): Promise<Decider> {
  if (name in PEERS) return PEERS[name]([allowance, allowance, allowance], ports)
  const { consumeAll, createLimiter } = spillway(name, 'core')
  const store = spillway(name, 'redis').redisStore({ client: await connect(ports), timeout: '5s' })
  const [first, second, third] = PARTS.map((part) => createLimiter({ ...policyOf(name, allowance), name: part, store }))
  return {
    call: (key) =>
      consumeAll({ first: { limiter: first, key }, second: { limiter: second, key }, third: { limiter: third, key } }),
    admitted: admittedByStore,
  }
}

/** Our quota is a calendar month. The peers have none, so theirs is 30 days. */
export async function rateAndQuotaDecider(name: string, rate: Allowance, ports: readonly number[]): Promise<Decider> {
  if (name in PEERS) return PEERS[name]([rate, { limit: rate.limit, windowMs: MONTH_MS }], ports)
  const limiter = spillway(name, 'core').createLimiter({
    name: 'api',
    policies: [
      { ...policyOf(name, rate), name: 'rate' },
      { name: 'quota', algorithm: 'fixed-window', limit: rate.limit, window: 'month' },
    ],
    store: spillway(name, 'redis').redisStore({ client: await connect(ports), timeout: '5s' }),
  })
  return { call: (key) => limiter.consume(key), admitted: admittedByStore }
}

/** A peer's limiter for each allowance, all on one connection. */
const PEERS: Record<string, (allowances: readonly Allowance[], ports: readonly number[]) => Promise<Decider>> = {
  async hitlimit(allowances, [port]) {
    const store = hitlimitStore({ url: `redis://127.0.0.1:${port}` })
    return {
      call: (key) =>
        Promise.all(allowances.map(({ limit, windowMs }, at) => store.hit(`${at}:${key}`, windowMs, limit))),
      admitted: (results: { count: number }[]) => results.every(({ count }, at) => count <= allowances[at].limit),
    }
  },

  async 'express-rate-limit'(allowances, ports) {
    const client = await connect(ports)
    const sendCommand = (command: string, ...words: string[]): Promise<RedisReply> =>
      client.call(command, ...words) as Promise<RedisReply>
    const limiters = allowances.map((allowance, at) => ({
      ...allowance,
      store: new RedisStore({ sendCommand, prefix: `rl:${at}:` }),
    }))
    for (const { store, windowMs } of limiters) await store.init({ windowMs } as Options)
    return {
      // In turn, as stacked middleware runs.
      async call(key) {
        for (const { store, limit } of limiters) if ((await store.increment(key)).totalHits > limit) return false
        return true
      },
      admitted: (allowed: boolean) => allowed,
    }
  },

  async 'rate-limiter-flexible'(allowances, ports) {
    const storeClient = await connect(ports)
    const limiters = allowances.map(
      ({ limit, windowMs }, at) =>
        new RateLimiterRedis({ storeClient, points: limit, duration: windowMs / 1000, keyPrefix: PARTS[at] }),
    )
    const union = new RateLimiterUnion(...limiters)
    return { call: (key) => union.consume(key), admitted: () => true }
  },
}
