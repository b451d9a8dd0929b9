import { readdirSync, readFileSync } from 'node:fs'
import { createLimiter } from '@spillway/core'
import { prometheus } from '@spillway/core/prometheus'
import { redisStore } from '@spillway/redis'
import { Registry } from 'prom-client'
import { expect, test, vi } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { clients } from './clients.ts'
import { instance, ownRedis, patience, policy, untilShared } from './failures/instance.ts'
import { libraries } from './failures/libraries.ts'
import { timeout } from './fixture.ts'
import { describeRedis } from './servers.ts'

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')
const documentedRules = /^ACL SETUSER spillway (.*)$/m.exec(read('docs/redis.md'))[1].split(' ')
const policies = [...algorithms.map((algorithm) => ({ ...policy, algorithm })), { algorithm: 'concurrency', limit: 5 }]

test('the ACL line and the check of permissions cover every command in the script', () => {
  const files = readdirSync(new URL('../../packages/redis/lua', import.meta.url), { recursive: true })
  const source = files.filter((file) => file.endsWith('.lua')).map((file) => read(`packages/redis/lua/${file}`))
  const commands = new Set([...source.join().matchAll(/\bp?call\('(\w+)'/g)].map(([, command]) => command))
  expect(commands).toContain('SET')
  for (const command of commands) {
    expect(documentedRules).toContain(`+${command.toLowerCase()}`)
    // Decisions must go on without PERSIST, which only admin.lua uses, and without INFO.
    if (['TIME', 'PERSIST', 'INFO'].includes(command)) continue
    expect(read('packages/redis/lua/modules/permissions.lua')).toContain(`{ '${command}'`)
  }
})

describeRedis("the manual's line, with a database and a name for the connection", () => {
  test.each(clients.flatMap((library) => [2, 3].map((protocol) => ({ ...library, protocol }))))(
    'lets $name connect with protocol $protocol',
    async ({ name, single, protocol }) => {
      const server = await ownRedis()
      await server.command('ACL', 'SETUSER', 'spillway', ...documentedRules)
      const settings = name.startsWith('ioredis')
        ? { db: 2, connectionName: 'api', protocol }
        : { database: 2, name: 'api', RESP: protocol }
      const login = { username: 'spillway', password: 'your-password', wait: false }
      const { limiter } = await instance(single(server.port, { ...login, ...settings }))
      expect(await limiter.consume('key')).toMatchObject({ degraded: false })
      expect((await server.command('INFO', 'keyspace')).match(/^db\d+/gm)).toEqual(['db2'])
      expect(await server.command('CLIENT', 'LIST')).toContain('name=api')
    },
  )
})

for (const { name, single } of libraries) {
  describeRedis(`an ACL user, through ${name}`, () => {
    async function start(rules) {
      const warnings = captureWarnings()
      const server = await ownRedis()
      await server.command('ACL', 'SETUSER', 'spillway', ...rules)
      const { client } = await instance(single(server.port, { username: 'spillway', password: 'your-password' }))
      const registry = new Registry()
      const store = redisStore({ client, timeout })
      const limiter = createLimiter({ name: 'api', policies, store, observers: [prometheus({ registry })] })
      const storeUp = async () => (await registry.getSingleMetric('spillway_store_up').get()).values[0].value
      return { warnings, server, limiter, storeUp }
    }

    test("the manual's line allows all that a limiter does", async () => {
      const { warnings, server, limiter } = await start(documentedRules)
      const decisions = [await limiter.consume('key', { cost: 2 }), await limiter.consume('key')]
      await Promise.all(decisions.flatMap((decision) => [decision.settle(0), decision.release()]))
      await limiter.block('key', '1m')
      await limiter.reset('key')
      expect(await limiter.consume('key')).toMatchObject({ allowed: true, degraded: false })
      expect(warnings).toEqual([])
      expect(JSON.stringify(await server.command('ACL', 'LOG'))).not.toContain('lua')
    })

    test.each([
      ['+@read +@write +@scripting +@connection +info', /may not run TIME\b/],
      ['+@all -@list', /may not run RPUSH, LINDEX, LLEN/],
      ['+@all -zadd', /may not run ZADD\)/],
    ])('with %s, the store is down until the named command is allowed', async (rules, named) => {
      const { warnings, server, limiter, storeUp } = await start(['on', '>your-password', '~*', ...rules.split(' ')])
      expect(await limiter.consume('key')).toMatchObject({ degraded: true })
      const probes = async () => Number(/evalsha:calls=(\d+)/.exec(await server.command('INFO', 'commandstats'))[1])
      await vi.waitUntil(async () => (await probes()) > 5, patience)
      expect(await storeUp()).toBe(0)
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_STORE_DOWN', message: expect.stringMatching(named) }])

      await server.command('ACL', 'SETUSER', 'spillway', '+@all')
      await untilShared(limiter, 'another')
      expect(await storeUp()).toBe(1)
    })
  })
}
