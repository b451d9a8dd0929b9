import type { Writable } from 'node:stream'
import slotOf from 'cluster-key-slot'
import type { ScriptRunner } from '../client.js'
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
    enableAutoPipelining?: boolean
    failoverDetector?: boolean
    reconnectOnError?: unknown
    retryStrategy?: unknown
  }
  readonly manuallyClosing?: boolean
  connect(): Promise<unknown>
  disconnect(reconnect: boolean): void
}

interface Cluster extends IoRedis {
  /** The addresses of each hash slot's nodes, master first. */
  readonly slots: (string[] | undefined)[]
  nodes(role: 'master'): { stream?: Writable }[]
  refreshSlotsCache(): void
  pipeline(): Scripting<{ exec(): Promise<[Error | null, unknown][]> }>
}

export function ioRedisRunner(client: IoRedis): ScriptRunner {
  const errors = watchErrors(client)
  return {
    ...(client.isCluster ? cluster(client as Cluster) : single(client)),
    // One that is closed while it reconnects never ends, and a cluster drops its commands before it does.
    isOpen: () => client.status === 'ready' || !(client.status === 'end' || client.manuallyClosing),
    get lastError() {
      return errors.latest
    },
  }
}

function single(client: IoRedis): Omit<ScriptRunner, 'lastError' | 'isOpen'> {
  if (client.options?.failoverDetector && !client.listeners('error').includes(resumeConnecting)) {
    client.on('error', resumeConnecting)
  }
  return {
    isCluster: false,
    nodeOf: () => '',
    isReady: () => isReady(client),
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
function cluster(client: Cluster): Omit<ScriptRunner, 'lastError' | 'isOpen'> {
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
