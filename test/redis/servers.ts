import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Redis } from 'ioredis5'
import { vi } from 'vitest'
import { findRedisServer, NO_SERVER } from '../../scripts/redis-server.mjs'
import { describeUnless } from '../examples/programs.ts'

export const host = '127.0.0.1'
const program = findRedisServer()

/** `describe` for tests that need a server. Without one they are skipped, or under CI=true they fail. */
export function describeRedis(title: string, body: () => void) {
  return describeUnless(program ? undefined : NO_SERVER, title, body)
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, host)
  await once(listener, 'listening')
  const { port } = listener.address()
  await listener[Symbol.asyncDispose]()
  return port
}

/**
 * Starts a server without persistence, and resolves once it takes commands. With `sentinelConfig`, the text or the
 * lines of a configuration file, it is a Sentinel. `restart` keeps the port and the folder; `stop` removes the folder.
 */
export async function startRedis({ args = [], port = undefined, sentinelConfig = undefined } = {}) {
  port ??= await freePort()
  const folder = await mkdtemp(join(tmpdir(), 'spillway-redis-'))
  if (sentinelConfig) await writeFile(join(folder, 'sentinel.conf'), `${[sentinelConfig].flat().join('\n')}\n`)
  const mode = sentinelConfig ? [join(folder, 'sentinel.conf'), '--sentinel'] : ['--save', '']
  const launch = () => launchServer([...mode, '--port', port, '--bind', host, ...args].map(String), folder, port)

  let running = await launch().catch(async (error) => {
    await rm(folder, { recursive: true })
    throw error
  })
  return {
    port,
    kill: () => running.kill(),
    freeze: () => void running.child.kill('SIGSTOP'),
    thaw: () => void running.child.kill('SIGCONT'),
    async restart() {
      await running.kill()
      running = await launch()
    },
    async stop() {
      await running.kill()
      await rm(folder, { recursive: true, force: true, maxRetries: 3 })
    },
    command: (...words) => command(port, words),
  }
}

async function launchServer(args: string[], cwd: string, port: number) {
  const child = spawn(program, args, { cwd })
  let log = ''
  const record = (text) => {
    log += text
  }
  child.on('error', record)
  child.stdout.on('data', record)
  child.stderr.on('data', record)

  const killNow = () => child.kill('SIGKILL')
  process.on('exit', killNow)
  const closed = new Promise((resolve) => child.once('close', resolve)).then(() => process.off('exit', killNow))
  async function kill() {
    killNow()
    await closed
  }

  try {
    // Its own log says when the port is this server's, so no command goes to a stranger that took the port first.
    const listening = () => /Ready to accept connections|Sentinel ID is/i.test(log)
    await vi.waitUntil(() => listening() || child.exitCode !== null, { timeout: 10_000, interval: 10 })
    if (!listening()) throw new Error('the server ended')
    await command(port, ['PING'])
  } catch (cause) {
    await kill()
    throw new Error(`${program} did not start:\n${log}`, { cause })
  }
  return { child, kill }
}

/** Uses a connection of its own, so that it works across restarts. Replies are those of RESP2. */
async function command(port: number, [name, ...args]) {
  const client = new Redis({ host, port, retryStrategy: null, enableReadyCheck: false, disableClientInfo: true })
  // The command rejects too.
  client.on('error', () => {})
  try {
    return await client.call(name, ...args)
  } finally {
    client.disconnect()
  }
}
