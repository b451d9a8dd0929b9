import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { type Backend, testInstances, testSpreading } from '../admin/instances.ts'
import { createCluster } from './failures/cluster.ts'
import { libraries } from './failures/libraries.ts'
import { describeRedis, host, startRedis } from './servers.ts'

const later = () => 300

/** The instances are a user of their own, so that their connections can be cut apart from the operators'. */
function backendOf(nodes, open): Backend {
  const onEach = (...words) => Promise.all(nodes.map((node) => node.command(...words)))
  beforeAll(() => onEach('ACL', 'SETUSER', 'app', 'on', '>secret', '~*', '+@all'))
  return {
    async connect({ timeout, operator }) {
      const { client, close } = await open(operator ? {} : { username: 'app', password: 'secret' })
      onTestFinished(close)
      return redisStore({ client, timeout })
    },
    async cutConnections() {
      expect(Math.max(...(await onEach('CLIENT', 'KILL', 'USER', 'app')))).toBeGreaterThanOrEqual(3)
    },
    freeze: () => nodes.map((node) => node.freeze()),
    thaw: () => nodes.map((node) => node.thaw()),
    async storedBytes(name) {
      let bytes = 0
      for (const node of nodes) {
        const keys = await node.command('KEYS', `*:admin:*${name}*`)
        for (const key of keys) bytes += await node.command('MEMORY', 'USAGE', key, 'SAMPLES', 0)
      }
      return bytes
    },
  }
}

for (const { name, single, cluster } of libraries) {
  const isIoRedis = name.startsWith('ioredis')

  describeRedis(`admin on one Redis, through ${name}`, () => {
    const nodes = []
    beforeAll(async () => void nodes.push(await startRedis()))
    afterAll(() => nodes[0]?.stop())
    const backend = backendOf(nodes, (user) => {
      const [{ port }] = nodes
      const reconnecting = isIoRedis ? { retryStrategy: later } : { socket: { host, port, reconnectStrategy: later } }
      return single(port, { ...user, ...reconnecting })
    })
    testSpreading(backend)
    if (isIoRedis) testInstances(backend)
  })

  describeRedis(`admin on a cluster, through ${name}`, () => {
    const { nodes, form, stop, ports } = createCluster()
    beforeAll(form)
    afterAll(stop)
    const settings = (user) =>
      isIoRedis
        ? { redisOptions: user, clusterRetryStrategy: later }
        : { defaults: { ...user, socket: { reconnectStrategy: later } } }
    testSpreading(backendOf(nodes, (user) => cluster(ports(), settings(user))))
  })
}
