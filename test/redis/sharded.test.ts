import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { consumeAll, createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { expect, onTestFinished, test, vi } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { describeWith } from '../examples/programs.ts'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { instance, ownRedis, patience, policy } from './failures/instance.ts'
import { startRelay } from './failures/relay.ts'
import { timeout, together, useRedis } from './fixture.ts'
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

/** Two limiters of 10, and a call that charges a key of each. */
function partsOn(store) {
  const [users, teams] = ['user', 'team'].map((name) => createLimiter({ name, store, ...policy }))
  return (user, team) => consumeAll({ user: { limiter: users, key: user }, team: { limiter: teams, key: team } })
}

// The proxy hangs up on HELLO, INFO and CLIENT.
const plain = ({ name }) => ({
  disableClientInfo: true,
  ...(name.startsWith('ioredis') && { protocol: 2, enableReadyCheck: false }),
  ...(name.startsWith('node-redis 6') && { RESP: 2 }),
})

describeRedis('a plain client on one server', () => {
  const redis = useRedis()
  const surveys = async () => /cmdstat_del:/.test(await redis.server.command('INFO', 'commandstats'))

  async function clientOf(library, ...rules) {
    const username = crypto.randomUUID()
    await redis.server.command('FLUSHALL')
    await redis.server.command('ACL', 'SETUSER', username, 'on', '>secret', '+@all', ...rules)
    return (await instance(library.single(redis.server.port, { username, password: 'secret', ...plain(library) })))
      .client
  }

  test.each(clients)('sends even its first parts in one script call, without INFO, through $name', async (library) => {
    const client = await clientOf(library, '-info', '~spillway:v1:{user:*', '~spillway:v1:{team:*')
    const charge = partsOn(redis.store({ client }))
    const scriptCalls = await redis.scriptCalls(async () => {
      const decisions = await together(12, (index) => charge(`user-${index}`, 'team'))
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(10)
    })
    expect(scriptCalls).toBe(1)
    expect(await redis.server.command('DBSIZE')).toBe(11)
  })

  test('is exact if the survey is refused', async () => {
    const warnings = captureWarnings()
    const limiter = createLimiter({
      name: 'api',
      ...policy,
      store: redis.store({ client: await clientOf(clients[0], '~*', '-del') }),
    })
    const decisions = await together(24, (index) => limiter.consume(`key-${index % 2}`))
    expect(decisions.filter(({ allowed, degraded }) => allowed && !degraded)).toHaveLength(20)
    expect(warnings).toEqual([])
  })

  test.each([true, false])('takes no survey with `sharded: %s`', async (sharded) => {
    const { instance } = redis.instances({ sharded })
    const limiter = instance(policy)
    expect(await redis.scriptCalls(() => together(3, (index) => limiter.consume(`key-${index}`)))).toBe(sharded ? 3 : 1)
    expect(await surveys()).toBe(false)
  })

  test("a survey's round trips do not count against the timeout", async () => {
    const relay = await startRelay(redis.server.port)
    await redis.instances().instance(policy).peek('loads the script')
    const { limiter } = await instance(clients[0].single(relay.port))
    relay.trickle({ bytes: 10_000, everyMs: 180 })
    const decisions = await together(2, (index) => limiter.consume(`key-${index}`))
    expect(decisions).toMatchObject([{ degraded: false }, { degraded: false }])
  })
})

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

describeWith(['nutcracker'], 'a plain client on twemproxy', ({ nutcracker }) => {
  async function startProxy(weights = [1, 1, 1], hashing = ['hash: murmur']) {
    const servers = await together(weights.length, () => ownRedis())
    const [port, statsPort] = [await freePort(), await freePort()]
    const folder = await mkdtemp(join(tmpdir(), 'spillway-twemproxy-'))
    const lines = [`listen: ${host}:${port}`, 'redis: true', ...hashing, 'hash_tag: "{}"', 'servers:']
    lines.push(...servers.map((server, index) => `  - ${host}:${server.port}:${weights[index]} server${index}`))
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

  test.each(clients)('is exact with no setting, through $name', async (library) => {
    const warnings = captureWarnings()
    const { servers, port } = await startProxy()
    const { client } = await instance(library.single(port, plain(library)))
    expect(await flood(redisStore({ client, timeout }))).toEqual(Array(KEYS).fill(10))
    for (const server of servers) expect(await server.command('KEYS', '*:survey')).toEqual([])
    expect(warnings).toEqual([])
  })

  test.each([
    ['its default hash', [1, 1], []],
    ['one small server', [30, 1], ['distribution: modula']],
  ])('counts a part on its own server, with %s', async (_, weights, hashing) => {
    const { servers, port } = await startProxy(weights, hashing)
    const { client } = await instance(clients[0].single(port, plain(clients[0])))
    const charge = partsOn(redisStore({ client, timeout }))
    let admitted = 0
    for (let user = 0; user < 150; user++) if ((await charge(`${user}-user`, `team-${user % 5}`)).allowed) admitted++
    expect(admitted).toBe(50)
    const teams = await Promise.all(servers.map((server) => server.command('KEYS', '*{team:*')))
    expect(teams.flat()).toHaveLength(5)
  })

  test('batches calls if the proxy has one server, until the client finds more behind its address', async () => {
    captureWarnings()
    const [before, after] = [await startProxy([1]), await startProxy()]
    const relay = await startRelay(before.port)
    const { client } = await instance(clients[0].single(relay.port, plain(clients[0])))
    const store = redisStore({ client, timeout })
    const limiter = createLimiter({ name: 'early', store, ...policy })
    await together(5, (index) => limiter.consume(`key-${index}`))
    expect(await before.servers[0].command('INFO', 'commandstats')).toContain('cmdstat_evalsha:calls=1,')

    relay.pointTo(after.port)
    client.disconnect(true)
    await once(client, 'close')
    expect(await flood(store)).toEqual(Array(KEYS).fill(10))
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
