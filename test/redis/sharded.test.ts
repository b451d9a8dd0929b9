import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, test, vi } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { describeWith } from '../examples/programs.ts'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { instance, ownRedis, patience, policy } from './failures/instance.ts'
import { timeout, together } from './fixture.ts'
import { describeRedis, freePort, host } from './servers.ts'

const KEYS = 12

/** Calls every key 30 times, with a different key first in each round. Returns how many calls of each key passed. */
async function flood(store) {
  const policies = algorithms.filter((name) => name !== 'leaky-bucket').map((algorithm) => ({ ...policy, algorithm }))
  const limiter = createLimiter({ name: 'api', store, policies })
  const passed = Array(KEYS).fill(0)
  for (let round = 0; round < 30; round++) {
    await together(KEYS, async (index) => {
      const key = (index + round) % KEYS
      const decision = await limiter.consume(`key-${key}`)
      expect(decision.degraded).toBe(false)
      if (decision.allowed) passed[key]++
    })
  }
  return passed
}

describeRedis('a plain client on a server in cluster mode', () => {
  async function start(library) {
    const server = await ownRedis({ args: ['--cluster-enabled', 'yes', '--cluster-port', await freePort()] })
    await server.command('CLUSTER', 'ADDSLOTS', ...Array(16_384).keys())
    await vi.waitFor(async () => expect(await server.command('CLUSTER', 'INFO')).toContain('state:ok'), patience)
    return instance(library.single(server.port))
  }

  test.each(clients)('is exact with no setting, through $name', async (library) => {
    const warnings = captureWarnings()
    const { client } = await start(library)
    expect(await flood(redisStore({ client, timeout }))).toEqual(Array(KEYS).fill(10))
    expect(warnings).toEqual([])
  })

  test('`sharded` is true or false', async () => {
    const { client } = await instance(clients[0].single((await ownRedis()).port))
    expect(() => redisStore({ client, sharded: 'yes' })).toThrow(/"sharded".*true or false/)
  })
})

describeWith(['nutcracker'], 'a plain client on twemproxy with three servers', ({ nutcracker }) => {
  async function startProxy() {
    const servers = await together(3, () => ownRedis())
    const [port, statsPort] = [await freePort(), await freePort()]
    const folder = await mkdtemp(join(tmpdir(), 'spillway-twemproxy-'))
    const lines = [`listen: ${host}:${port}`, 'redis: true', 'hash: murmur', 'hash_tag: "{}"', 'servers:']
    lines.push(...servers.map((server, index) => `  - ${host}:${server.port}:1 server${index}`))
    await writeFile(join(folder, 'proxy.yml'), `pool:\n${lines.map((line) => `  ${line}\n`).join('')}`)
    const child = spawn(nutcracker, ['-c', 'proxy.yml', '-a', host, '-s', `${statsPort}`], {
      cwd: folder,
      stdio: 'ignore',
    })
    onTestFinished(async () => {
      child.kill('SIGKILL')
      await rm(folder, { recursive: true })
    })
    await vi.waitFor(async () => {
      const socket = connect(port, host)
      await once(socket, 'connect')
      socket.destroy()
    }, patience)
    return { servers, port }
  }

  // The proxy hangs up on HELLO, INFO and CLIENT.
  const plain = ({ name }) => ({
    disableClientInfo: true,
    ...(name.startsWith('ioredis') && { protocol: 2, enableReadyCheck: false }),
    ...(name.startsWith('node-redis 6') && { RESP: 2 }),
  })

  test.each(clients)('is exact with `sharded`, through $name', async (library) => {
    const warnings = captureWarnings()
    const { servers, port } = await startProxy()
    const { client } = await instance(library.single(port, plain(library)))
    expect(await flood(redisStore({ client, timeout, sharded: true }))).toEqual(Array(KEYS).fill(10))
    for (const server of servers) expect(await server.command('DBSIZE')).toBeGreaterThan(0)
    expect(warnings).toEqual([])
  })
})
