import { createLimiter } from '@spillway/core'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test, vi } from 'vitest'
import { listen } from '../http/client.ts'
import { freezeClock } from '../http/clock.ts'
import { draft6, list } from '../http/fields.ts'
import { frameworks } from '../http/frameworks.ts'
import { hourly } from './calls.ts'
import { recorder } from './recorder.ts'

freezeClock()

const limitHeaders = ({ headers }) => Object.keys(headers).filter((name) => /ratelimit|retry-after/.test(name))

describe.each(frameworks)('$name: a dry run', ({ start, handler }) => {
  test('never denies, delays or sends headers, and the route sees what it would do', async () => {
    const denial = vi.fn()
    const slow = { algorithm: 'leaky-bucket', limit: 2, window: '1h', maxWait: '1h' }
    const app = await start({
      limiters: [{ ...slow, dryRun: true, headers: ['draft-10', 'legacy'], handler: handler(denial) }],
      routes: [{ path: '/', handle: ({ decision }) => String(decision.wouldDeny) }],
    })
    for (const wouldDeny of ['false', 'false', 'true']) {
      const response = await app.get()
      expect([response.status, response.text, limitHeaders(response)]).toEqual([200, wouldDeny, []])
    }
    expect(denial).not.toHaveBeenCalled()
  })

  test('may come in a limiter', async () => {
    const app = await start({ limiters: [{ limiter: createLimiter({ limit: 0, dryRun: true }) }] })
    const response = await app.get()
    expect([response.status, limitHeaders(response)]).toEqual([200, []])
  })

  test.each([
    ['before', [false, true, true, true], 'live'],
    ['after', [false, true, true], 'trial'],
  ])('%s a live limiter leaves the headers and the denials to it', async (place, heard, published) => {
    const { observer, wouldDeny } = recorder()
    const pair = [hourly(1, { name: 'trial', dryRun: true, observers: [observer] }), hourly(3, { name: 'live' })]
    const app = await start({
      limiters: place === 'before' ? pair : pair.reverse(),
      routes: [{ path: '/', handle: ({ decision }) => decision.policy }],
    })
    const response = await app.get()
    expect(draft6(response)).toEqual({ limit: 3, remaining: 2, reset: 3600 })
    expect(list(response, 'ratelimit-policy')).toEqual([[3, { w: 3600 }]])
    expect(response.text).toBe(published)
    expect(await app.statuses(3)).toEqual([200, 200, 429])
    expect(wouldDeny()).toEqual(heard)
  })

  test('refunds what count leaves out', async () => {
    const { observer, wouldDeny } = recorder()
    const app = await start({ limiters: [hourly(1, { dryRun: true, count: 'failures', observers: [observer] })] })
    expect(await app.statuses(3)).toEqual([200, 200, 200])
    expect(wouldDeny()).toEqual([false, false, false])
  })
})

describe('a Fastify route', () => {
  async function serve(plugins, route) {
    const app = Fastify()
    for (const options of plugins) await app.register(rateLimit, options)
    app.get('/', { config: { rateLimit: route } }, async () => 'ok')
    await app.ready()
    return listen(app.server)
  }
  const trial = hourly(1, { name: 'trial', dryRun: true })
  const live = hourly(9, { name: 'live' })

  test('inherits dryRun and observers, and reports under its own name', async () => {
    const { observer, events } = recorder()
    const app = await serve([{ ...trial, observers: [observer] }], { limit: 0 })
    const response = await app.get()
    expect([response.status, limitHeaders(response)]).toEqual([200, []])
    expect(events).toMatchObject([
      { limiter: 'trial', decision: { wouldDeny: false } },
      { limiter: 'trial GET /', decision: { wouldDeny: true } },
    ])
  })

  test.each([
    ['is live with dryRun: false', [trial], () => hourly(2, { dryRun: false }), 429],
    ['is live with a limiter of its own', [trial], () => ({ limiter: createLimiter(hourly(2)) }), 429],
    ['can be a dry run under a live plugin', [live], () => hourly(2, { dryRun: true }), 200],
    ['stays live if a dry run is registered before the live plugin', [trial, live], () => hourly(2), 429],
    ['stays live if a dry run is registered after the live plugin', [live, trial], () => hourly(2), 429],
  ])('%s', async (_title, plugins, route, third) => {
    const app = await serve(plugins, route())
    expect(await app.statuses(3)).toEqual([200, 200, third])
  })
})
