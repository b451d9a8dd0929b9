import { once } from 'node:events'
import { createRequire } from 'node:module'
import { inMatrix } from '../tiers.ts'
import { host } from './servers.ts'

/** The packages of test/package.json that hold each major version. REDIS_CLIENTS chooses a row. */
const VERSIONS = {
  newest: { ioredis6: 'ioredis', ioredis5: 'ioredis5', redis6: 'redis', redis5: 'redis5' },
  oldest: { ioredis6: 'ioredis6.0', ioredis5: 'ioredis5.0', redis6: 'redis6.0', redis5: 'redis5.0' },
}
const choice = process.env.REDIS_CLIENTS || 'newest'
const packages = VERSIONS[choice]
if (!packages) throw new Error(`REDIS_CLIENTS is "${choice}". Use one of: ${Object.keys(VERSIONS).join(', ')}.`)

const require = createRequire(import.meta.url)
const addresses = (ports: number[]) => ports.map((port) => ({ host, port }))

export function ioredis(name: string, packageName: string) {
  const Redis = require(packageName)
  async function open(client, wait: boolean) {
    if (wait) await once(client, 'ready')
    return { client, close: async () => client.disconnect() }
  }
  return {
    name,
    packageName,
    single: (port, { wait = true, ...settings } = {}) => open(new Redis({ host, port, ...settings }), wait),
    cluster: (ports, { wait = true, ...settings } = {}) => open(new Redis.Cluster(addresses(ports), settings), wait),
    sentinel: (ports, masterName, { wait = true, ...settings } = {}) =>
      open(new Redis({ sentinels: addresses(ports), name: masterName, failoverDetector: true, ...settings }), wait),
  }
}

export function nodeRedis(name: string, packageName: string) {
  const { createClient, createCluster, createSentinel } = require(packageName)
  async function open(client, wait: boolean, connect = true) {
    if (wait) await client.connect()
    // It rejects if the client is closed first.
    else if (connect) client.connect().catch(() => {})
    return { client, close: async () => client.isOpen && (client.destroy ? client.destroy() : client.disconnect()) }
  }
  return {
    name,
    packageName,
    single: (port, { wait = true, ...settings } = {}) =>
      open(createClient({ socket: { host, port }, ...settings }), wait),
    cluster: (ports, { wait = true, connect = true, ...settings } = {}) =>
      open(createCluster({ rootNodes: addresses(ports).map((socket) => ({ socket })), ...settings }), wait, connect),
    sentinel: (ports, masterName, { wait = true, connect = true, ...settings } = {}) =>
      open(createSentinel({ sentinelRootNodes: addresses(ports), name: masterName, ...settings }), wait, connect),
  }
}

export const nodeRedis6 = nodeRedis('node-redis 6', packages.redis6)

/**
 * Every supported client, with the library's default settings and no error listener. Each way to connect resolves to
 * `{ client, close }`, and takes the library's own settings, and `wait: false` to resolve before it is connected.
 * A node-redis Cluster or Sentinel client then also takes `connect: false`, to leave connecting to the test.
 */
export const clients = [
  ioredis('ioredis 6', packages.ioredis6),
  ...inMatrix(ioredis('ioredis 5', packages.ioredis5)),
  nodeRedis6,
  ...inMatrix(nodeRedis('node-redis 5', packages.redis5)),
]
