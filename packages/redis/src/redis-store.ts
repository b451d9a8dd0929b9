import type { Duration, Store } from '@spillway/core'
import { checkOptionNames, flag, invalidOption } from '@spillway/core/internal'
import { SharedState } from '@spillway/core/internal/shared-store'
import { type RedisClient, scriptRunner } from './client.js'
import { Denials } from './denials.js'
import { RedisGroup } from './group.js'
import { checkPrefix, stemsOf } from './keys.js'
import { RedisLedger, type Shared } from './ledger.js'
import { connectionsByStem } from './nodes.js'

export interface RedisStoreOptions {
  /** Your ioredis or node-redis client: single, Sentinel or Cluster. You connect it and close it. */
  client: RedisClient
  /** What every key starts with. Default `'spillway'`. */
  prefix?: string | undefined
  /** How long a call waits for Redis before the limiter's `onStoreError` decides it. Default `'250ms'`. */
  timeout?: Duration | undefined
  /** The memory store that `onStoreError: 'local'` counts in. Default: one with default options. */
  fallback?: Store | undefined
  /** Never mix hash tags in one script call, as a proxy needs. Default: for a Cluster client, or after a CROSSSLOT. */
  sharded?: boolean | undefined
  /** For tests: the time to use instead of Redis's own. Keys then live at least a real minute. */
  clock?: (() => number) | undefined
}

/**
 * Keeps usage in Redis or Valkey, so that several instances share one limit.
 *
 * @example rateLimit({ name: 'api', limit: 100, store: redisStore({ client: new Redis() }) })
 */
export function redisStore(options: RedisStoreOptions): Store {
  checkOptionNames(options, ['client', 'prefix', 'timeout', 'fallback', 'sharded', 'clock'])
  const { client, prefix = 'spillway' } = options
  checkPrefix(prefix)
  const state = new SharedState(options, 250)
  const sharded = options.sharded === undefined ? undefined : flag('sharded', options.sharded)
  const runner = scriptRunner(client)
  if (runner.isCluster && sharded === false) {
    throw invalidOption('sharded', sharded, 'a Cluster client is always sharded, so leave it out')
  }
  const connectionOf = connectionsByStem({ runner, state, sharded: runner.isCluster || sharded })
  const denials = new Denials()
  const group = runner.isCluster ? undefined : new RedisGroup(connectionOf(''), denials)
  const shared: Shared = { state, connectionOf, denials, group }
  return state.newStore(
    (limiterName) => new RedisLedger(shared, limiterName, stemsOf(prefix, limiterName)),
    () => {
      const { RedisTables }: typeof import('./admin/tables.js') = require('./admin/tables.js')
      return new RedisTables({ runner, connectionOf, prefix, clock: state.clock })
    },
  )
}
