import { afterAll, beforeAll } from 'vitest'
import { host, startRedis } from '../servers.ts'
import { createCluster } from './cluster.ts'

/** A server, a sentinel that watches it as `masterName`, and a cluster, for the enclosing `describe`. */
export function useServers(masterName: string, clusterSettings) {
  const cluster = createCluster(clusterSettings)
  const servers = { single: undefined, sentinel: undefined, cluster: undefined }
  beforeAll(async () => {
    servers.single = await startRedis()
    servers.sentinel = await startRedis({
      sentinelConfig: `sentinel monitor ${masterName} ${host} ${servers.single.port} 1`,
    })
    await cluster.form()
    servers.cluster = cluster.nodes[0]
  })
  afterAll(() => Promise.all([servers.single?.stop(), servers.sentinel?.stop(), cluster.stop()]))
  return { servers, cluster }
}
