import { fork } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createLimiter } from '@spillway/core'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { describePostgres, startPostgres } from '../postgres/servers.ts'
import { describeRedis, host, startRedis } from '../redis/servers.ts'
import { connect } from '../stores/programs/connect.mjs'

const PLATFORMS = [
  'a fetch handler',
  'a fetch handler that streams',
  'hono/aws-lambda',
  'Express under serverless-http',
  'Express under serverless-express',
  'Koa under serverless-express',
]
const quota = { algorithm: 'fixed-window', limit: 3, window: '1h' }
const slot = { algorithm: 'concurrency', limit: 1, lease: '1h' }

for (const [name, describeOn, start, settingsOf] of [
  ['Redis', describeRedis, startRedis, ({ port }) => ({ library: 'ioredis', host, ports: [port] })],
  [
    'PostgreSQL',
    describePostgres,
    startPostgres,
    ({ connection }) => ({ library: 'pg', url: `postgres://postgres@${host}:${connection.port}/postgres` }),
  ],
]) {
  describeOn(`an instance on ${name} that is frozen as its response is complete`, () => {
    const running = {}
    beforeAll(async () => {
      running.server = await start()
      const settings = { ...settingsOf(running.server), timeout: '15s' }
      const program = new URL('programs/instance.mjs', import.meta.url)
      running.child = fork(program, [JSON.stringify(settings)], {
        execArgv: [],
        stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      })
      await once(running.child, 'message')
      Object.assign(running, await connect(settings))
    })
    afterAll(async () => {
      running.child?.kill('SIGKILL')
      await running.close?.()
      await running.server?.stop()
    })

    /** Resolves to the status, and to a limiter that shows what the store has while the instance is frozen. */
    async function serve(platform, options, rest = {}, seenAs = options) {
      const { child, store } = running
      const name = randomUUID()
      child.kill('SIGCONT')
      child.send({ platform, options: { name, ...options }, ...rest })
      const [printed] = await once(child.stdout, 'data')
      // A SIGCONT that came before the SIGSTOP would be lost.
      if (process.platform === 'linux') {
        await vi.waitUntil(() => /\) T /.test(readFileSync(`/proc/${child.pid}/stat`, 'utf8')), {
          timeout: 10_000,
          interval: 2,
        })
      } else await new Promise((resolve) => setTimeout(resolve, 100))
      const { count: _, ...policy } = seenAs
      const seen = await createLimiter({ store, ...policy, name: options.limits ? `${name}.one` : name }).peek('key')
      return { status: Number(printed), used: seen.policies[0].used, blocked: seen.blockedMs > 0 }
    }

    describe.each(PLATFORMS)('%s', (platform) => {
      test('has released its slot', async () => {
        expect(await serve(platform, slot)).toMatchObject({ status: 200, used: 0 })
      })

      test('has refunded a success, and not a failure', async () => {
        const options = { ...quota, count: 'failures' }
        expect(await serve(platform, options)).toMatchObject({ status: 200, used: 0 })
        expect(await serve(platform, options, { status: 401 })).toMatchObject({ status: 401, used: 1 })
      })

      test('has started the lockout that a failure earned', async () => {
        const options = { ...quota, limit: 1, count: 'failures', blockFor: '1d' }
        expect(await serve(platform, options, { status: 401 })).toMatchObject({ status: 401, blocked: true })
      })

      test('has sent a settlement that nobody awaited, also of a part', async () => {
        expect(await serve(platform, quota, { settle: 3 })).toMatchObject({ status: 200, used: 3 })
        const limits = { one: quota, other: quota }
        expect(await serve(platform, { limits }, { settle: 2 }, quota)).toMatchObject({ status: 200, used: 2 })
      })
    })
  })
}
