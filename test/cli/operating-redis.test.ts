import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLimiter, type Limiter, type Store } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../../scripts/packages.mjs'
import { clients } from '../redis/clients.ts'
import { createCluster } from '../redis/failures/cluster.ts'
import { describeRedis, freePort, host, startRedis } from '../redis/servers.ts'
import { installed } from './installed.ts'
import { commandWith, operatingSuite, untilListed } from './operating-suite.ts'

const PASSWORD = 'hunter2/@#'
const LOGIN = `spillway:${encodeURIComponent(PASSWORD)}`

const only = ({ name, packageName }) => ({ [name.startsWith('ioredis') ? 'ioredis' : 'redis']: packageName })

/** Adds the user of the manual's ACL line. */
function addUser(server, ...more) {
  const [line] = /^ACL SETUSER .*/m.exec(readFileSync(join(ROOT, 'docs/redis.md'), 'utf8'))
  return server.command(...line.replace('your-password', PASSWORD).split(' '), ...more)
}

describeRedis('the operating subcommands on Redis', () => {
  const cluster = createCluster()
  const opened = []
  let server: Awaited<ReturnType<typeof startRedis>>
  let store: Store
  let clustered: Limiter
  let url: string

  beforeAll(async () => {
    const forming = cluster.form()
    server = await startRedis()
    await addUser(server)
    url = `redis://${LOGIN}@${host}:${server.port}`
    opened.push(await clients[0].single(server.port))
    store = redisStore({ client: opened[0].client, timeout: '10s' })

    await forming
    for (const node of cluster.nodes) await addUser(node, '+cluster|slots', '+cluster|info', '+asking')
    opened.push(await clients[0].cluster([cluster.nodes[0].port]))
    const clusterStore = redisStore({ client: opened[1].client, timeout: '10s' })
    clustered = createLimiter({ name: 'api', store: clusterStore, admin: true })
    await untilListed(clusterStore, 'api')
  })
  afterAll(async () => {
    for (const { close } of opened) await close()
    await Promise.all([server.stop(), cluster.stop()])
  })

  operatingSuite(() => ({ url, store }))

  test.each(clients)(
    "$name in the project serves a server and any cluster's node, and says what failed",
    async (library) => {
      const { json, refusal } = installed(['@spillway/redis'], only(library))
      expect(await json('status --store', url)).toBeInstanceOf(Array)
      const node = cluster.nodes[clients.indexOf(library) % 3]
      await json('block api', library.name, '1h', '--store', `redis://${LOGIN}@${host}:${node.port}`)
      expect((await clustered.peek(library.name)).blockedMs).toBeGreaterThan(0)

      const wrong = await refusal(`status --store redis://spillway:hunter3@${host}:${server.port}`)
      expect(wrong).toMatch(/did not accept the user and password: WRONGPASS/)
      expect(wrong).not.toContain('hunter')
      const down = await refusal(`status --store redis://${LOGIN}@${host}:${await freePort()}`)
      expect(down).toMatch(/is down.*ECONNREFUSED/)
      expect(down).not.toContain('hunter')
    },
  )

  test('names the package to install', async () => {
    expect(await installed(['@spillway/redis'], {}).refusal('status --store', url)).toContain('npm install ioredis')
    const alone = installed([], only(clients[0]))
    expect(await alone.refusal('status --store', url)).toContain('needs the package @spillway/redis')
    expect(await alone.printed('replay --help')).toContain('Example')
  })

  test('the root package takes a prefix and a database', async () => {
    const { client, close } = await clients[0].single(server.port, { db: 2 })
    onTestFinished(close)
    const other = redisStore({ client, prefix: 'shop', timeout: '10s' })
    const limiter = createLimiter({ name: 'cart', store: other, admin: true })
    await untilListed(other, 'cart')
    const env = { SPILLWAY_STORE: `redis://${host}:${server.port}/2` }
    const { json, printed } = commandWith(env, { main: join(ROOT, 'dist/cli/main.js') })
    await json('override cart --limit 7 --prefix shop')
    expect(await limiter.admin.overrides()).toMatchObject([{ limit: 7 }])
    expect(await printed('status')).toContain('check --store and --prefix')
  })

  test('gives up on a server that does not answer', async () => {
    const frozen = await startRedis()
    onTestFinished(frozen.stop)
    frozen.freeze()
    expect(await commandWith({}).refusal(`status --store redis://${host}:${frozen.port}`)).toContain('no answer in 3')
  })

  test.concurrent.each([
    ['status', 'SPILLWAY_STORE'],
    ['status --store redis://:hunter2@', 'cannot be read'],
    ['status --store redis://127.0.0.1:1/hunter2@127.0.0.1', 'cannot be read'],
    ['status --store hunter2://127.0.0.1:1', 'must start with redis://'],
    ['status --store redis://127.0.0.1:PORT?username=spillway&password=hunter2', 'WRONGPASS'],
    ['status --stor=redis://:hunter2@127.0.0.1:PORT', 'unknown option'],
    ['redis://:hunter2@127.0.0.1:PORT status', 'unknown command'],
  ])('keeps the password out of its answer to "%s"', async (args, cause) => {
    const message = await commandWith({}).refusal(args.replace('PORT', server.port))
    expect(message).toContain(cause)
    expect(message).not.toContain('hunter2')
  })
})

test.concurrent.each(
  'status top blocked peek override overrides clear-override block unblock reset grant history'.split(' '),
)('%s has help with an example', async (name) => {
  const help = await commandWith({ SPILLWAY_STORE: 'redis://:hunter2@127.0.0.1:1' }).printed(`${name} --help`)
  expect(help).toContain(`Example:\n  spillway ${name} `)
  expect(help).not.toContain('hunter2')
})
