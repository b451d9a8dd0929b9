import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { captureWarnings } from '../../http/warnings.ts'
import { clients } from '../clients.ts'
import { describeRedis, host } from '../servers.ts'
import { instance, ownRedis, patience } from './instance.ts'
import { useServers } from './topologies.ts'

// A node that has met no other does not know its own address.
const LONE_NODE = { masters: 1, args: ['--cluster-announce-ip', host] }

const MASTER_NAME = 'limits'
const page = readFileSync(new URL('../../../docs/redis.md', import.meta.url), 'utf8')
const [recipe] = /^async function connect\(\).*?^connect\(\)$/ms.exec(page)

function open(library, kind: string, port: number, settings = {}) {
  const options = { wait: false, ...settings }
  if (kind === 'sentinel') return library.sentinel([port], MASTER_NAME, options)
  return library[kind](kind === 'cluster' ? [port] : port, options)
}

describeRedis('Redis is down when the app starts', () => {
  const { servers } = useServers(MASTER_NAME, LONE_NODE)

  /** Runs the docs' own lines. */
  function connectAsDocumented(client, failures: unknown[]) {
    let finished = false
    onTestFinished(() => {
      finished = true
    })
    const later = (retry, ms) => setTimeout(() => finished || retry(), ms)
    new Function('client', 'setTimeout', 'console', recipe)(client, later, { error: (error) => failures.push(error) })
  }

  test.each(['single', 'sentinel', 'cluster'])(
    'every %s client connects once it is up',
    async (kind) => {
      captureWarnings()
      vi.spyOn(console, 'log').mockImplementation(() => {})
      onTestFinished(() => vi.restoreAllMocks())
      await servers[kind].kill()
      const runs = []
      for (const library of clients) {
        const givesUp = kind !== 'single' && library.name.startsWith('node-redis')
        // A Sentinel client gives up after 17 seconds by default.
        const settings = givesUp ? { connect: false, maxCommandRediscovers: 1 } : {}
        const { client, limiter } = await instance(open(library, kind, servers[kind].port, settings))
        const failures = []
        if (givesUp) connectAsDocumented(client, failures)
        runs.push({ library: library.name, limiter, tried: () => !givesUp || failures.length > 0 })
      }
      for (const { library, limiter } of runs) expect((await limiter.consume('key')).degraded, library).toBe(true)
      await vi.waitUntil(() => runs.every(({ tried }) => tried()), patience)

      await servers[kind].restart()
      await vi.waitFor(async () => {
        for (const { library, limiter } of runs) expect((await limiter.peek('key')).degraded, library).toBe(false)
      }, patience)
    },
    60_000,
  )
})

describeRedis('a wrong password', () => {
  const { servers } = useServers(MASTER_NAME, LONE_NODE)
  const stranger = () => ({ username: crypto.randomUUID(), password: 'wrong-secret' })
  const admit = (server, { username, password }) =>
    server.command('ACL', 'SETUSER', username, 'on', `>${password}`, '~*', '+@all')
  const SETTINGS = {
    ioredis: (user) => ({ single: user, sentinel: user, cluster: { redisOptions: user } }),
    'node-redis': (user) => ({
      single: user,
      sentinel: { nodeClientOptions: user, passthroughClientErrorEvents: true },
      cluster: { defaults: user },
    }),
  }

  describe.each(clients)('$name', (library) => {
    test.each(['single', 'sentinel', 'cluster'])("%s: the outage gives the server's reason", async (kind) => {
      const warnings = captureWarnings()
      const user = stranger()
      const settings = SETTINGS[library.name.split(' ')[0]](user)[kind]
      const { client, limiter } = await instance(open(library, kind, servers[kind].port, settings))
      // A node-redis Sentinel client cannot be closed while it is being refused.
      onTestFinished(() => admit(servers.single, user))
      await new Promise((resolve) => client.once('error', resolve))

      expect(await limiter.consume('key')).toMatchObject({ degraded: true })
      await vi.waitFor(() => expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }]), patience)
      expect(warnings[0].message).toContain('WRONGPASS')
      expect(warnings[0].message).not.toContain(user.password)
    })

    test.runIf(library.name.startsWith('ioredis'))(
      'is named when the whole handshake is answered at once',
      async () => {
        const warnings = captureWarnings()
        const server = await ownRedis()
        server.freeze()
        const settings = { ...stranger(), retryStrategy: () => 60_000 }
        const { client, limiter } = await instance(open(library, 'single', server.port, settings))
        await vi.waitFor(() => expect(client.status).toBe('connect'), patience)
        server.thaw()
        await vi.waitFor(() => expect(client.status).toBe('reconnecting'), patience)

        await limiter.consume('key')
        expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN', message: expect.stringContaining('WRONGPASS') }])
      },
    )

    test('is not blamed for a later outage', async () => {
      const warnings = captureWarnings()
      const server = await ownRedis()
      const user = stranger()
      const { client, limiter } = await instance(open(library, 'single', server.port, user))
      await new Promise((resolve) => client.once('error', resolve))
      await admit(server, user)
      await new Promise((resolve) => client.once('ready', resolve))

      server.freeze()
      await limiter.consume('key')
      await vi.waitFor(() => expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN' }]), patience)
      expect(warnings[0].message).not.toContain('WRONGPASS')
    })
  })
})
