import { createHash } from 'node:crypto'
import { invalidOption } from '@spillway/core/internal'
import { SCRIPT } from './script.generated.js'

/** An ioredis or node-redis client: single, Sentinel or Cluster. */
export type RedisClient = { evalsha: (...args: never[]) => unknown } | { evalSha: (...args: never[]) => unknown }

/** What the store needs of a client, in one shape for both libraries. */
export interface ScriptRunner {
  readonly isCluster: boolean
  /** The latest connection error since the client was last ready, such as WRONGPASS. */
  readonly lastError: Error | undefined
  /** The address of the master that a cluster client believes owns the slot. Otherwise ''. */
  nodeOf(slot: number): string
  /** Whether a command for the slot would be written now. One that sat in an offline queue could run minutes late. */
  isReady(slot: number): boolean
  run(keys: string[], argument: string): Promise<unknown>
}

interface Emitter {
  listeners(event: 'error'): object[]
  on(event: string, listener: (error: Error) => void): unknown
}

interface IoRedis extends Emitter {
  readonly status: string
  readonly isCluster: boolean
  readonly slots?: (string[] | undefined)[]
  connect(): Promise<unknown>
  evalsha(sha: string, keyCount: number, ...keysAndArguments: string[]): Promise<unknown>
  eval: IoRedis['evalsha']
}

interface NodeRedis extends Emitter {
  readonly isReady?: boolean
  readonly slots?: ({ master: { address: string; client?: { isReady?: boolean } } } | undefined)[]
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
  const errors = watchErrors(client)

  if ('evalSha' in client) {
    return {
      isCluster: 'masters' in client,
      get lastError() {
        return errors.latest
      },
      nodeOf: (slot) => client.slots?.[slot]?.master.address ?? '',
      isReady(slot) {
        if (!client.slots) return client.isReady !== false
        const master = client.slots[slot]?.master
        return master !== undefined && master.client?.isReady !== false
      },
      run(keys, argument) {
        const options = { keys, arguments: [argument] }
        return client.evalSha(SHA, options).catch((error) => client.eval(sourceAfter(error), options))
      },
    }
  }
  return {
    isCluster: client.isCluster,
    get lastError() {
      return errors.latest
    },
    nodeOf: (slot) => client.slots?.[slot]?.[0] ?? '',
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

const watched = new WeakMap<object, { latest?: Error }>()

/** Listens once, however many stores share the client. node-redis ends the process on an error that nobody hears. */
function watchErrors(client: Emitter): { latest?: Error } {
  for (const listener of client.listeners('error')) {
    const known = watched.get(listener)
    if (known) return known
  }
  const errors: { latest?: Error } = {}
  const record = (error: Error) => {
    errors.latest = error
  }
  watched.set(record, errors)
  client.on('error', record)
  client.on('ready', () => {
    errors.latest = undefined
  })
  return errors
}

/** The script's source, if the server lacked it. Nothing ran then, so sending it counts nothing twice. */
function sourceAfter(error: Error): string {
  if (error?.message?.startsWith('NOSCRIPT')) return SCRIPT
  throw error
}

function ignore(): void {}
