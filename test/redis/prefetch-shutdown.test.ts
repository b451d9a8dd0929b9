import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { createLimiter } from '@spillway/core'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { captureWarnings } from '../http/warnings.ts'
import { createCluster } from './failures/cluster.ts'
import { libraries } from './failures/libraries.ts'
import { useRedis } from './fixture.ts'
import { describeRedis, host } from './servers.ts'

const program = fileURLToPath(new URL('programs/close-with-batches.mjs', import.meta.url))

describeRedis('closing the store and the client while batches are out', () => {
  const redis = useRedis()
  const cluster = createCluster()
  beforeAll(cluster.form)
  afterAll(cluster.stop)

  const ways = [
    ['ioredis', 'quit'],
    ['ioredis', 'disconnect'],
    ['redis', 'close'],
    ['redis', 'destroy'],
  ].flatMap(([library, method]) => ['a server', 'a cluster'].map((target) => ({ library, method, target })))

  test.concurrent.for(ways)(
    'warns of nothing, and lets the process end: $method of $library on $target',
    { timeout: 60_000 },
    async ({ library, method, target }) => {
      const ports = target === 'a cluster' ? cluster.ports() : [redis.server.port]
      const args = [program, JSON.stringify({ library, method, host, ports })]
      const output = await promisify(execFile)(process.execPath, args, { timeout: 40_000 })
      expect(output).toEqual({ stdout: 'closed\n', stderr: '' })
    },
  )

  test.each(libraries)('a decision on a closed client of $name is still an outage', async (library) => {
    const warnings = captureWarnings()
    const { client, close } = await library.single(redis.server.port)
    const limiter = createLimiter({ name: 'closed', store: redis.store({ client, timeout: 50 }), prefetch: true })
    await close()
    expect(await limiter.consume('key')).toMatchObject({ degraded: true })
    expect(warnings.map(({ code }) => code)).toEqual(['SPILLWAY_STORE_DOWN'])
  })
})
