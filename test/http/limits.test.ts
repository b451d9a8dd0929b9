import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test, vi } from 'vitest'
import { freezeClock } from './clock.js'
import { expressVersions, frameworks } from './frameworks.js'
import { gate } from './gate.js'
import { slots } from './slots.js'
import { until } from './until.js'

const clock = freezeClock()

const all = () => 'all'
const user = (request) => request.headers['x-user']
const as = (name: string) => ({ 'X-User': name })
const left = async (limiter, key = 'all') => (await limiter.peek(key)).remaining
const problem = (response) => JSON.parse(response.text)

describe.each(frameworks)('$name: limits', ({ start }) => {
  test('charges every part or none', async () => {
    const limits = { user: { limit: 1, key: user }, everyone: { limit: 2, key: all } }
    const app = await start({ limiters: [{ limits }] })
    expect(await app.statusesOf([as('a'), as('a'), as('a'), as('b')])).toEqual([200, 429, 429, 200])
    const denied = await app.get('/', as('c'))
    expect(problem(denied)['violated-policies']).toEqual(['everyone'])
    expect(problem(denied)).not.toHaveProperty('blocked')
    expect(denied.headers['retry-after']).toBe('30')
  })

  test('settles one part from a route, and shows each part', async () => {
    const limits = { requests: { limit: 10 }, tokens: { limit: 1000, cost: async () => 400 } }
    const handle = ({ decision }) => decision.parts.tokens.settle(100).then(() => 'ok')
    const app = await start({ routes: [{ path: '/', limiters: [{ limits, headers: ['draft-6', 'openai'] }], handle }] })
    await app.get()
    expect((await app.get()).headers).toMatchObject({
      'ratelimit-limit': '1000',
      'ratelimit-remaining': '500',
      'ratelimit-policy': '10;w=60, 1000;w=60',
      'x-ratelimit-limit-requests': '10',
      'x-ratelimit-remaining-requests': '8',
      'x-ratelimit-reset-requests': '12s',
      'x-ratelimit-remaining-tokens': '500',
      'x-ratelimit-reset-tokens': '30s',
    })
  })

  test('names policies after their parts', async () => {
    const policies = [
      { name: 'second', limit: 1, window: '1s' },
      { name: 'hour', limit: 60, window: '1h' },
    ]
    const app = await start({ limiters: [{ headers: 'draft-10', limits: { key: { policies }, org: { limit: 6 } } }] })
    expect((await app.get()).headers).toMatchObject({
      ratelimit: '"key.second";r=0;t=1, "key.hour";r=59;t=60, "org";r=5;t=10',
      'ratelimit-policy': '"key.second";q=1;w=1, "key.hour";q=60;w=3600, "org";q=6;w=60',
    })
    expect(problem(await app.get())['violated-policies']).toEqual(['key.second'])
  })

  test.each([
    ['chat', ['chat.a', 'own']],
    [undefined, ['a', 'own']],
  ])('names limiters under the name %s, and a given limiter inherits nothing', async (name, expected) => {
    const seen = []
    const observers = [{ decision: (event) => seen.push(event.limiter) }]
    const limits = { a: {}, b: { name: 'own' }, c: { limiter: createLimiter() } }
    await (await start({ limiters: [{ name, observers, store: memoryStore(), limits }] })).get()
    expect(seen).toEqual(expected)
  })

  test("looks an API key up once, and takes its plan only as a name in a part's plans", async () => {
    const lookup = vi.fn((key) => ({ id: key, plan: key === 'pro' ? 'pro' : { limit: 999 } }))
    const limits = { a: { limit: 1, plans: { pro: { limit: 5 } } }, b: { limit: 7 } }
    const app = await start({ limiters: [{ apiKey: { lookup, cacheFor: 0 }, headers: 'openai', limits }] })
    const limitsOf = async (key) => {
      const { headers } = await app.get('/', { 'X-API-Key': key })
      return [headers['x-ratelimit-limit-a'], headers['x-ratelimit-limit-b']]
    }
    expect(await limitsOf('pro')).toEqual(['5', '7'])
    expect(await limitsOf('custom')).toEqual(['1', '7'])
    expect(lookup).toHaveBeenCalledTimes(2)
  })

  test('calls an inherited key once for a request', async () => {
    const key = vi.fn(async (request) => user(request))
    const app = await start({ limiters: [{ key, limits: { a: { limit: 1 }, b: {} } }] })
    expect(await app.statusesOf([as('a'), as('b'), as('a')])).toEqual([200, 200, 429])
    expect(key).toHaveBeenCalledTimes(3)
  })

  test('leaves a skipped part unlimited, and still lets the route settle it', async () => {
    const cost = vi.fn()
    const handle = ({ decision }) => decision.parts.a.settle(5).then(() => 'ok')
    const limiters = [{ skip: () => true, limits: { a: { limit: 0, cost } } }]
    const response = await (await start({ limiters, routes: [{ path: '/', handle }] })).get()
    expect(response.status).toBe(200)
    expect(response.headers).not.toHaveProperty('ratelimit-limit')
    expect(cost).not.toHaveBeenCalled()
  })

  test('counts for each part, and shows no count a denial', async () => {
    const count = vi.fn(() => false)
    const refunded = createLimiter({ limit: 5 })
    const limits = { refunded: { limiter: refunded, count }, kept: { limit: 1 } }
    const app = await start({ limiters: [{ key: all, limits }] })
    expect(await app.statuses(3)).toEqual([200, 429, 429])
    await until(async () => expect(await left(refunded)).toBe(5))
    expect(count.mock.calls).toEqual([[200]])
  })

  test("starts a counting part's block when the response ends", async () => {
    const limiter = createLimiter({ limit: 1, blockFor: '1h' })
    const app = await start({ limiters: [{ key: all, count: 'successes', limits: { a: { limiter }, b: {} } }] })
    await app.get()
    await until(async () => expect((await limiter.peek('all')).blockedMs).toBe(3_600_000))
  })

  test('blocks only the part that denied, and says so', async () => {
    const other = createLimiter({ limit: 5, blockFor: '1h' })
    const limits = { strict: { limit: 1, blockFor: '10m' }, other: { limiter: other } }
    const app = await start({ limiters: [{ key: all, limits }] })
    await app.statuses(2)
    clock.advance(120_000)
    expect(problem(await app.get())).toMatchObject({ blocked: true, 'violated-policies': ['strict'] })
    expect((await other.peek('all')).blockedMs).toBe(0)
  })

  test('holds the slot of every part until the response ends', async () => {
    const [one, two] = [slots(1), slots(2)]
    const { open, opened } = gate()
    const routes = [{ path: '/', handle: () => opened.then(() => 'ok') }]
    const app = await start({ limiters: [{ limits: { one: one.options, two: two.options } }], routes })
    const first = app.get()
    await one.untilHeld(1)
    expect((await app.get()).status).toBe(429)
    expect(await two.held()).toBe(1)
    open()
    await first
    await one.untilHeld(0)
    await two.untilHeld(0)
  })

  test('delays for the slowest part, and refunds the others at a shutdown', async () => {
    const shutdown = new AbortController()
    const quota = createLimiter({ limit: 5 })
    const paced = { algorithm: 'leaky-bucket', limit: 1, window: '1h', burst: 3, maxWait: '3h' }
    const app = await start({
      limiters: [{ key: all, signal: shutdown.signal, limits: { quota: { limiter: quota }, paced } }],
    })
    await app.get()
    const waiting = app.get()
    await until(async () => expect(await left(quota)).toBe(3))
    shutdown.abort()
    expect((await waiting).status).toBe(503)
    expect(await left(quota)).toBe(4)
    expect(app.handled).toHaveLength(1)
  })

  test('neither enforces nor shows a part in a dry run', async () => {
    const limits = { trial: { limit: 1, dryRun: true }, real: { limit: 3 } }
    const app = await start({ limiters: [{ headers: ['draft-10', 'openai'], limits }] })
    const { headers } = await app.get()
    expect(headers['ratelimit-policy']).toBe('"real";q=3;w=60')
    expect(headers).not.toHaveProperty('x-ratelimit-limit-trial')
    expect(await app.statuses(2)).toEqual([200, 200])
    expect(problem(await app.get())['violated-policies']).toEqual(['real'])
  })

  test('charges nothing when a callback fails, and names the part', async () => {
    const limiter = createLimiter({ limit: 5 })
    const app = await start({ limiters: [{ key: all, limits: { a: { limiter }, tokens: { cost: () => -1 } } }] })
    expect((await app.get()).status).toBe(500)
    expect(app.errors[0].message).toMatch(/^Part "tokens"/)
    expect(await left(limiter)).toBe(5)
  })

  test("sends 'openai' headers without limits, and merges them with a stacked limiter's parts", async () => {
    const limiters = [{ limit: 2, headers: 'openai' }, { limits: { requests: { limit: 9 }, tokens: {}, 'a b': {} } }]
    const { status, headers } = await (await start({ limiters })).get()
    expect(status).toBe(200)
    expect(headers).toMatchObject({ 'x-ratelimit-remaining-requests': '1', 'x-ratelimit-remaining-tokens': '59' })
  })

  test("sends 'openai' headers when the route throws", async () => {
    const routes = [{ path: '/', handle: () => Promise.reject(new Error('failed')) }]
    const { headers } = await (await start({ limiters: [{ headers: 'openai' }], routes })).get()
    expect(headers['x-ratelimit-limit-requests']).toBe('60')
  })
})

describe('limits, in any framework', () => {
  const { start } = expressVersions.at(-1)

  test.each([
    [250, '250ms'],
    [1500, '1.5s'],
    [61_001, '1m1.001s'],
    ['6m', '6m0s'],
    ['1h', '1h0m0s'],
    ['2d', '48h0m0s'],
  ])('writes a reset in %s as %s', async (window, text) => {
    const app = await start({ limiters: [{ limit: 1, window, headers: 'openai' }] })
    expect((await app.get()).headers['x-ratelimit-reset-requests']).toBe(text)
  })

  const limiter = createLimiter()
  const seventeen = Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`p${index}`, {}]))
  test.each([
    [{ limits: {} }, /1 to 16 parts/],
    [{ limits: [{}] }, /1 to 16 parts/],
    [{ limits: seventeen }, /1 to 16 parts/],
    [{ limits: { a: {} }, limit: 5 }, /"limit".*move it into each part/],
    [{ limits: { a: {} }, plans: {} }, /"plans".*move it into each part/],
    [{ limits: { a: {} }, cost: 2 }, /"cost".*move it into each part/],
    [{ limits: { a: {} }, limiter }, /"limiter".*move it into each part/],
    [{ limits: { a: 5 } }, /Part "a".*give an object/],
    [{ limits: { a: { window: 'soon' } } }, /Part "a".*"window"/],
    [{ limits: { a: { headers: 'legacy' } } }, /Part "a".*beside "limits"/],
    [{ limits: { a: { limits: {} } } }, /Part "a".*cannot be nested/],
    [{ limits: { a: { limiter, limit: 1 } } }, /Part "a".*beside "limiter"/],
    [{ limits: { a: { limiter }, b: { limiter } } }, /Parts "a" and "b"/],
    [{ limits: { 'a b': {} }, headers: 'openai' }, /Part "a b".*letters, digits/],
    [{ limits: { a: {}, A: {} }, headers: 'openai' }, /Part "A".*letter case/],
  ])('refuses mistake %# at start-up', async (options, message) => {
    await expect(start({ limiters: [options] })).rejects.toThrow(message)
  })
})
