import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { connect } from './contenders/redis.js'

const SLOTS = 16_384

/** Runs `work` with one Redis server, or a cluster of several, on free loopback ports. */
export async function withRedis<Result>(nodes: number, work: (ports: number[]) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-bench-'))
  const free = await freePorts(nodes * 2)
  const ports = free.slice(0, nodes)
  const program = await redisProgram()
  const servers = ports.map((port, index) => {
    const cluster = [
      '--cluster-enabled',
      'yes',
      '--cluster-port',
      free[nodes + index],
      '--cluster-config-file',
      `${port}.conf`,
    ]
    const options = ['--port', port, '--bind', '127.0.0.1', '--save', '', ...(nodes > 1 ? cluster : [])]
    return spawn(program, options.map(String), { cwd: folder })
  })
  try {
    await Promise.all(servers.map(({ stdout }) => untilReady(stdout)))
    if (nodes > 1) await formCluster(ports, free[nodes])
    return await work(ports)
  } finally {
    await Promise.all(servers.map((server) => server.kill('SIGKILL') && once(server, 'exit')))
    rmSync(folder, { recursive: true })
  }
}

export async function redisVersion(): Promise<string> {
  return execFileSync(await redisProgram(), ['--version'], { encoding: 'utf8' }).replace(/ server v=(\S+).*/s, ' $1')
}

/** The one that the tests use. */
async function redisProgram(): Promise<string> {
  const { findRedisServer, installRedisServer } = await import(
    new URL('../../scripts/redis-server.mjs', import.meta.url).href
  )
  return findRedisServer() ?? installRedisServer()
}

async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(listeners.map((listener) => once(listener, 'listening')))
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port)
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')))
  return ports
}

async function untilReady(log: NodeJS.ReadableStream): Promise<void> {
  for await (const line of createInterface(log))
    if (line.includes('Ready to accept connections')) return void log.resume()
  throw new Error('Redis did not start')
}

async function formCluster(ports: readonly number[], firstBusPort: number): Promise<void> {
  const firstSlot = (index: number): number => Math.floor((index * SLOTS) / ports.length)
  await Promise.all(
    ports.map(async (port, index) => {
      const node = await connect([port])
      await node.call('CLUSTER', 'ADDSLOTSRANGE', firstSlot(index), firstSlot(index + 1) - 1)
      await node.call('CLUSTER', 'MEET', '127.0.0.1', ports[0], firstBusPort)
      while (!String(await node.call('CLUSTER', 'INFO')).includes('cluster_state:ok')) await setTimeout(100)
      node.disconnect()
    }),
  )
}
