import { describe, expect, test } from 'vitest'
import { freezeClock } from './clock.js'
import { frameworks } from './frameworks.js'

freezeClock()

function handle({ decision }) {
  if (!decision) return { decided: false }
  const { allowed, policy, limit, remaining, resetMs, retryAfterMs, delayMs, policies } = decision
  return { allowed, policy, limit, remaining, resetMs, retryAfterMs, delayMs, policies }
}

describe.each(frameworks)('$name: the decision on the request', ({ start }) => {
  test('describes the charge for this request', async () => {
    const app = await start({ limiters: [{ name: 'api', limit: 6, cost: 2 }], routes: [{ path: '/', handle }] })
    await app.get()
    const usage = { allowed: true, limit: 6, remaining: 2, resetMs: 40_000 }
    expect((await app.get()).body).toMatchObject({
      ...usage,
      policy: 'api',
      retryAfterMs: 0,
      delayMs: 0,
      policies: [{ name: 'api', ...usage }],
    })
  })

  test('is that of the last limiter to run, not of the tightest', async () => {
    const skip = (request) => request.url.endsWith('?skip')
    const app = await start({
      limiters: [{ name: 'tight', limit: 2 }],
      routes: [{ path: '/', limiters: [{ name: 'loose', limit: 100, skip }], handle }],
    })
    expect((await app.get()).body).toMatchObject({ policy: 'loose', remaining: 99 })
    expect((await app.get('/?skip')).body).toMatchObject({ policy: 'tight', remaining: 0 })
  })

  test('is absent when the request was skipped', async () => {
    const app = await start({ limiters: [{ skip: () => true }], routes: [{ path: '/', handle }] })
    expect((await app.get()).body).toEqual({ decided: false })
  })
})
