import { once } from 'node:events'
import { Agent, get } from 'node:http'
import { createLimiter } from '@spillway/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { freezeClock } from './clock.js'
import { frameworks } from './frameworks.js'
import { protocols } from './protocols.js'
import { slots } from './slots.js'
import { until } from './until.js'
import { captureWarnings } from './warnings.js'

freezeClock()

/** The first request passes at once, and each later one waits an hour more. */
function hourly() {
  const shutdown = new AbortController()
  const decisions = []
  const observers = [{ decision: (event) => decisions.push(event) }]
  const limiter = createLimiter({ limit: 1, window: '1h', maxWait: '1d', observers })
  return {
    limiter,
    options: { limiter, key: () => 'all', signal: shutdown.signal },
    abort: () => shutdown.abort(),
    untilDecided: (count) => until(() => expect(decisions).toHaveLength(count)),
  }
}

describe.each(protocols)('$name: once signal is aborted', ({ start }) => {
  test('every delayed request gets a 503 and gives its slot back', async () => {
    const warnings = captureWarnings()
    const { options, abort, untilDecided } = hourly()
    const outer = slots(20)
    const app = await start({ limiters: [outer.options, options] })
    await app.send().closed
    const delayed = Array.from({ length: 12 }, () => app.send().status)
    await untilDecided(13)
    abort()
    expect(await Promise.all(delayed)).toEqual(Array(12).fill(503))
    await outer.untilHeld(0)
    expect([app.handled.length, warnings]).toEqual([1, []])
  })

  test('a request that needs no wait passes, and one that does gets a 503 and a refund', async () => {
    const { limiter, options, abort } = hourly()
    const app = await start({ limiters: [options] })
    abort()
    expect([await app.send().status, await app.send().status]).toEqual([200, 503])
    expect(await limiter.peek('all')).toMatchObject({ delayMs: 3_600_000 })
  })
})

describe.each(frameworks)('$name: signal', ({ start }) => {
  test('lets the server close although a delayed request asked to keep its connection alive', async () => {
    const { options, abort, untilDecided } = hourly()
    const app = await start({ limiters: [options] })
    app.server.keepAliveTimeout = 3_600_000
    const agent = new Agent({ keepAlive: true })
    onTestFinished(() => agent.destroy())
    await app.get()
    const answer = once(get(app.url, { agent }), 'response')
    await untilDecided(2)
    const closed = once(app.server.close(), 'close')
    abort()
    const [response] = await answer
    expect([response.resume().statusCode, response.headers['retry-after']]).toEqual([503, '1'])
    await closed
  })

  test.each([new AbortController(), 'SIGTERM', null])('is refused if it is %o', async (signal) => {
    await expect(start({ limiters: [{ signal }] })).rejects.toMatchObject({ code: 'SPILLWAY_INVALID_OPTION' })
  })
})
