import { expect, vi } from 'vitest'
import { freePort, host, startRedis } from '../servers.ts'
import { patience } from './instance.ts'

const SLOTS = 16_384
const BUS_PORT_OFFSET = 10_000

/** A node needs two ports a fixed distance apart, and only one of them can be picked as free. */
async function startNode(args, triesLeft = 5) {
  try {
    return await startRedis({ port: (await freePort()) - BUS_PORT_OFFSET, args: ['--cluster-enabled', 'yes', ...args] })
  } catch (error) {
    if (triesLeft === 1) throw error
    return startNode(args, triesLeft - 1)
  }
}

/** Masters with equal shares of the slots. Call `form` before use, and `stop` whether or not that worked. */
export function createCluster({ masters = 3, args = [] } = {}) {
  const nodes = []
  const replicas = []

  const untilHealthy = () =>
    vi.waitFor(async () => {
      for (const node of nodes) expect(await node.command('CLUSTER', 'INFO')).toContain('cluster_state:ok')
    }, patience)

  async function form() {
    for (let index = 0; index < masters; index++) {
      const node = await startNode(args)
      const slots = [...Array(SLOTS).keys()].filter((slot) => Math.floor((slot * masters) / SLOTS) === index)
      const earlier = [...nodes]
      nodes.push(node)
      await node.command('CLUSTER', 'ADDSLOTS', ...slots)
      await node.command('CLUSTER', 'SET-CONFIG-EPOCH', index + 1)
      for (const { port } of earlier) await node.command('CLUSTER', 'MEET', host, port)
    }
    await untilHealthy()
  }

  /** Resolves once the replica has the master's data, and every master knows of it. */
  async function addReplica(master) {
    const replica = await startNode(args)
    replicas.push(replica)
    const id = await master.command('CLUSTER', 'MYID')
    await master.command('CONFIG', 'SET', 'repl-diskless-sync-delay', 0)
    for (const { port } of nodes) await replica.command('CLUSTER', 'MEET', host, port)
    await vi.waitFor(() => replica.command('CLUSTER', 'REPLICATE', id), patience)
    await vi.waitFor(async () => {
      expect(await replica.command('INFO', 'replication')).toContain('master_link_status:up')
      for (const node of nodes) expect(await node.command('CLUSTER', 'REPLICAS', id)).toHaveLength(1)
    }, patience)
    return replica
  }

  return {
    nodes,
    addReplica,
    form,
    untilHealthy,
    ports: () => nodes.map((node) => node.port),
    stop: () => Promise.all([...nodes, ...replicas].map((node) => node.stop())),
  }
}
