import { createServer } from 'node:http'
import { createLimiter } from '@spillway/core'
import { rateLimit as expressRateLimit } from '@spillway/express'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import { describe, expect, test } from 'vitest'
import { listen } from './client.js'
import { freezeClock } from './clock.js'
import { expressVersions, koaVersions } from './frameworks.js'
import { captureWarnings, warning } from './warnings.js'

freezeClock()

// Fastify is absent because it refuses to register a plugin once it has started.
const apps = [
  ...expressVersions.map(({ name, express }) => ({
    name,
    rateLimit: expressRateLimit,
    listener: (middleware) => express().use(middleware, (_request, response) => response.send('ok')),
  })),
  ...koaVersions.map(({ name, Koa }) => ({
    name,
    rateLimit: koaRateLimit,
    listener: (middleware) =>
      new Koa()
        .use(middleware)
        .use((context) => {
          context.body = 'ok'
        })
        .callback(),
  })),
]

describe.each(apps)('$name: a limiter made inside a request', ({ rateLimit, listener }) => {
  const start = (middleware) => listen(createServer(listener((...parameters) => middleware()(...parameters))))

  test('gets one warning when it is made again for each', async () => {
    const warnings = captureWarnings()
    const app = await start(() => rateLimit({ limit: 1 }))
    expect(await app.statuses(4)).toEqual([200, 200, 200, 200])
    expect(warnings).toEqual([warning('SPILLWAY_LIMITER_PER_REQUEST', expect.any(String))])
  })

  test('gets none when it is made once and kept', async () => {
    const warnings = captureWarnings()
    let kept = null
    const app = await start(() => {
      kept ??= rateLimit({ limit: 1 })
      return kept
    })
    expect(await app.statuses(3)).toEqual([200, 429, 429])
    expect(warnings).toEqual([])
  })

  test('gets none when it wraps a limiter that lasts', async () => {
    const warnings = captureWarnings()
    const limiter = createLimiter({ limit: 1 })
    const app = await start(() => rateLimit({ limiter }))
    expect(await app.statuses(3)).toEqual([200, 429, 429])
    expect(warnings).toEqual([])
  })
})
