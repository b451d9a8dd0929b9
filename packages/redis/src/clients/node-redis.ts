import slotOf from 'cluster-key-slot'
import type { ScriptRunner } from '../client.js'
import { type ConnectionErrors, type Emitter, watchErrors } from './connection-errors.js'
import { reconnectingOnReadOnly, rediscovering } from './recovery.js'
import { MAIN_SCRIPT, sourceAfter } from './script.js'

export interface NodeRedis extends Emitter {
  readonly isOpen?: boolean
  /** A pool and most clusters have none. */
  readonly isReady?: boolean
  /** How many commands wait for one of a pool's connections. */
  readonly tasksQueueLength?: number
  readonly idleClients?: number
  readonly options?: { legacyMode?: boolean; disableClientInfo?: boolean; socket?: { reconnectStrategy?: unknown } }
  evalSha(sha: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>
  eval: NodeRedis['evalSha']
  del(keys: string[]): Promise<unknown>
}

interface Single extends NodeRedis {
  connect(): Promise<unknown>
  destroy?(): void
  sendCommand(words: string[]): Promise<unknown>
  clusterSlots(): Promise<{ from: number; to: number; master: { id: string } }[]>
}

interface Master {
  readonly id: string
  readonly address: string
  /** With `minimizeConnections`, there is none until a command needs it. */
  readonly client?: Single
}

interface Cluster extends NodeRedis {
  readonly isOpen: boolean
  readonly masters: Master[]
  readonly slots: ({ master: Master } | undefined)[]
  /** Not public, and out of reach in early versions. */
  readonly _slots?: { rediscover?(startWith: Single): Promise<void> }
  sendCommand(firstKey: string, isReadonly: boolean, words: string[]): Promise<unknown>
  destroy(): void
}

export function nodeRedisRunner(client: NodeRedis): ScriptRunner {
  const errors = watchErrors(client)
  const run: ScriptRunner['run'] = (keys, argument, script = MAIN_SCRIPT) => {
    const options = { keys, arguments: [argument] }
    return client.evalSha(script.sha, options).catch((error) => client.eval(sourceAfter(error, script), options))
  }
  const common: Pick<ScriptRunner, 'isOpen' | 'evaluate' | 'delete'> = {
    isOpen: () => client.isOpen !== false,
    evaluate: (source, keys, argument) => client.eval(source, { keys, arguments: [argument] }),
    delete: (keys) => client.del(keys),
  }

  if ('masters' in client) {
    const cluster = client as Cluster
    const isReady = (key: string) => cluster.isReady !== false && isConnected(cluster.slots[slotOf(key)]?.master)
    return {
      ...common,
      isCluster: true,
      progressTo: clusterProgress(cluster, errors),
      get lastError() {
        // A cluster has no event for being whole again.
        if (cluster.masters.length > 0 && cluster.masters.every(isConnected)) errors.latest = undefined
        return errors.latest
      },
      nodeOf: (key) => cluster.slots[slotOf(key)]?.master.address ?? '',
      ...rediscovering({ isReady, run: 'shards' in cluster ? routedByKey(cluster) : run }, (slot) =>
        rediscover(cluster, slot),
      ),
    }
  }
  // A Sentinel client looks for a new master by itself. Most versions have no event for having found one.
  const runOnSentinel: ScriptRunner['run'] = async (keys, argument, script) => {
    const reply = await run(keys, argument, script)
    errors.latest = undefined
    return reply
  }
  return {
    ...common,
    isCluster: false,
    progressTo: singleProgress(client, errors),
    get lastError() {
      return errors.latest
    },
    nodeOf: () => '',
    isReady: () => client.isReady !== false,
    reconnect: () => void reopen(client as Single).catch(() => {}),
    run: 'getSentinelNode' in client ? runOnSentinel : reconnectingOnReadOnly(run, () => reconnect(client as Single)),
  }
}

/** One that has no handshake to send, as version 5.0 often has not, says that it is ready before it has heard from the server. */
function isProvenReady(client: NodeRedis | undefined): boolean {
  return client?.isReady === true && 'socketEpoch' in client && !client.options?.disableClientInfo
}

function singleProgress(client: NodeRedis, errors: ConnectionErrors): ScriptRunner['progressTo'] {
  const wasReady = client.isReady ?? Boolean(client.idleClients)
  return () => {
    if (client.isOpen === false) return errors.latest && 'refused'
    const isWaiting = client.isReady === false || Boolean(client.tasksQueueLength)
    // A Sentinel client reports each sentinel that fails, and does not tell whether another is left.
    if (errors.latest) return isWaiting && !('getSentinelNode' in client) ? 'refused' : undefined
    return isWaiting || !(wasReady || isProvenReady(client)) ? 'connecting' : undefined
  }
}

/** A cluster reports each root node that fails, and closes if none is left. */
function clusterProgress(cluster: Cluster, errors: ConnectionErrors): ScriptRunner['progressTo'] {
  const wereReady = new Set(cluster.masters.filter(({ client }) => client?.isReady).map(({ address }) => address))
  const isConnecting = ({ address, client }: Master): boolean => !(wereReady.has(address) || isProvenReady(client))
  let rootError: Error | undefined
  return (node) => {
    if (!cluster.isOpen) return errors.latest && 'refused'
    if (cluster.masters.length === 0) rootError = errors.latest
    if (errors.latest && errors.latest !== rootError) return undefined
    const needed = cluster.masters.filter(({ address }) => node === '' || node === address)
    return needed.length === 0 || needed.some(isConnecting) || cluster.isReady === false ? 'connecting' : undefined
  }
}

/** For version 4, which alone has `shards`. Its `evalSha` ignores the keys when it picks a node. */
function routedByKey(cluster: Cluster): ScriptRunner['run'] {
  return (keys, argument, script = MAIN_SCRIPT) => {
    const send = (...command: string[]) =>
      cluster.sendCommand(keys[0], false, [...command, String(keys.length), ...keys, argument])
    return send('EVALSHA', script.sha).catch((error) => send('EVAL', sourceAfter(error, script)))
  }
}

function isConnected(master: Master | undefined): boolean {
  return master !== undefined && master.client?.isReady !== false
}

/** The server answers what was sent before, and hangs up. The client then connects again, as after any lost socket. */
async function reconnect(client: Single): Promise<void> {
  if (client.options?.socket?.reconnectStrategy !== false) await client.sendCommand(['QUIT'])
}

/** A plain client has no other way to drop its socket. The commands that wait on that socket reject. */
async function reopen(client: Single): Promise<void> {
  if (
    'getSentinelNode' in client ||
    !client.isReady ||
    !client.destroy ||
    client.options?.socket?.reconnectStrategy === false
  )
    return
  client.destroy()
  await client.connect()
}

async function rediscover(cluster: Cluster, slot: number): Promise<void> {
  const lost = cluster.slots[slot]?.master
  if (!cluster.isOpen || !lost?.client) return
  const others = cluster.masters.filter((master) => master !== lost && master.client?.isReady)
  const witness = others[Math.floor(Math.random() * others.length)]?.client

  if (cluster._slots?.rediscover) {
    // It goes on to the root nodes if the first does not answer.
    await cluster._slots.rediscover(witness ?? lost.client)
    // A cluster that was closed meanwhile has just opened new connections.
    if (!cluster.isOpen) cluster.destroy()
    return
  }
  const owner = (await witness?.clusterSlots())?.find(({ from, to }) => from <= slot && slot <= to)?.master
  // Nothing but a redirection makes these versions read the hash slots again.
  if (owner && owner.id !== lost.id) {
    await cluster.eval(`return redis.error_reply('MOVED ${slot} ${lost.address}')`, { keys: [], arguments: [] })
  }
}
