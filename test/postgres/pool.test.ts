import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createLimiter } from '@spillway/core'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { captureWarnings, warning } from '../http/warnings.ts'
import { policy, promptly, untilShared } from '../redis/failures/instance.ts'
import { untilOverdue } from '../redis/failures/overdue.ts'
import { together } from '../redis/fixture.ts'
import { startDistantRelay } from './distant-relay.ts'
import { timeout, usePostgres } from './fixture.ts'
import { demandOn, instance } from './instance.ts'
import { describeRoutes } from './servers.ts'

const program = fileURLToPath(new URL('programs/idle.mjs', import.meta.url))

describeRoutes("the app's pool", (route) => {
  const postgres = usePostgres(route)

  test.each([1, 2, 10])(
    "a flood takes two at most of %i connections, and the app's queries get through",
    async (max) => {
      const { pool, store } = instance({ ...postgres.front.connection, max }, { timeout })
      const limiters = ['a', 'b', 'c'].map((name) => createLimiter({ name: `${name}${max}`, store, limit: 1e9 }))
      let flooding = true
      let calls = 0
      const flood = together(300, async (caller) => {
        while (flooding) {
          expect((await limiters[caller % 3].consume(`${calls++ % 5000}`)).degraded).toBe(false)
        }
      })
      await expect.poll(() => calls, { timeout: 10_000 }).toBeGreaterThan(3000)
      expect(pool.totalCount).toBeLessThanOrEqual(2)
      for (let query = 0; query < 20; query++) await promptly(() => pool.query('SELECT 1'))
      flooding = false
      await flood
      await expect.poll(() => demandOn(pool)).toBe(0)
    },
  )

  test('a pool that the app has used up is named as the cause, and gets no pile of requests', async () => {
    const warnings = captureWarnings()
    const { pool, limiter } = instance({ ...postgres.front.connection, max: 1 })
    await untilShared(limiter)
    const held = await pool.connect()
    const decisions = await promptly(() => together(50, (index) => limiter.consume(`${index}`)))
    expect(decisions.filter(({ degraded }) => !degraded)).toEqual([])
    expect(warnings).toContainEqual(warning('SPILLWAY_STORE_DOWN', expect.stringMatching(/pool/)))
    for (let waited = 0; waited < 4; waited++) await untilOverdue()
    expect(pool.waitingCount).toBeLessThanOrEqual(2)
    held.release()
    await untilShared(limiter)
    expect(await limiter.peek('0')).toMatchObject({ remaining: 9, degraded: false })
  })

  test('a frozen server costs two connections at most, however long it lasts', async () => {
    captureWarnings()
    const { pool, limiter } = instance(postgres.front.connection)
    await untilShared(limiter)
    postgres.server.freeze()
    onTestFinished(postgres.server.resume)
    await together(2000, (index) => limiter.consume(`${index}`))
    for (let waited = 0; waited < 5; waited++) {
      await untilOverdue()
      expect(demandOn(pool)).toBeLessThanOrEqual(2)
    }
  })

  test("the store leaves a connection as it found it, and does not mind the app's type parsers", async () => {
    const types = { getTypeParser: (type) => (type === pg.types.builtins.TEXT ? String : (text) => ({ text })) }
    const { pool, limiter } = instance({ ...postgres.front.connection, max: 1, types }, { timeout })
    const settings = async () => (await pool.query('SHOW ALL')).rows
    const before = await settings()
    await limiter.consume('key')
    expect(await limiter.consume('key')).toMatchObject({ remaining: 8, degraded: false })
    expect(await settings()).toEqual(before)
    const client = await pool.connect()
    expect(client.listenerCount('error')).toBe(0)
    client.release()
  })

  test('many stores on one pool add no pile of listeners', () => {
    const pool = postgres.newPool()
    const before = pool.listenerCount('error')
    for (let made = 0; made < 20; made++) postgres.store({ pool })
    expect(pool.listenerCount('error')).toBeLessThanOrEqual(before + 1)
  })

  test('calls after the pool has ended follow onStoreError', async () => {
    captureWarnings()
    const { pool, limiter } = instance(postgres.front.connection)
    await untilShared(limiter)
    await pool.end()
    expect(await promptly(() => limiter.consume('key'))).toMatchObject({ remaining: policy.limit - 1, degraded: true })
  })

  test('a refund that the ended pool cannot deliver is reported like any other call', async () => {
    const warnings = captureWarnings()
    const { pool, limiter } = instance(postgres.front.connection, { timeout })
    const refunded = await limiter.consume('key')
    await pool.end()
    await refunded.settle(0)
    expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_DOWN'])
  })

  test("the store never writes to the pool's options", async () => {
    const { pool, store } = instance(postgres.front.connection, { timeout })
    const written = []
    pool.options = new Proxy(pool.options, { set: (_, option) => written.push(option) > 0 })
    const limiter = createLimiter({ name: 'untouched', admin: true, store })
    expect(await limiter.consume('key')).toMatchObject({ degraded: false })
    await limiter.admin.overrides()
    expect(written).toEqual([])
  })

  function run(mode) {
    const args = ['--unhandled-rejections=strict', program, postgres.front.url, mode]
    return promisify(execFile)(process.execPath, args, { timeout: 8000 })
  }

  test.each(['end', 'leave'])('an idle store keeps no process alive: %s the pool', async (mode) => {
    expect(await run(mode)).toEqual({ stdout: 'shared\ndone\n', stderr: '' })
  })

  test.each(['slot', 'slots'])('a script that holds its %s and leaves its pool open exits', async (mode) => {
    const relay = await startDistantRelay(postgres.front.port, 20)
    const url = postgres.front.url.replace(`:${postgres.front.port}`, `:${relay.port}`)
    const args = [fileURLToPath(new URL('programs/slots.mjs', import.meta.url)), url, mode]
    const ended = await promisify(execFile)(process.execPath, args, { timeout: 8000 })
    expect(ended).toEqual({ stdout: 'the last query ran\n', stderr: '' })
  })

  test('a process outlives a crash of the server, and exits by itself during the outage', async () => {
    const running = run('outage')
    await Promise.race([once(running.child.stdout, 'data'), running])
    await postgres.front.kill()
    onTestFinished(postgres.front.restart)
    const { stdout, stderr } = await running
    expect(stdout).toBe('shared\ndegraded\ndone\n')
    expect(stderr.match(/\[SPILLWAY_STORE_DOWN\]/g)).toHaveLength(1)
  })
})
