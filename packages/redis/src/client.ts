import { invalidOption } from '@spillway/core/internal'
import { type IoRedis, ioRedisRunner } from './clients/ioredis.js'
import { type NodeRedis, nodeRedisRunner } from './clients/node-redis.js'
import type { Script } from './clients/script.js'

/** An ioredis or node-redis client: single, Sentinel or Cluster. */
export type RedisClient = { evalsha: (...args: never[]) => unknown } | { evalSha: (...args: never[]) => unknown }

/** What the store needs of a client, in one shape for both libraries. */
export interface ScriptRunner {
  readonly isCluster: boolean
  /** The latest connection error since the client was last ready, such as WRONGPASS. */
  readonly lastError: Error | undefined
  /** The address of the master that a cluster client believes owns the key. Otherwise ''. */
  nodeOf(key: string): string
  /** Whether a command for the key would be written now. One that sat in an offline queue could run minutes late. */
  isReady(key: string): boolean
  /** False once the client is closed for good, and before a node-redis client is told to connect. */
  isOpen(): boolean
  /** Runs the main script, unless it is given another. */
  run(keys: string[], argument: string, script?: Script): Promise<unknown>
}

export function scriptRunner(option: RedisClient): ScriptRunner {
  const client = option as unknown as IoRedis | NodeRedis
  if (typeof client !== 'object' || client === null || !('evalSha' in client || 'evalsha' in client)) {
    // The value stays out of the message, since a URL may hold a password.
    throw invalidOption('client', typeof client === 'string' ? 'text' : client, 'give an ioredis or node-redis client')
  }
  if (typeof client.listeners !== 'function') {
    throw invalidOption('client', client, 'give the client itself, not its legacy(), v4, multi() or pipeline()')
  }
  if ('evalSha' in client) {
    if (client.options?.legacyMode) {
      throw invalidOption('client', client, 'give a node-redis client that was made without "legacyMode"')
    }
    return nodeRedisRunner(client)
  }
  if (typeof client.status !== 'string') {
    throw invalidOption('client', client, 'give an ioredis or node-redis client of version 5 or later')
  }
  return ioRedisRunner(client)
}
