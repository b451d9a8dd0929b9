import { fork } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { host } from '../redis/servers.ts'
import { describeDatabases } from './fleet.ts'
import { startLink } from './link.ts'

function testFlood({ name, server }) {
  test('stay within bounds, and their payment starts no second outage', { timeout: 240_000 }, async () => {
    const isRedis = name === 'Redis'
    const link = await startLink(isRedis ? server().port : server().connection.port)
    const settings = isRedis
      ? { library: 'ioredis', host, ports: [link.port] }
      : { library: 'pg', url: `postgres://postgres@${host}:${link.port}/postgres` }
    const child = fork(new URL('programs/flood.mjs', import.meta.url), [JSON.stringify(settings)], {
      execArgv: ['--expose-gc', '--no-warnings'],
    })
    onTestFinished(() => void child.kill())
    for (const step of [link.cut, link.restore]) {
      await once(child, 'message')
      step()
      child.send('done')
    }
    const [{ early, late, degraded, warnings }] = await once(child, 'message')

    expect(late).toBeLessThan(Math.min(early * 1.25, 80e6))
    expect({ degraded, warnings }).toEqual({ degraded: 0, warnings: ['SPILLWAY_STORE_DOWN', 'SPILLWAY_USAGE_DROPPED'] })
    const count = (pattern) =>
      isRedis
        ? server()
            .command('KEYS', `*{flood:${pattern}}:fw*`)
            .then(({ length }) => length)
        : server()
            .sql('SELECT count(*)::int FROM spillway_usage WHERE key LIKE $1', [`flood:${pattern.replace('*', '%')}`])
            .then(([row]) => row.count)
    // The customer came first, but its usage ends last.
    expect([await count('*'), await count('customer'), await count('999999')]).toEqual([100_000, 1, 1])
  })
}

describeDatabases('a million keys in an outage', testFlood, ['Redis', 'PostgreSQL'])
