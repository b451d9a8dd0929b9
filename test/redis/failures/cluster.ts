import { expect, vi } from 'vitest'
import { freePort, host, startRedis } from '../servers.ts'
import { patience } from './instance.ts'

const NODES = 3
const SLOTS = 16_384
const BUS_PORT_OFFSET = 10_000

/** A node needs two ports a fixed distance apart, and only one of them can be picked as free. */
async function startNode(triesLeft = 5) {
  try {
    return await startRedis({ port: (await freePort()) - BUS_PORT_OFFSET, args: ['--cluster-enabled', 'yes'] })
  } catch (error) {
    if (triesLeft === 1) throw error
    return startNode(triesLeft - 1)
  }
}

/** Three masters, each with a third of the slots. Call `form` before use, and `stop` whether or not that worked. */
export function createCluster() {
  const nodes = []

  const untilHealthy = () =>
    vi.waitFor(async () => {
      for (const node of nodes) expect(await node.command('CLUSTER', 'INFO')).toContain('cluster_state:ok')
    }, patience)

  async function form() {
    for (let index = 0; index < NODES; index++) {
      const node = await startNode()
      const slots = [...Array(SLOTS).keys()].filter((slot) => Math.floor((slot * NODES) / SLOTS) === index)
      const earlier = [...nodes]
      nodes.push(node)
      await node.command('CLUSTER', 'ADDSLOTS', ...slots)
      await node.command('CLUSTER', 'SET-CONFIG-EPOCH', index + 1)
      for (const { port } of earlier) await node.command('CLUSTER', 'MEET', host, port)
    }
    await untilHealthy()
  }

  return {
    nodes,
    form,
    untilHealthy,
    ports: () => nodes.map((node) => node.port),
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  }
}
