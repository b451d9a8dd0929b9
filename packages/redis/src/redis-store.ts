import type { Duration, Store } from '@spillway/core'
import { Breaker, checkedClock, checkOptionNames, duration, openLedger } from '@spillway/core/internal'
import { type RedisClient, scriptRunner } from './client.js'
import { Connection } from './connection.js'
import { Denials } from './denials.js'
import { checkPrefix, stemsOf } from './keys.js'
import { RedisLedger, type Shared } from './ledger.js'

export interface RedisStoreOptions {
  /** Your ioredis or node-redis client: single, Sentinel or Cluster. You connect it and close it. */
  client: RedisClient
  /** What every key starts with. Default `'spillway'`. */
  prefix?: string | undefined
  /** How long a call waits for Redis before the limiter's `onStoreError` decides it. Default `'250ms'`. */
  timeout?: Duration | undefined
  /** For tests: the time to use instead of Redis's own. Keys then live at least a real minute. */
  clock?: (() => number) | undefined
}

/**
 * Keeps usage in Redis or Valkey, so that several instances share one limit.
 *
 * @example rateLimit({ name: 'api', limit: 100, store: redisStore({ client: new Redis() }) })
 */
export function redisStore(options: RedisStoreOptions): Store {
  checkOptionNames(options, ['client', 'prefix', 'timeout', 'clock'])
  const { client, prefix = 'spillway', timeout = 250 } = options
  checkPrefix(prefix)
  const timeoutMs = duration('timeout', timeout)
  const clock = options.clock === undefined ? undefined : checkedClock(options.clock)
  const breaker = new Breaker(clock)
  const connection = new Connection(scriptRunner(client), timeoutMs, breaker)
  const shared: Shared = { breaker, connection, denials: new Denials(), clock }
  return { [openLedger]: (limiterName) => new RedisLedger(shared, stemsOf(prefix, limiterName)) }
}
