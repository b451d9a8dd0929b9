import { createHash } from 'node:crypto'
import { invalidOption } from '@spillway/core/internal'
import { SCRIPT } from './script.generated.js'

/** An ioredis or node-redis client: single, Sentinel or Cluster. */
export type RedisClient = { evalsha: (...args: never[]) => unknown } | { evalSha: (...args: never[]) => unknown }

/** What the store needs of a client, in one shape for both libraries. */
export interface ScriptRunner {
  readonly isCluster: boolean
  /** Whether a command would be written now. One that sat in an offline queue could run minutes late. */
  isReady(): boolean
  run(keys: string[], argument: string): Promise<unknown>
}

interface Emitter {
  listeners(event: 'error'): unknown[]
  on(event: 'error', listener: () => void): unknown
}

interface IoRedis extends Emitter {
  readonly status: string
  readonly isCluster: boolean
  connect(): Promise<unknown>
  evalsha(sha: string, keyCount: number, ...keysAndArguments: string[]): Promise<unknown>
  eval: IoRedis['evalsha']
}

interface NodeRedis extends Emitter {
  readonly isReady?: boolean
  evalSha(sha: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>
  eval: NodeRedis['evalSha']
}

const SHA = createHash('sha1').update(SCRIPT).digest('hex')

export function scriptRunner(option: RedisClient): ScriptRunner {
  const client = option as unknown as IoRedis | NodeRedis
  if (typeof client !== 'object' || client === null || !('evalSha' in client || 'evalsha' in client)) {
    // The value stays out of the message, since a URL may hold a password.
    throw invalidOption('client', typeof client === 'string' ? 'text' : client, 'give an ioredis or node-redis client')
  }
  // node-redis ends the process on an error event that nobody hears. The store reports outages itself.
  if (!client.listeners('error').includes(ignore)) client.on('error', ignore)

  if ('evalSha' in client) {
    return {
      isCluster: 'masters' in client,
      isReady: () => client.isReady !== false,
      run(keys, argument) {
        const options = { keys, arguments: [argument] }
        return client.evalSha(SHA, options).catch((error) => client.eval(sourceAfter(error), options))
      },
    }
  }
  return {
    isCluster: client.isCluster,
    isReady() {
      // A lazy client waits to be needed.
      if (client.status === 'wait') client.connect().catch(ignore)
      return client.status === 'ready'
    },
    run: (keys, argument) =>
      client
        .evalsha(SHA, keys.length, ...keys, argument)
        .catch((error) => client.eval(sourceAfter(error), keys.length, ...keys, argument)),
  }
}

/** The script's source, if the server lacked it. Nothing ran then, so sending it counts nothing twice. */
function sourceAfter(error: Error): string {
  if (error?.message?.startsWith('NOSCRIPT')) return SCRIPT
  throw error
}

function ignore(): void {}
