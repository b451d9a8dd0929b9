import { once } from 'node:events'
import * as ioredis6 from 'ioredis'
import * as ioredis5 from 'ioredis5'
import * as redis6 from 'redis'
import * as redis5 from 'redis5'
import { host } from './servers.ts'

const addresses = (ports: number[]) => ports.map((port) => ({ host, port }))

function ioredis(name: string, { Redis, Cluster }) {
  async function open(client, wait = true) {
    if (wait) await once(client, 'ready')
    return { client, close: async () => client.disconnect() }
  }
  return {
    name,
    single: (port, { wait = true, ...settings } = {}) => open(new Redis({ host, port, ...settings }), wait),
    cluster: (ports) => open(new Cluster(addresses(ports))),
    sentinel: (ports, masterName) =>
      open(new Redis({ sentinels: addresses(ports), name: masterName, failoverDetector: true })),
  }
}

function nodeRedis(name: string, { createClient, createCluster, createSentinel }) {
  async function open(client, wait = true) {
    const connecting = client.connect()
    if (wait) await connecting
    // It rejects if the client is closed first.
    else connecting.catch(() => {})
    return { client, close: async () => client.isOpen && client.destroy() }
  }
  return {
    name,
    single: (port, { wait = true, ...settings } = {}) =>
      open(createClient({ socket: { host, port }, ...settings }), wait),
    cluster: (ports) => open(createCluster({ rootNodes: addresses(ports).map((socket) => ({ socket })) })),
    sentinel: (ports, masterName) => open(createSentinel({ sentinelRootNodes: addresses(ports), name: masterName })),
  }
}

/**
 * Every supported client, with the library's default settings and no error listener. Each way to connect resolves to
 * `{ client, close }`. `single` takes `wait: false` to resolve before it is connected, and the library's own settings.
 */
export const clients = [
  ioredis('ioredis 6', ioredis6),
  ioredis('ioredis 5', ioredis5),
  nodeRedis('node-redis 6', redis6),
  nodeRedis('node-redis 5', redis5),
]
