import { execFile } from 'node:child_process'
import { Readable } from 'node:stream'
import { inspect, promisify } from 'node:util'
import { pacedFetch } from '@spillway/client'
import { customStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { exporters } from '../observers/exporters.ts'
import { refusal, vendor } from './vendor.ts'

const POST = { method: 'POST', body: 'order' }
const SECRET = 'hunter2'
const failureOf = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  )
const noop = () => {}

function sharedStore() {
  const records = new Map()
  const swap = (key, expected, next) => records.get(key) === expected && Boolean(records.set(key, next))
  return { records, open: () => customStore({ read: async (key) => records.get(key), swap, timeout: '10s' }) }
}

/** A `fetch` that a refusal has paused. */
async function paused(context, milliseconds, options = {}) {
  const service = await vendor(context, refusal(milliseconds))
  const paced = pacedFetch({ retries: 0, ...options })
  await paced(service.url)
  return { ...service, paced }
}

describe.concurrent('sending again', () => {
  const spent = [403, { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': 0.01 }]
  test.for([
    ...['GET', 'POST', 'PATCH', 'DELETE'].flatMap((method) => [
      [`a ${method} after 429`, { method }, refusal(), 2],
      [`a ${method} after 403 with nothing left`, { method }, spent, 2],
    ]),
    ['a GET after a plain 403', {}, [403, { 'x-ratelimit-remaining': 9 }], 1],
    ['a GET after 503', {}, [503], 2],
    ['a PUT after a lost connection', { ...POST, method: 'put' }, 'drop', 2],
    ['a POST after 500', POST, [500], 1],
    ['a POST after 503 with Retry-After', POST, [503, { 'retry-after': 0 }], 1],
    ['a PATCH after 502', { ...POST, method: 'PATCH' }, [502], 1],
    ['a POST after a lost connection', POST, 'drop', 1],
    ['a POST with a key after 500', { ...POST, headers: { 'Idempotency-Key': 'a' } }, [500], 2],
    ['a POST with a key after a lost connection', { ...POST, headers: { 'Idempotency-Key': 'a' } }, 'drop', 2],
    ['a POST that is told to retry', POST, [500, { 'x-should-retry': 'true' }], 2],
    ['a POST that succeeded and is told to retry', POST, [200, { 'x-should-retry': 'true' }], 1],
    ['a GET that is told not to retry', {}, [429, { 'x-should-retry': 'false' }], 1],
  ])('%s', async ([, init, reply, sends], context) => {
    const { url, seen } = await vendor(context, reply)
    const outcome = await pacedFetch()(url, init).then(
      ({ status }) => status,
      ({ name }) => name,
    )
    expect(seen).toHaveLength(sends)
    expect(outcome).toBe(sends === 2 ? 200 : reply === 'drop' ? 'TypeError' : reply[0])
  })

  test('a POST has run if the refusal comes after a redirect', async (context) => {
    const { url, seen } = await vendor(context, [303, { location: '/receipt' }], refusal())
    expect((await pacedFetch()(url, POST)).status).toBe(429)
    expect(seen.map(({ method }) => method)).toEqual(['POST', 'GET'])
  })

  const streaming = (body = new Blob(['order']).stream()) => ({ method: 'PUT', body, duplex: 'half' })
  test.for([
    ['a web stream', (url) => [url, streaming()]],
    ['a Node stream', (url) => [url, streaming(Readable.from([Buffer.from('order')]))]],
    ['a stream in a Request', (url) => [new Request(url, streaming())]],
  ])('%s is sent once', async ([, argumentsOf], context) => {
    const { url, seen } = await vendor(context, [429, { 'x-should-retry': 'true' }])
    const paced = pacedFetch({ key: (request) => request.text() })
    expect((await paced(...argumentsOf(url))).status).toBe(429)
    expect(seen).toMatchObject([{ body: 'order' }])
  })

  const form = new FormData()
  form.set('file', new Blob(['order']), 'a.txt')
  test.for([
    ['text', (url) => [url, POST], /^text\/plain/],
    ['FormData', (url) => [url, { ...POST, body: form }], /^multipart/],
    ["a Request's text", (url) => [new Request(url, POST)], /^text\/plain/],
    ["a Request's FormData", (url) => [new Request(url, { ...POST, body: form })], /^multipart/],
  ])('%s is sent again whole, and a callback can read it', async ([, argumentsOf, type], context) => {
    const { url, seen } = await vendor(context, refusal())
    const textOf = async (message) =>
      type.test('multipart') ? (await message.formData()).get('file').text() : message.text()
    const key = async (request) => void expect(await textOf(request)).toBe('order')
    await pacedFetch({ key })(...argumentsOf(url))
    expect(seen).toHaveLength(2)
    for (const { method, headers, body } of seen) {
      expect([method, headers['content-type']]).toEqual(['POST', expect.stringMatching(type)])
      expect(await textOf(new Response(body, { headers }))).toBe('order')
    }
  })

  test.for([
    ['parameters', new URLSearchParams('a=1'), (body) => body.set('a', '2')],
    ['bytes', Buffer.from('a=1'), (body) => body.fill(0)],
  ])('a later change to the URL, the headers or the %s is not sent', async ([, body, change], context) => {
    const { url, seen } = await vendor(context)
    const target = new URL('/first', url)
    const init = { method: 'POST', headers: { page: '1' }, body }
    const call = pacedFetch()(target, init)
    target.pathname = '/second'
    init.headers.page = '2'
    change(body)
    await call
    expect(seen).toMatchObject([{ path: '/first', headers: { page: '1' }, body: 'a=1' }])
  })

  test.for([
    ['the default retries', {}, refusal(), 4],
    ['one retry', { retries: 1 }, refusal(), 2],
    ['maxWait, after a refusal', {}, refusal(120_000), 1],
    ['maxWait, after a failure', { maxWait: 100 }, [503], 1],
  ])('past %s the caller gets the last response', async ([, options, reply, sends], context) => {
    const { url } = await vendor(context, ...Array(5).fill(reply))
    const response = await pacedFetch(options)(url)
    expect([response.status, await response.text()]).toEqual([reply[0], `reply ${sends}`])
  })
})

describe.concurrent('waiting', () => {
  test('a call that cannot be sent in time rejects at once, and other credentials go on', async (context) => {
    const { paced, url, seen } = await paused(context, 600_000)
    const error = await failureOf(paced(url))
    expect(error.code).toBe('SPILLWAY_WAIT_TOO_LONG')
    expect(error.retryAfterMs).toBeGreaterThan(580_000)
    expect(error.retryAfterMs).toBeLessThanOrEqual(600_000)
    expect(seen).toHaveLength(1)
    expect((await paced(url, { headers: { authorization: 'other' } })).status).toBe(200)
  })

  test.for(['init', 'Request', 'options'])('a signal in the %s ends a wait', async (place, context) => {
    const controller = new AbortController()
    const { signal } = controller
    const { paced, url, seen } = await paused(context, 50_000, place === 'options' ? { signal } : {})
    const call = () =>
      paced(...{ init: [url, { signal }], Request: [new Request(url, { signal })], options: [url] }[place])
    setTimeout(() => controller.abort('enough'), 20)
    expect([await failureOf(call()), await failureOf(call())]).toEqual(['enough', 'enough'])
    expect(seen).toHaveLength(1)
  })

  test.for(['under way', 'to be sent again'])('a signal ends a call that is %s', async (stage, context) => {
    const controller = new AbortController()
    const abort = () => controller.abort('enough')
    const { url, seen } = await vendor(context, stage === 'under way' ? abort : [503])
    const paced = pacedFetch({ observers: [{ callEnded: abort }] })
    expect(await failureOf(paced(url, { signal: controller.signal }))).toBe('enough')
    expect(seen).toHaveLength(1)
  })

  test('maxQueue turns the newest away', async (context) => {
    const { paced, url } = await paused(context, 200, { maxQueue: 2 })
    const outcomes = await Promise.allSettled([paced(url), paced(url), paced(url)])
    expect(outcomes.map(({ value, reason }) => value?.status ?? reason.code)).toEqual([200, 200, 'SPILLWAY_QUEUE_FULL'])
  })

  test('priority goes first, and tenants take turns', async (context) => {
    const { url, seen } = await vendor(context)
    const tenant = (request) => new URL(request.url).pathname[1]
    const priority = (request) => Number(tenant(request) === 'z')
    const paced = pacedFetch({ algorithm: 'concurrency', limit: 1, tenant, priority })
    await Promise.all(['a1', 'a2', 'a3', 'b1', 'b2', 'z1'].map((path) => paced(`${url}/${path}`)))
    expect(seen.map(({ path }) => path).join('')).toBe('/z1/a1/b1/a2/b2/a3')
  })

  test.for([
    { limit: 2, window: '1h' },
    {
      policies: [
        { limit: 100, window: '1s' },
        { limit: 2, window: '1h' },
      ],
    },
  ])('a ceiling of %j holds', async (ceiling, context) => {
    const { url, seen } = await vendor(context)
    const paced = pacedFetch(ceiling)
    await Promise.all([paced(url), paced(url)])
    expect((await failureOf(paced(url))).code).toBe('SPILLWAY_WAIT_TOO_LONG')
    expect(seen).toHaveLength(2)
  })

  test('a leaky bucket spaces the calls', async (context) => {
    const { url, seen } = await vendor(context)
    const paced = pacedFetch({ algorithm: 'leaky-bucket', limit: 10, window: '1s' })
    const start = performance.now()
    await Promise.all([1, 2, 3, 4].map(() => paced(url)))
    for (const [index, { at }] of seen.entries()) expect(at - start).toBeGreaterThan(index * 100 - 10)
  })

  test('a concurrency ceiling holds, and a lost connection frees its slot', async (context) => {
    let open = 0
    let most = 0
    const slow = (response) => {
      most = Math.max(most, ++open)
      setTimeout(() => open-- && response.end(), 30)
    }
    const { url, seen } = await vendor(context, 'drop', 'drop', ...Array(8).fill(slow))
    const paced = pacedFetch({ algorithm: 'concurrency', limit: 2 })
    await Promise.allSettled(Array.from({ length: 10 }, () => paced(url, POST)))
    expect(seen).toHaveLength(10)
    expect(most).toBeLessThanOrEqual(2)
  })

  test('a pause reaches the calls that were queued before it', async (context) => {
    const { url, seen } = await vendor(context, refusal(300))
    const paced = pacedFetch({ algorithm: 'concurrency', limit: 1 })
    await Promise.all([paced(url), paced(url)])
    expect(seen).toHaveLength(3)
    expect(seen[1].at - seen[0].at).toBeGreaterThan(295)
  })

  test('a pause reaches the workers of one name on one store', async (context) => {
    const { open } = sharedStore()
    const { url } = await paused(context, 600_000, { name: 'api', store: open() })
    expect((await failureOf(pacedFetch({ name: 'api', store: open() })(url))).code).toBe('SPILLWAY_WAIT_TOO_LONG')
    expect((await pacedFetch({ name: 'other', store: open() })(url)).status).toBe(200)
  })

  test('an idle one keeps no process alive, even while paused', async (context) => {
    const { url } = await vendor(context, refusal(50_000))
    const program = `import { pacedFetch } from '@spillway/client'
      const paced = pacedFetch({ retries: 0, limit: 5, window: '1h' })
      console.log((await paced('${url}')).status)
      await paced('${url}', { signal: AbortSignal.timeout(20) }).catch(({ name }) => console.log(name))`
    const options = { cwd: import.meta.dirname, timeout: 15_000 }
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], options)
    expect(stdout).toMatch(/429.*\nTimeoutError/)
  })
})

test('past 10,000 keys it forgets the one that has been idle longest', async () => {
  const fetch = async () => new Response(null, { status: 429, headers: { 'retry-after': '600' } })
  const paced = pacedFetch({ fetch, retries: 0, key: ({ url }) => url })
  for (let key = 0; key <= 10_000; key++) await paced(`http://127.0.0.1/${key}`)
  expect((await failureOf(paced('http://127.0.0.1/1'))).code).toBe('SPILLWAY_WAIT_TOO_LONG')
  expect((await paced('http://127.0.0.1/0')).status).toBe(429)
})

describe('credentials', () => {
  test.for([undefined, () => SECRET])('reach neither the store nor an error, with the key %s', async (key, context) => {
    const { open, records } = sharedStore()
    const { url } = await vendor(context, refusal(600_000))
    const paced = pacedFetch({ name: 'api', store: open(), key })
    const call = () => paced(`${url}/?api_key=${SECRET}`, { headers: { authorization: SECRET } })
    await call()
    const error = await failureOf(call())
    expect(records.size).toBeGreaterThan(0)
    expect(inspect([records, error])).not.toContain(SECRET)
  })

  test.for([
    ['a URL with a password', [`http://me:${SECRET}@127.0.0.1/`], /password/],
    ['a bad URL', [`/path?api_key=${SECRET}`], /URL/],
    ['a bad header', ['http://127.0.0.1/', { headers: { authorization: `${SECRET}\nx` } }], /header/],
  ])('stay out of the error for %s', async ([, call, message]) => {
    const error = await failureOf(pacedFetch({ fetch: noop })(...call))
    expect(error).toBeInstanceOf(TypeError)
    expect(error.message).toMatch(message)
    expect(inspect(error)).not.toContain(SECRET)
  })
})

test.for([
  [{ retries: -1 }, 'retries'],
  [{ retry: 1 }, 'retry'],
  [{ maxWait: 'soon' }, 'maxWait'],
  [{ maxQueue: 1.5 }, 'maxQueue'],
  [{ key: 'a' }, 'key'],
  [{ fetch: 1 }, 'fetch'],
  [{ signal: {} }, 'signal'],
  [{ limit: 5, window: 'soon' }, 'window'],
  [{ store: sharedStore().open() }, 'name'],
  ['http://127.0.0.1/', 'pacedFetch()(url)'],
])('the options %j are refused', ([options, named]) => {
  expect(() => pacedFetch(options)).toThrow(named)
})

test.for([
  ['key', {}],
  ['cost', 5],
  ['cost', { tokens: -1 }],
  ['priority', 'high'],
  ['tenant', {}],
])('a %s of %j rejects the call', async ([name, value]) => {
  await expect(pacedFetch({ [name]: () => value, fetch: noop })('http://127.0.0.1/')).rejects.toThrow(name)
})

test.for(exporters)('$name counts each try and its wait, and shows no credentials', async ({ open }, context) => {
  const metrics = open()
  const { url } = await vendor(context, refusal(300), [200], [500], refusal(600_000))
  const paced = pacedFetch({ name: 'api', observers: [metrics.observer()] })
  for (let call = 0; call < 4; call++) await paced(url, { ...POST, headers: { authorization: SECRET } }).catch(noop)
  const calls = await metrics.series('calls')
  const counts = Object.fromEntries(calls.map(({ limiter, outcome, value }) => [`${limiter} ${outcome}`, value]))
  expect(counts).toEqual({ 'api answered': 1, 'api refused': 2, 'api failed': 1, 'api unsent': 2 })
  const waits = await metrics.delays('callWait')
  expect(waits.count).toBeGreaterThanOrEqual(4)
  expect(waits.sum).toBeGreaterThan(0.002)
  expect(waits.sum).toBeLessThan(20)
  expect(await metrics.text()).not.toContain(SECRET)
})
