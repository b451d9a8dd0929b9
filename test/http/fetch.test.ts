import { decisionOf, rateLimit, shed } from '@spillway/fetch'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { gate } from './gate.js'
import { slots } from './slots.js'
import { until } from './until.js'
import { captureWarnings, warning } from './warnings.js'

const key = () => 'all'
const address = () => '192.0.2.1'
const apiKey = { lookup: () => undefined }
const ok = () => new Response('ok')
const request = (init = {}) => new Request('http://localhost/', init)
const remaining = (response) => response.headers.get('ratelimit-remaining')
const throwing = (error) => () => Promise.reject(error)

describe('at start-up', () => {
  test.each([
    [undefined, /"address".*"key" or "address"/],
    [{ limit: 5 }, /"address".*"key" or "address"/],
    [{ apiKey }, /without a known API key/],
    [{ key, allowList: ['10.0.0.1'] }, /"allowList" needs one/],
    [{ limits: { user: { key }, all: {} } }, /"limits.all.address"/],
    [{ key, limits: { account: { apiKey } } }, /"limits.account.address"/],
    [{ key, onError: 500 }, /"onError"/],
    [{ limits: { user: { key, onError: ok } } }, /limits.user.onError/],
    [ok, /"options"/],
  ])('%o is refused', (options, message) => expect(() => rateLimit(options)).toThrow(message))

  test('a limit that is used as a handler says what is missing', () => {
    expect(() => rateLimit({ key })(request())).toThrow(/rateLimit\(options\)\(handler\)/)
    expect(() => shed(request())).toThrow(/that is a request/)
  })
})

test.each([undefined, { request: request() }, { headers: {} }])(
  'a handler whose first argument is no Request says so (%#)',
  (first) => expect(rateLimit({ key })(ok)(first)).rejects.toThrow(/first argument is a Request/),
)

test("every callback gets the handler's own arguments", async () => {
  const callbacks = { key, address, plan: () => undefined, cost: () => 1, skip: () => false }
  const spies = Object.fromEntries(Object.entries(callbacks).map(([name, callback]) => [name, vi.fn(callback)]))
  const [route, handler] = [vi.fn(ok), vi.fn(ok)]
  const { cost, ...inherited } = spies
  const limited = rateLimit({ ...inherited, handler, limits: { only: { limit: 1, cost } } })(route)
  const args = [request(), { params: 1 }, 'third']
  await limited(...args)
  await limited(...args)
  for (const spy of [...Object.values(spies), route, handler]) {
    expect(spy.mock.lastCall.map((arg, index) => arg === args[index])).toEqual([true, true, true])
  }
})

test('requests without a key or an address share one allowance, with one warning', async () => {
  const warnings = captureWarnings()
  const limited = rateLimit({ limit: 1, key: () => null })(ok)
  expect([(await limited(request())).status, (await limited(request())).status]).toEqual([200, 429])
  const ofAddress = warnings.filter(({ code }) => code === 'SPILLWAY_NO_ADDRESS')
  expect(ofAddress).toEqual([warning('SPILLWAY_NO_ADDRESS', expect.stringContaining('"key"'))])
})

test('handlers that one limit wraps share it, and one that is wrapped twice is charged once', async () => {
  const limit = rateLimit({ limit: 5, key })
  expect([remaining(await limit(ok)(request())), remaining(await limit(limit(ok))(request()))]).toEqual(['4', '3'])
})

test('one Request that is sent many times at once is charged each time', async () => {
  const [limited, same] = [rateLimit({ limit: 2, key })(ok), request()]
  const responses = await Promise.all([limited(same), limited(same), limited(same)])
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 429])
  expect(decisionOf(same).allowed).toBe(false)
})

describe('headers', () => {
  test('are fresh on a response that is returned again', async () => {
    const empty = new Response(null, { status: 204 })
    const limited = rateLimit({ limit: 5, key })(() => empty)
    expect([remaining(await limited(request())), remaining(await limited(request()))]).toEqual(['4', '3'])
  })

  test.each([200, 204])('never stay on a bodiless %i that other requests get too', async (status) => {
    const empty = new Response(null, { status })
    const limited = rateLimit({ limit: 2, key, skip: ({ method }) => method === 'PUT', handler: () => empty })(
      () => empty,
    )
    const responses = await Promise.all([{}, {}, {}, { method: 'PUT' }].map((init) => limited(request(init))))
    expect(responses.map(remaining)).toEqual(['1', '0', '0', null])
    expect(responses.map(({ headers }) => headers.has('retry-after'))).toEqual([false, false, true, false])
    expect([...empty.headers]).toEqual([])
  })

  test('of an inner denial stay when the outer handler passed on another Request', async () => {
    const inner = rateLimit({ limit: 0, key })(ok)
    const response = await rateLimit({ limit: 5, key })((original) => inner(new Request(original)))(request())
    expect([response.status, remaining(response)]).toEqual([429, '0'])
  })

  test('of `handler` win, and so does any status but 200, and a copy keeps every cookie', async () => {
    const headers = [
      ['Retry-After', '7'],
      ['Set-Cookie', 'a=1'],
      ['Set-Cookie', 'b=2'],
    ]
    const limited = rateLimit({
      limit: 1,
      key,
      handler: (_request, status) => new Response('no', { status, headers }),
    })(ok)
    await limited(request())
    const response = await limited(request(), 200)
    expect([response.status, response.headers.get('retry-after'), remaining(response)]).toEqual([429, '7', '0'])
    expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2'])
    expect((await limited(request(), 403)).status).toBe(403)
  })
})

describe('an error', () => {
  test('is thrown on as it is, frees the slot and counts as a failure', async () => {
    const { options, held } = slots()
    const error = new Error('broken')
    const limited = rateLimit({ limit: 1, key, count: 'failures' })(rateLimit(options)(throwing(error)))
    await expect(limited(request())).rejects.toBe(error)
    expect([await held(), (await limited(request())).status]).toEqual([0, 429])
  })

  test('that is a Response is thrown on with the headers, past onError, and counts by its status', async () => {
    const redirect = () => Promise.reject(Response.redirect('http://localhost/home'))
    const limited = rateLimit({ limit: 1, key, count: 'failures', onError: ok })(redirect)
    for (const _ of [1, 2]) {
      const thrown = await limited(request()).then(
        () => undefined,
        (error) => error,
      )
      expect([thrown.status, remaining(thrown)]).toEqual([302, '0'])
    }
  })

  test('is thrown on if onError only logs it', async () => {
    const [error, onError] = [new Error('broken'), vi.fn(async () => {})]
    await expect(rateLimit({ key, onError })(throwing(error))(request())).rejects.toBe(error)
    expect(onError).toHaveBeenCalledOnce()
  })

  test('by which Next.js steers rendering passes onError', async () => {
    const error = Object.assign(new Error('dynamic'), { digest: 'DYNAMIC_SERVER_USAGE' })
    await expect(rateLimit({ key, onError: ok })(throwing(error))(request())).rejects.toBe(error)
  })
})

describe('a slot is freed', () => {
  test.each([
    ['a body in memory that nobody reads', ok()],
    ['a network error', Response.error()],
    ['no response, as after a WebSocket upgrade on Bun', undefined],
  ])('after %s', async (_what, response) => {
    const { options, untilHeld } = slots()
    expect((await rateLimit(options)(() => response)(request()))?.status).toBe(response?.status)
    await untilHeld(0)
  })

  test('five seconds after a stream was dropped unread, but not while one is being read', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => vi.useRealTimers())
    const { options, held } = slots(2)
    const limited = rateLimit(options)(() => new Response(new ReadableStream()))
    await limited(request())
    const reader = (await limited(request())).body.getReader()
    reader.read()
    await vi.advanceTimersByTimeAsync(4999)
    expect(await held()).toBe(2)
    await vi.advanceTimersByTimeAsync(60_000)
    expect(await held()).toBe(1)
    await reader.cancel()
    expect(await held()).toBe(0)
  })
})

test('shed reads at most a mebibyte of an upload ahead of its handler', async () => {
  let sent = 0
  function pull(controller) {
    sent += 65_536
    controller.enqueue(new Uint8Array(65_536))
  }
  const { open, opened } = gate()
  const answer = shed()(() => opened.then(ok))(
    request({ method: 'POST', body: new ReadableStream({ pull }), duplex: 'half' }),
  )
  await until(() => expect(sent).toBeGreaterThan(2 ** 20))
  await new Promise(setImmediate)
  expect(sent).toBeLessThan(1.25 * 2 ** 20)
  open()
  expect((await answer).status).toBe(200)
})

describe("in Next's proxy.ts", () => {
  const proxied = () => Object.assign(request(), { nextUrl: {} })
  const event = { waitUntil() {} }
  const options = { key: () => 'key', algorithm: 'fixed-window', limit: 2, window: '1h' }

  test('a handler that returns nothing goes on, with the headers, but not in a route', async () => {
    const limited = rateLimit(options)(() => {})
    const { headers } = await limited(proxied(), event)
    expect([headers.get('x-middleware-next'), headers.get('ratelimit-remaining')]).toEqual(['1', '1'])
    expect(await limited(proxied(), { params: {} })).toBeUndefined()
  })

  test.each([undefined, 'x-middleware-next', 'x-middleware-rewrite'])(
    'a response that was not seen is not refunded, with one warning: %s',
    async (header) => {
      const warnings = captureWarnings()
      const onward = () => header && new Response(null, { headers: { [header]: '1' } })
      const limited = rateLimit({ ...options, count: 'failures' })(onward)
      const statuses = []
      for (let call = 0; call < 3; call++) statuses.push((await limited(proxied(), event)).status)
      expect(statuses).toEqual([200, 200, 429])
      expect(warnings).toMatchObject([{ code: 'SPILLWAY_RESPONSE_UNSEEN' }])
    },
  )
})
