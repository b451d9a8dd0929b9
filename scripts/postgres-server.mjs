// Starts throwaway PostgreSQL and PgBouncer servers on loopback, for the tests and the benchmark.
import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { findPgBouncer, findPostgres, isRoot } from './postgres-programs.mjs'

export const host = '127.0.0.1'
const START_TIMEOUT_MS = 30_000
/** Both programs refuse to run as root, so root runs them as `nobody`. */
const owner = isRoot ? { uid: 65534, gid: 65534 } : {}

/**
 * Resolves once the server takes connections. Its user and database are `postgres`. `settings` are those of
 * postgresql.conf, and fsync is off unless they say otherwise. With `password`, every login needs its role's password.
 */
export async function startPostgres({ settings = {}, password = undefined } = {}) {
  const programs = findPostgres()
  const port = await freePort()
  const all = { port, listen_addresses: host, unix_socket_directories: '', fsync: 'off', ...settings }
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])
  return startServer(port, password, {
    async prepare(folder) {
      await writeFile(join(folder, 'password'), `${password}\n`)
      const login = password ? ['--auth=scram-sha-256', '--pwfile=password'] : ['--auth=trust']
      const args = ['--pgdata=data', '--username=postgres', '--encoding=UTF8', '--locale=C', '--no-sync', ...login]
      await promisify(execFile)(join(programs, 'initdb'), args, { cwd: folder, ...owner })
    },
    program: join(programs, 'postgres'),
    args: ['-D', 'data', ...flags],
    ready: /ready to accept (read.only )?connections/,
    // A crash to its clients and its data. Unlike SIGKILL, it leaves no shared memory behind.
    killSignal: 'SIGQUIT',
  })
}

/** Puts PgBouncer in transaction mode before `postgres`. `settings` are those of pgbouncer.ini. */
export async function startPgBouncer(postgres, { settings = {} } = {}) {
  const port = await freePort()
  const { password } = postgres.connection
  const all = {
    listen_addr: host,
    listen_port: port,
    unix_socket_dir: '',
    pool_mode: 'transaction',
    // So that whatever relies on a session meets another one.
    server_round_robin: 1,
    server_login_retry: 1,
    auth_type: password ? 'scram-sha-256' : 'trust',
    auth_file: 'users.txt',
    ...settings,
  }
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}`)
  const config = ['[databases]', `* = host=${host} port=${postgres.port}`, '[pgbouncer]', ...lines, '']
  return startServer(port, password, {
    async prepare(folder) {
      await writeFile(join(folder, 'users.txt'), `"postgres" "${password ?? ''}"\n`)
      await writeFile(join(folder, 'pgbouncer.ini'), config.join('\n'))
    },
    program: findPgBouncer(),
    args: ['pgbouncer.ini'],
    ready: /process up/,
    killSignal: 'SIGKILL',
  })
}

async function startServer(port, password, recipe) {
  const folder = await mkdtemp(join(tmpdir(), 'spillway-postgres-'))
  const discard = () => rm(folder, { recursive: true, force: true, maxRetries: 3 })
  let running
  try {
    if (isRoot) await chown(folder, owner.uid, owner.gid)
    await recipe.prepare(folder)
    running = await launch(recipe, folder)
  } catch (error) {
    await discard()
    throw error
  }
  return {
    port,
    /** The options of a `pg` pool or client. */
    connection: { host, port, user: 'postgres', database: 'postgres', password },
    url: `postgres://postgres${password ? `:${encodeURIComponent(password)}` : ''}@${host}:${port}/postgres`,
    log: () => running.log(),
    kill: () => running.kill(),
    freeze: () => running.signalAll('SIGSTOP'),
    resume: () => running.signalAll('SIGCONT'),
    /** Keeps the port and the data. */
    async restart() {
      await running.kill()
      running = await launch(recipe, folder)
    },
    async stop() {
      await running.kill()
      await discard()
    },
  }
}

async function launch({ program, args, ready, killSignal }, cwd) {
  const child = spawn(program, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'], ...owner })
  let log = ''
  let frozen = false

  /** Each process of PostgreSQL leads a group of its own, so they are found by their parent. */
  function signalAll(signal) {
    if (!child.kill(signal)) return
    frozen = signal === 'SIGSTOP'
    const { stdout, error } = spawnSync('pgrep', ['-P', String(child.pid)], { encoding: 'utf8' })
    if (error) throw error
    for (const pid of stdout.match(/\d+/g) ?? []) {
      try {
        process.kill(Number(pid), signal)
      } catch (error) {
        if (error.code !== 'ESRCH') throw error
      }
    }
  }
  function killNow() {
    if (frozen) signalAll('SIGCONT')
    child.kill(killSignal)
  }
  process.on('exit', killNow)
  const closed = new Promise((resolve) => child.once('close', resolve)).then(() => process.off('exit', killNow))
  async function kill() {
    killNow()
    await closed
  }

  // Its own log says when the port is this server's, so nothing goes to a stranger that took the port first.
  const started = await new Promise((resolve) => {
    const record = (text) => {
      log = `${log}${text}`.slice(-100_000)
      if (ready.test(log)) resolve(true)
    }
    child.on('error', record)
    child.stderr.on('data', record)
    closed.then(() => resolve(false))
    setTimeout(resolve, START_TIMEOUT_MS, false).unref()
  })
  if (started) return { kill, signalAll, log: () => log }
  await kill()
  throw new Error(`${program} did not start:\n${log}`)
}

async function freePort() {
  const listener = createServer().listen(0, host)
  await once(listener, 'listening')
  const { port } = listener.address()
  await listener[Symbol.asyncDispose]()
  return port
}
