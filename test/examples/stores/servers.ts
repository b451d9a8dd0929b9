// Each starts a server on a free port of loopback, and resolves to `{ port, stop }`.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { CreateTableCommand, DescribeTableCommand } from '@aws-sdk/client-dynamodb'
import dynalite from 'dynalite'
import { Redis } from 'ioredis5'
import { vi } from 'vitest'
import { installTool } from '../../../scripts/tools.mjs'
import { freePort, host, startRedis } from '../../redis/servers.ts'
import { connect } from './connect.mjs'

export function startMongodb() {
  const program = installTool('mongodb=8', 'mongod')
  return startProgram(program, /Waiting for connections/, (folder, port) => [
    ...['--dbpath', folder, '--bind_ip', host, '--port', port, '--nounixsocket'],
    ...['--setParameter', 'ttlMonitorSleepSecs=1', '--setParameter', 'diagnosticDataCollectionEnabled=false'],
  ])
}

export function startMariadb(programs) {
  return startProgram(programs.mariadbd, /ready for connections/, async (folder, port) => {
    const data = ['--no-defaults', `--datadir=${folder}/data`, `--user=${userInfo().username}`]
    const common = [...data, '--innodb-log-file-size=8M', '--innodb-flush-log-at-trx-commit=0']
    const rootWithoutPassword = '--auth-root-authentication-method=normal'
    await promisify(execFile)(programs['mariadb-install-db'], [...common, rootWithoutPassword, '--skip-test-db'])
    await writeFile(join(folder, 'init.sql'), 'CREATE DATABASE test;\n')
    const addresses = [`--bind-address=${host}`, `--port=${port}`, `--socket=${folder}/socket`]
    return [...common, ...addresses, `--init-file=${folder}/init.sql`]
  })
}

export async function startDynalite() {
  const server = dynalite({ createTableMs: 0 })
  const port = await listen(server)
  const { client, close } = await connect.dynamodb(port)
  const table = { TableName: 'spillway' }
  await client.send(
    new CreateTableCommand({
      ...table,
      KeySchema: [{ AttributeName: 'id', KeyType: 'HASH' }],
      AttributeDefinitions: [{ AttributeName: 'id', AttributeType: 'S' }],
      BillingMode: 'PAY_PER_REQUEST',
    }),
  )
  const isActive = async () => (await client.send(new DescribeTableCommand(table))).Table.TableStatus === 'ACTIVE'
  await vi.waitUntil(isActive, { timeout: 10_000 })
  close()
  return { port, stop: () => stopListening(server) }
}

/** Upstash's REST protocol in front of a real Redis. */
export async function startUpstashRelay() {
  const redis = await startRedis()
  const client = new Redis({ host, port: redis.port, disableClientInfo: true })
  const server = createServer(async (request, response) => {
    const encodes = request.headers['upstash-encoding'] === 'base64'
    const run = ([name, ...args]) =>
      client.call(name, ...args).then(
        (result) => ({ result: encodes && typeof result === 'string' ? btoa(result) : result }),
        ({ message }) => ({ error: message }),
      )
    const body = await json(request)
    const answer = await (request.url === '/pipeline' ? Promise.all(body.map(run)) : run(body))
    response.writeHead(answer.error ? 400 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer))
  })
  return {
    port: await listen(server),
    async stop() {
      await stopListening(server)
      client.disconnect()
      await redis.stop()
    },
  }
}

async function listen(server) {
  await once(server.listen(0, host), 'listening')
  return server.address().port
}

function stopListening(server) {
  const closed = new Promise((resolve) => server.close(resolve))
  server.closeAllConnections()
  return closed
}

/** The program's own log says when the port is its own, so no client reaches a stranger that took the port first. */
async function startProgram(program, ready, argumentsFor) {
  const folder = await mkdtemp(join(tmpdir(), 'spillway-store-'))
  const port = await freePort()
  const child = spawn(program, await argumentsFor(folder, String(port)))
  let log = ''
  const record = (text) => {
    log += text
  }
  child.on('error', record)
  child.stdout.on('data', record)
  child.stderr.on('data', record)

  const kill = () => child.kill('SIGKILL')
  process.on('exit', kill)
  const closed = new Promise((resolve) => child.once('close', resolve))
  async function stop() {
    kill()
    await closed
    process.off('exit', kill)
    await rm(folder, { recursive: true, force: true, maxRetries: 3 })
  }

  try {
    await vi.waitUntil(() => ready.test(log) || child.exitCode !== null, { timeout: 40_000 })
    if (!ready.test(log)) throw new Error('the server ended')
  } catch (cause) {
    await stop()
    throw new Error(`${program} did not start:\n${log}`, { cause })
  }
  return { port, stop }
}
