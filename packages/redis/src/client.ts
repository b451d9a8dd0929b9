import { invalidOption } from '@spillway/core/internal'
import { type IoRedis, ioRedisRunner } from './clients/ioredis.js'
import { type NodeRedis, nodeRedisRunner } from './clients/node-redis.js'
import type { Script } from './clients/script.js'

/** An ioredis or node-redis client: single, Sentinel or Cluster. */
export type RedisClient = { evalsha: (...args: never[]) => unknown } | { evalSha: (...args: never[]) => unknown }

/**
 * How far a client is with its first connection to a node. It is `'connecting'` while it has a way left to try, whether
 * or not it takes commands, and `'refused'` once every way has failed. It is undefined if it is neither, or does not tell.
 */
export type Progress = 'connecting' | 'refused' | undefined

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
  /** `node` is as `nodeOf` gives it. On a cluster, '' stands for every node. */
  progressTo(node: string): Progress
  /** Drops a connection that has gone silent, and opens another. Not every kind of client can. */
  reconnect?(): void
  /** Runs the main script, unless it is given another. */
  run(keys: string[], argument: string, script?: Script): Promise<unknown>
  /** Runs a script that is needed too seldom to try its digest first. */
  evaluate(source: string, keys: string[], argument: string): Promise<unknown>
  /** Resolves to how many of the keys existed. */
  delete(keys: string[]): Promise<unknown>
}

/** Only its name goes in a message, since the client holds a token or a password. */
function otherStoreFor(client: unknown): { name: string; remedy: string } | undefined {
  if (typeof client !== 'object' || client === null || 'listeners' in client) return undefined
  const has = (member: string): boolean => (client as Record<string, unknown>)[member] !== undefined
  if (has('createScript') && has('evalsha')) {
    const remedy = 'it speaks HTTP; use customStore() from @spillway/core, as examples/stores/upstash.ts does'
    return { name: "Upstash's client", remedy }
  }
  if (has('send') && has('bufferedAmount') && has('connected')) {
    const remedy =
      'give an ioredis or node-redis client, which both run on Bun, or use customStore() from @spillway/core'
    return { name: "Bun's client", remedy }
  }
  return undefined
}

export function scriptRunner(option: RedisClient): ScriptRunner {
  const client = option as unknown as IoRedis | NodeRedis
  const instead = otherStoreFor(client)
  if (instead) throw invalidOption('client', instead.name, instead.remedy)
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
