import { execFileSync, fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { usePostgres } from '../postgres/fixture.ts'
import { describePostgres } from '../postgres/servers.ts'
import { clients } from '../redis/clients.ts'
import { describeRedis, startRedis } from '../redis/servers.ts'
import { inMatrix } from '../tiers.ts'
import { startLink } from './link.ts'

const DROPS = [
  { clocks: 'both clocks', how: 'with a reset', pauseMs: 0, admin: true },
  { clocks: 'the wall clock', how: 'silently', pauseMs: 0, admin: true },
  { clocks: 'the wall clock', how: 'with a reset on use', pauseMs: 0, admin: false },
  ...inMatrix(
    { clocks: 'both clocks', how: 'silently', pauseMs: 0, admin: false },
    { clocks: 'both clocks', how: 'silently', pauseMs: 400, admin: true },
    { clocks: 'the wall clock', how: 'with a reset', pauseMs: 30, admin: true },
    { clocks: 'both clocks', how: 'with a reset on use', pauseMs: 0, admin: true },
  ),
]

/** `server()` gives the port, the settings to connect with, and a store that does not go through the link. */
function testWaking(kind, server) {
  async function start(admin) {
    const { port, connection, store } = server()
    const link = await startLink(port)
    const options = { name: randomUUID(), algorithm: 'sliding-window', limit: 100, window: '1d', admin }
    const settings = JSON.stringify({ kind, port: link.port, connection, options, timeout: '1s' })
    const child = fork(new URL('programs/sleeper.mjs', import.meta.url), [settings], { execArgv: [] })
    onTestFinished(() => void child.kill('SIGKILL'))
    await once(child, 'message')
    async function call(message = {}) {
      child.send(message)
      return (await once(child, 'message'))[0]
    }
    async function callAfterFreeze(freeze, pauseMs, meanwhile) {
      const answer = call({ freeze, pauseMs })
      const isStopped = () => execFileSync('ps', ['-o', 'stat=', '-p', String(child.pid)]).includes('T')
      await vi.waitUntil(isStopped, { timeout: 10_000 })
      await meanwhile()
      child.kill('SIGCONT')
      return answer
    }
    expect(await call()).toMatchObject({ degraded: false, used: 1 })
    return { link, call, callAfterFreeze, other: createLimiter({ ...options, store }) }
  }

  test.each(DROPS)(
    `${kind}: an hour on $clocks, with connections dropped $how, is no outage (admin: $admin)`,
    async ({ clocks, how, pauseMs, admin }) => {
      const { link, callAfterFreeze, other } = await start(admin)
      const first = await callAfterFreeze(clocks, pauseMs, async () => {
        link.drop(how)
        // It is shorter than the imitated hour, which the server's clock has not seen.
        if (admin) await other.admin.override({ limit: 7 }, { for: '30m' })
      })
      expect(first).toEqual({ degraded: false, limit: admin ? 7 : 100, used: 2, warnings: [] })
    },
  )

  test.each(['the wall clock', ...inMatrix('both clocks')])(
    `${kind}: the store decides the first call after a freeze in an outage, with an hour on %s`,
    async (clocks) => {
      const { link, call, callAfterFreeze, other } = await start(true)
      link.cut()
      expect(await call()).toMatchObject({ degraded: true, used: 2 })
      const first = await callAfterFreeze(clocks, 0, async () => {
        link.restore()
        await other.admin.override({ limit: 7 })
      })
      expect(first).toEqual({ degraded: false, limit: 7, used: 3, warnings: [] })
    },
  )
}

describeRedis('a frozen instance on Redis', () => {
  let redis = null
  let direct = null
  beforeAll(async () => {
    redis = await startRedis()
    direct = await clients[0].single(redis.port)
  })
  afterAll(async () => {
    await direct.close()
    await redis.stop()
  })
  const server = () => ({ port: redis.port, store: redisStore({ client: direct.client, timeout: '15s' }) })
  testWaking('ioredis', server)
  testWaking('node-redis', server)
})

describePostgres('a frozen instance on PostgreSQL', () => {
  const postgres = usePostgres()
  testWaking('PostgreSQL', () => {
    const { connection } = postgres.server
    return { port: connection.port, connection, store: postgres.store() }
  })
})
