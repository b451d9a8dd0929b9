import { type EventEmitter, once } from 'node:events'
import { isIP } from 'node:net'
import type { RedisStoreOptions } from '@spillway/redis'
import { Mistake } from '../mistake.js'
import { type Connect, installedClient, storePackage } from './store-kind.js'
import type { StoreUrl } from './store-url.js'

type Client = RedisStoreOptions['client'] &
  EventEmitter & {
    connect(): Promise<unknown>
    ping(): Promise<unknown>
    info(): Promise<unknown>
  }

interface Server {
  readonly host: string
  readonly port: number
  readonly database: number
  readonly login: { username: string | undefined; password: string | undefined }
  readonly tls: { servername: string | undefined } | undefined
}

/** Clients that are not connected yet, and never connect a second time. */
interface Clients {
  single(): Client
  cluster(): Client
}

interface IoRedis {
  new (options: object): Client
  Cluster: new (nodes: object[], options: object) => Client
}

type NodeRedis = Record<'createClient' | 'createCluster', (options: object) => Client>

export const connect: Connect = async (url, { prefix, table, timeoutMs }) => {
  if (table !== undefined) throw new Mistake('--table is for PostgreSQL. For Redis, give --prefix.')
  const server = serverOf(url)
  const { redisStore } = storePackage<typeof import('@spillway/redis')>('@spillway/redis', () =>
    require('@spillway/redis'),
  )
  const { name, library } = installedClient(['ioredis', 'redis'])
  const clients = name === 'ioredis' ? ioRedis(library as IoRedis, server) : nodeRedis(library as NodeRedis, server)
  let client = clients.single()
  if (await unlessItFails(client, isClusterNode)) {
    client = clients.cluster()
    await unlessItFails(client, (cluster) => cluster.connect())
  }
  // Sharded suits every server, and a proxy cannot be detected.
  return redisStore({ client, prefix, timeout: timeoutMs, sharded: true })
}

function serverOf({ parsed, username, password }: StoreUrl): Server {
  const database = parsed.pathname.replaceAll('/', '') || (parsed.searchParams.get('db') ?? '0')
  if (!/^\d+$/.test(database)) throw new Mistake("In the store's URL, only a database's number may follow the host.")
  const host = parsed.hostname.replace(/^\[(.*)\]$/, '$1')
  return {
    host,
    port: Number(parsed.port || 6379),
    database: Number(database),
    login: { username: username || undefined, password: password || undefined },
    tls: parsed.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  }
}

async function isClusterNode(client: Client): Promise<boolean> {
  await client.connect()
  await client.ping()
  // A proxy may not know INFO.
  return /^cluster_enabled:1/m.test(String(await client.info().catch(() => '')))
}

/** The cause, such as WRONGPASS, comes as an event. The call itself may only say that the connection is closed. */
function unlessItFails<Result>(client: Client, call: (client: Client) => Promise<Result>): Promise<Result> {
  client.on('error', () => {})
  const failure = once(client, 'error').then(([error]) => Promise.reject(error.lastNodeError ?? error))
  return Promise.race([failure, call(client)])
}

function ioRedis(Redis: IoRedis, { host, port, database, login, tls }: Server): Clients {
  const options = { ...login, tls, family: 0, protocol: 2, enableReadyCheck: false, disableClientInfo: true }
  return {
    single: () => new Redis({ ...options, host, port, db: database, lazyConnect: true, retryStrategy: null }),
    cluster: () =>
      new Redis.Cluster([{ host, port }], { redisOptions: options, lazyConnect: true, clusterRetryStrategy: null }),
  }
}

function nodeRedis(library: NodeRedis, { host, port, database, login, tls }: Server): Clients {
  const socket = { ...(tls && { ...tls, tls: true }), reconnectStrategy: false }
  const options = { ...login, disableClientInfo: true }
  return {
    single: () => library.createClient({ ...options, database, socket: { ...socket, host, port } }),
    cluster: () =>
      library.createCluster({
        rootNodes: [{ socket: { host, port } }],
        defaults: { ...options, socket },
        minimizeConnections: true,
      }),
  }
}
