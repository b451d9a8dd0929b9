import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { START } from './clock.js'
import { frameworks } from './frameworks.js'
import { until } from './until.js'

const MINUTE = 60_000

function onStore(makeStore) {
  /** Every request has the key `owner`, and is answered with `status` once `handle` has finished. */
  async function serve(status, handle = async () => {}) {
    const clock = { now: START }
    const events = []
    const limiter = createLimiter({
      name: randomUUID(),
      store: makeStore({ clock: () => clock.now }),
      limit: 1,
      window: '1s',
      blockFor: ['1m', '5m', '1h'],
      observers: [{ settled: (event) => events.push(event) }],
    })
    async function answer({ response }) {
      await handle(clock)
      response.statusCode = status
      return 'answer'
    }
    const app = await frameworks[0].start({
      limiters: [{ limiter, key: () => 'owner', count: 'failures' }],
      routes: [{ path: '/', handle: answer }],
    })
    const untilBlocked = (length) => until(async () => expect((await limiter.peek('owner')).retryAfterMs).toBe(length))
    return { ...app, clock, events, untilBlocked }
  }

  test('counted failures start growing lockouts, and refused retries do not advance them', async () => {
    const app = await serve(401)
    for (const length of [MINUTE, 5 * MINUTE, 60 * MINUTE, 60 * MINUTE]) {
      expect((await app.get('/')).status).toBe(401)
      await app.untilBlocked(length)
      expect((await app.get('/')).status).toBe(429)
      app.clock.now += length
    }
    expect(app.events).toEqual([])
  })

  test('failures that end together are one lockout', async () => {
    const finishers = []
    const app = await serve(401, () =>
      finishers.length < 3 ? new Promise((resolve) => finishers.push(resolve)) : undefined,
    )
    const responses = []
    // Each takes the bucket's only unit, so each earns a block.
    for (const running of [1, 2, 3]) {
      responses.push(app.get('/'))
      await until(() => expect(finishers).toHaveLength(running))
      app.clock.now += 1000
    }
    for (const finish of finishers) finish()
    await Promise.all(responses)
    await app.untilBlocked(MINUTE)
    app.clock.now += MINUTE
    expect((await app.get('/')).status).toBe(401)
    await app.untilBlocked(5 * MINUTE)
  })

  test('observers hear of the refund of a response that does not count', async () => {
    const app = await serve(200)
    await app.get('/')
    await until(() => expect(app.events).toMatchObject([{ key: 'owner', plan: 'base', estimate: 1, cost: 0 }]))
  })
}

describe('lockouts by count, in memory', () => onStore(memoryStore))

describeRedis('lockouts by count, on Redis', () => {
  const redis = useRedis()
  onStore(redis.store)
})
