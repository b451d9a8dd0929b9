import { promiseHooks } from 'node:v8'
import { describe, expect, test } from 'vitest'
import { from } from './client.js'
import { expressVersions, fastify } from './frameworks.js'

describe.each([...expressVersions, fastify])('$name: an admitted request on a memory store', ({ start }) => {
  /** How many promises a request creates between its arrival and the route's handler, one figure for each of two. */
  async function promisesCreated(limiters, routeLimiters) {
    let created = 0
    let stop = () => {}
    const onArrival = () => {
      created = 0
      stop = promiseHooks.onInit(() => created++)
    }
    const handle = ({ decision }) => {
      stop()
      // The harness's async handler has created its own promise by now.
      return { allowed: decision.allowed, created: created - 1 }
    }
    const app = await start({ onArrival, limiters, routes: [{ path: '/', limiters: routeLimiters, handle }] })
    const headers = { 'X-API-Key': 'owner-1', ...from('2001:db8::1') }
    const bodies = [(await app.get('/', headers)).body, (await app.get('/', headers)).body]
    expect(bodies).toMatchObject([{ allowed: true }, { allowed: true }])
    return bodies.map((body) => body.created)
  }

  const plans = {
    pro: [
      { limit: 10, window: '1s' },
      { algorithm: 'sliding-window', limit: 100 },
    ],
  }

  test.each([
    ['the defaults', [{}], []],
    ['plain callbacks', [{ plans, key: () => 'owner', plan: () => 'pro', cost: () => 2, skip: () => false }], []],
    ['a plain API key look-up', [{ plans, apiKey: { lookup: () => ({ plan: 'pro' }) } }], []],
    ['an allowList and every header', [{ allowList: ['192.0.2.0/24'], headers: ['draft-10', 'legacy'] }], []],
    ['stacked limiters', [{ limit: 10 }, { limit: 20 }], [{ limit: 5 }]],
  ])('creates no promise with %s', async (_what, limiters, routeLimiters) => {
    expect(await promisesCreated(limiters, routeLimiters)).toEqual([0, 0])
  })

  test('creates promises for an async API key look-up only until it is cached', async () => {
    const [first, second] = await promisesCreated([{ apiKey: { lookup: async () => ({ id: 'owner' }) } }], [])
    expect(first).toBeGreaterThan(0)
    expect(second).toBe(0)
  })
})
