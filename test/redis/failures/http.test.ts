import { describe, expect, test } from 'vitest'
import { frameworks } from '../../http/frameworks.ts'
import { captureWarnings } from '../../http/warnings.ts'
import { describeRedis } from '../servers.ts'
import { instance, ownRedis, policy, promptly, untilShared } from './instance.ts'
import { libraries } from './libraries.ts'
import { frozen, killed, outOfMemory } from './outages.ts'

for (const [index, framework] of frameworks.entries()) {
  // An adapter never sees the client, so the libraries take turns.
  const library = libraries[index % libraries.length]
  describeRedis(`${framework.name} while Redis is down`, () => {
    describe(`through ${library.name}`, () => {
      async function start(onStoreError: string) {
        const warnings = captureWarnings()
        const server = await ownRedis()
        const { store, limiter } = await instance(library.single(server.port))
        const app = await framework.start({
          limiters: [{ ...policy, limit: 2, name: 'api', store, onStoreError }],
          routes: [{ path: '/', handle: ({ decision }) => ({ degraded: decision.degraded }) }],
        })
        expect((await app.get('/?before')).body).toEqual({ degraded: false })
        return { server, app, warnings, untilBack: () => untilShared(limiter) }
      }

      test("'deny' answers 503 without the client library's error text", async () => {
        const { server, app, warnings } = await start('deny')
        await outOfMemory.begin(server)
        // The first request meets the error, and the second the open breaker.
        for (const response of [await app.get(), await app.get()]) {
          expect(response.status).toBe(503)
          expect(response.type).toBe('application/problem+json')
          expect(response.headers['retry-after']).toBe('1')
          expect(response.body).toEqual({ type: expect.any(String), title: 'Service Unavailable', status: 503 })
          expect(JSON.stringify([response.headers, response.text])).not.toMatch(/OOM|maxmemory/)
        }
        expect(warnings).toMatchObject([{ message: expect.stringMatching(/OOM.*maxmemory/) }])
        expect(app.handled).toEqual(['/?before'])
        expect(app.errors).toEqual([])
      })

      test('limits answer 503 only if no counted part denies', async () => {
        captureWarnings()
        const server = await ownRedis()
        const { store } = await instance(library.single(server.port))
        const limits = {
          shared: { ...policy, store, onStoreError: 'deny' },
          open: { ...policy, store, onStoreError: 'allow' },
          local: { limit: 1, window: '1h', key: (request) => request.url },
        }
        const app = await framework.start({ limiters: [{ name: 'api', headers: 'draft-10', limits }] })
        expect((await app.get('/?spent')).status).toBe(200)
        await killed.begin(server)
        expect(await app.statuses(2, '/?fresh')).toEqual([503, 503])
        const denied = await app.get('/?spent')
        expect(denied.body).toMatchObject({ status: 429, 'violated-policies': ['local'] })
        expect(denied.headers['ratelimit-policy']).toBe('"local";q=1;w=3600')
      })

      test("'allow' lets a request go on exactly once, even when Redis answers it later", async () => {
        const { server, app, untilBack } = await start('allow')
        await frozen.begin(server)
        const paths = ['/?1', '/?2', '/?3']
        for (const path of paths) {
          expect(await promptly(() => app.get(path))).toMatchObject({ status: 200, text: '{"degraded":true}' })
        }
        await frozen.end(server)
        await untilBack()
        expect(app.handled).toEqual(['/?before', ...paths])
        expect(app.errors).toEqual([])
      })

      test("'local' answers 429 past what was left", async () => {
        const { server, app } = await start('local')
        await killed.begin(server)
        expect(await promptly(() => app.statuses(3))).toEqual([200, 429, 429])
        expect(app.errors).toEqual([])
      })
    })
  })
}
