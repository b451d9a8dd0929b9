import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { rolldown } from 'rolldown'
import { afterAll, beforeAll } from 'vitest'

const binary = createRequire(import.meta.url)('workerd').default

/** Each write waits for the disk, so one in memory is much quicker. */
const SCRATCH = existsSync('/dev/shm') ? '/dev/shm' : tmpdir()

/** As wrangler resolves it. */
async function bundle(program: string) {
  const build = await rolldown({
    input: fileURLToPath(new URL(program, import.meta.url)),
    platform: 'neutral',
    external: ['cloudflare:workers'],
    resolve: { conditionNames: ['workerd', 'worker', 'browser'], mainFields: ['module', 'main'] },
  })
  const { output } = await build.generate({ format: 'esm', codeSplitting: false })
  await build.close()
  return output[0].code
}

/** Each isolate has a socket of its own, and the first holds the objects. None can reach a network. */
function config({ isolates, date, flags, binding, className }) {
  const names = Array.from({ length: isolates }, (_, index) => `isolate${index}`)
  const objects = `durableObjectNamespaces = [(className = "${className}", uniqueKey = "objects", enableSql = true)],
    durableObjectStorage = (localDisk = "disk"),`
  const services = names.map(
    (name, index) => `(name = "${name}", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "${date}", compatibilityFlags = ${JSON.stringify(flags)}, ${index === 0 ? objects : ''}
      bindings = [(name = "${binding}", durableObjectNamespace = (className = "${className}", serviceName = "isolate0"))]))`,
  )
  return `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [${services}, (name = "internet", network = (allow = [])), (name = "disk", disk = (path = "disk", writable = true))],
      sockets = [${names.map((name) => `(name = "${name}", address = "127.0.0.1:0", http = (), service = "${name}")`)}]);`
}

/** Runs `program` on workerd for the tests of a file or a `describe`. */
export function useWorkerd(program: string, options = {}) {
  const settings = {
    isolates: 1,
    date: '2026-06-01',
    flags: [],
    binding: 'SPILLWAY',
    className: 'SpillwayObject',
    ...options,
  }
  const agent = new Agent({ keepAlive: true })
  const ports: number[] = []
  let folder: string
  let child: ChildProcess

  async function start() {
    child = spawn(binary, ['serve', 'config.capnp', '--control-fd=3'], {
      cwd: folder,
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    })
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (workerd.log += text))
    let listening = 0
    for await (const line of createInterface({ input: child.stdio[3] })) {
      const { event, socket, port } = JSON.parse(line)
      if (event !== 'listen') continue
      ports[Number(socket.replace('isolate', ''))] = port
      if (++listening === settings.isolates) return
    }
    throw new Error(`workerd did not start: ${workerd.log}`)
  }

  async function kill() {
    if (child?.kill('SIGKILL')) await once(child, 'exit')
    agent.destroy()
  }

  const workerd = {
    log: '',
    async restart() {
      await kill()
      await start()
    },
    send: (path, { isolate = 0, body = undefined, ...rest } = {}) =>
      new Promise((resolve, reject) => {
        const method = body === undefined ? 'GET' : 'POST'
        request({ host: '127.0.0.1', port: ports[isolate], path, method, agent, ...rest }, (response) => {
          const { statusCode: status, headers } = response
          response
            .toArray()
            .then((chunks) => resolve({ status, headers, text: Buffer.concat(chunks).toString() }), reject)
        })
          .on('error', reject)
          .end(body)
      }),
    async json(path, options = {}) {
      const { status, text } = await workerd.send(path, options)
      if (status !== 200) throw new Error(`${path} answered ${status}: ${text}\n${workerd.log}`)
      return JSON.parse(text)
    },
    /** Sends requests one after another. */
    async statuses(times, path, options = {}) {
      const statuses = []
      while (statuses.length < times) statuses.push((await workerd.send(path, options)).status)
      return statuses
    },
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(SCRATCH, 'spillway-workerd-'))
    mkdirSync(join(folder, 'disk'))
    writeFileSync(join(folder, 'worker.js'), await bundle(program))
    writeFileSync(join(folder, 'config.capnp'), config(settings))
    await start()
  })
  afterAll(async () => {
    await kill()
    rmSync(folder, { recursive: true })
  })
  return workerd
}

/** The namespace of programs/objects.mjs, for a store on Node. With a `clock`, the objects take their time from it. */
export function namespaceOn(workerd, clock?: () => number) {
  // The conformance suite expects calls to be decided in order, which separate connections would not keep.
  let previous: Promise<unknown> = Promise.resolve()
  return {
    idFromName: (name) => name,
    get: (name) => ({
      async fetch(_url, { body }) {
        const headers = { 'x-object': name, ...(clock && { 'x-now': clock() }) }
        const sent = previous.then(() => workerd.send('/object', { body, headers }))
        previous = sent.catch(() => {})
        const { status, text } = await sent
        return { status, text: async () => text }
      },
    }),
  }
}
