import type { Writable } from 'node:stream'
import slotOf from 'cluster-key-slot'
import type { Progress, ScriptRunner } from '../client.js'
import { type Emitter, watchErrors } from './connection-errors.js'
import { corking } from './corking.js'
import { reconnectingOnReadOnly, rediscovering } from './recovery.js'
import { MAIN_SCRIPT, sourceAfter } from './script.js'

type Scripting<Result> = Record<
  'evalsha' | 'eval',
  (script: string, keyCount: number, keys: string[], argument: string) => Result
>

export interface IoRedis extends Emitter, Scripting<Promise<unknown>> {
  readonly status: string
  readonly isCluster: boolean
  readonly options?: {
    host?: string
    port?: number
    enableAutoPipelining?: boolean
    failoverDetector?: boolean
    reconnectOnError?: unknown
    retryStrategy?: unknown
  }
  readonly manuallyClosing?: boolean
  del(keys: string[]): Promise<unknown>
  connect(): Promise<unknown>
  disconnect(reconnect: boolean): void
}

interface Cluster extends IoRedis {
  /** The addresses of each hash slot's nodes, master first. */
  readonly slots: (string[] | undefined)[]
  nodes(role: 'master'): (IoRedis & { stream?: Writable })[]
  refreshSlotsCache(): void
  pipeline(): Scripting<{ exec(): Promise<[Error | null, unknown][]> }>
}

type Routing = Pick<ScriptRunner, 'isCluster' | 'nodeOf' | 'isReady' | 'run' | 'reconnect'>

export function ioRedisRunner(client: IoRedis): ScriptRunner {
  const errors = watchErrors(client)
  return {
    ...(client.isCluster ? cluster(client as Cluster) : single(client)),
    // One that is closed while it reconnects never ends, and a cluster drops its commands before it does.
    isOpen: () => client.status === 'ready' || !(client.status === 'end' || client.manuallyClosing),
    get lastError() {
      return errors.latest
    },
    // With several sentinels or nodes to try, ioredis reports an error only when all have failed.
    progressTo: (node) => (errors.latest && client.status !== 'ready' ? 'refused' : progressOf(client, node)),
    evaluate: (source, keys, argument) => client.eval(source, keys.length, keys, argument),
    delete: (keys) => client.del(keys),
  }
}

function progressOf(client: IoRedis, node: string): Progress {
  const masters = client.isCluster ? (client as Cluster).nodes('master') : []
  const needed = masters.filter(({ options }) => node === '' || node === `${options?.host}:${options?.port}`)
  return [client, ...needed].some(isConnecting) ? 'connecting' : undefined
}

/** A client that sends no handshake is ready before it has heard from the server. */
function isConnecting({ status, stream }: IoRedis): boolean {
  return status === 'connecting' || status === 'connect' || (status === 'ready' && stream?.bytesRead === 0)
}

function single(client: IoRedis): Routing {
  if (client.options?.failoverDetector && !client.listeners('error').includes(resumeConnecting)) {
    client.on('error', resumeConnecting)
  }
  return {
    isCluster: false,
    nodeOf: () => '',
    isReady: () => isReady(client),
    // `disconnect` would wait for the other end to hang up.
    reconnect() {
      if (client.options?.retryStrategy) client.stream?.destroy()
    },
    run: reconnectingOnReadOnly(runOn(client), () => {
      // The application's own `reconnectOnError` has the say. Without a `retryStrategy` the client would stay closed.
      const { reconnectOnError, retryStrategy } = client.options ?? {}
      if (!reconnectOnError && retryStrategy && client.status === 'ready') client.disconnect(true)
    }),
  }
}

/** If `failoverDetector` hears of a new master while the client is asking the sentinels for one, ioredis ends for good. */
function resumeConnecting(this: IoRedis, error: Error): void {
  if (this.status !== 'connecting' || error?.message !== 'Connection is closed.') return
  process.nextTick(() => {
    if (this.status === 'end' && !this.manuallyClosing) this.connect().catch(() => {})
  })
}

/** The cluster connects to a node when a command needs it, so only the whole can be called ready. */
function cluster(client: Cluster): Routing {
  const run = corking(runOn(client.options?.enableAutoPipelining ? ownPipelines(client) : client), () =>
    client.nodes('master').map(({ stream }) => stream),
  )
  return {
    isCluster: true,
    nodeOf: (key) => client.slots[slotOf(key)]?.[0] ?? '',
    ...rediscovering({ isReady: () => isReady(client), run }, () => {
      if (client.status === 'ready') client.refreshSlotsCache()
    }),
  }
}

function isReady(client: IoRedis): boolean {
  // A lazy client waits to be needed. A failure also comes as an error event.
  if (client.status === 'wait') client.connect().catch(() => {})
  return client.status === 'ready'
}

/** ioredis flattens the list of keys. Spreading a very long one would overflow the stack. */
function runOn(client: Scripting<Promise<unknown>>): ScriptRunner['run'] {
  return (keys, argument, script = MAIN_SCRIPT) =>
    client
      .evalsha(script.sha, keys.length, keys, argument)
      .catch((error) => client.eval(sourceAfter(error, script), keys.length, keys, argument))
}

/** Before 5.11, automatic pipelines group scripts by their text instead of their keys, and fail for mixing nodes. */
function ownPipelines(client: Cluster): Scripting<Promise<unknown>> {
  const alone =
    (command: 'evalsha' | 'eval'): IoRedis['eval'] =>
    async (...args) => {
      const pipeline = client.pipeline()[command](...args)
      const [[error, reply]] = await pipeline.exec()
      if (error) throw error
      return reply
    }
  return { evalsha: alone('evalsha'), eval: alone('eval') }
}
