import { Gate, notesOn, PROBLEM_CONTENT_TYPE } from '@spillway/core/internal'
import { describe, expect, test } from 'vitest'
import { freezeClock } from './clock.js'
import { gate } from './gate.js'
import { until } from './until.js'

freezeClock()

const decisions = new WeakMap()

/** A framework of Web objects alone. A Response exists only once the handler returns, so a draft stands for it. */
const web = {
  isRequest: (value) => value instanceof Request,
  address: () => undefined,
  headers: (request) => request.headers,
  peerAddress: () => undefined,
  isConnected: (request) => !request.signal.aborted,
  app: () => web,
  trustsEveryProxy: () => false,
  proxyRemedy: 'give an "address"',
  notes: (draft) => notesOn(draft),
  publish: (request, decision) => decisions.set(request, decision),
  setHeader: (draft, { name }, value) => draft.headers.set(name, value),
  closeConnection() {},
  isAnswered: () => false,
  isOver: (request) => request.signal.aborted,
  onEnd: (_request, draft, listener) => draft.ended.then(listener),
  releaseAtEnd: (_request, draft, reservation) => draft.slots.push(reservation),
  handlerFinished(draft) {
    for (const slot of draft.slots) slot.release()
  },
}

/** Returns a function that sends a Request through a gate to `handler`. An abandoned request has no Response. */
function serve(options, handler = (_request) => new Response('ok')) {
  const limit = new Gate(web, { address: (request) => request.headers.get('x-client'), ...options })

  async function answer(request, draft) {
    const verdict = await limit.check(request, draft)
    if (verdict === 'abandon') return undefined
    if (verdict === 'proceed') return handler(request)
    return new Response(verdict.body, { status: verdict.status, headers: { 'Content-Type': PROBLEM_CONTENT_TYPE } })
  }

  return async (headers = {}, signal = undefined) => {
    const request = new Request('http://localhost/', { headers: { 'x-client': '192.0.2.1', ...headers }, signal })
    let end: (status?: number) => void
    const ended = new Promise((resolve) => {
      end = resolve
    })
    request.signal.addEventListener('abort', () => end())
    const draft = { headers: new Headers(), slots: [], ended }
    const response = await answer(request, draft)
    for (const [name, value] of draft.headers) response?.headers.set(name, value)
    web.handlerFinished(draft)
    end(response?.status)
    return response
  }
}

async function statuses(send, ...requests) {
  const seen = []
  for (const headers of requests) seen.push((await send(headers)).status)
  return seen
}

test('each address has an allowance, and a denial has headers and a problem', async () => {
  const send = serve({ limit: 1, window: '1m' }, (request) => Response.json(decisions.get(request)))
  expect(await (await send()).json()).toMatchObject({ allowed: true, remaining: 0 })
  const denied = await send({ 'x-client': '::ffff:192.0.2.1' })
  expect(Object.fromEntries(denied.headers)).toMatchObject({ 'ratelimit-policy': '1;w=60', 'retry-after': '60' })
  expect(await denied.json()).toMatchObject({ status: 429, 'violated-policies': ['default'] })
  expect((await send({ 'x-client': '192.0.2.2' })).status).toBe(200)
})

test('an API key in either header chooses the account and its plan', async () => {
  const lookup = async (apiKey) => (apiKey === 'secret' ? { id: 'acme', plan: 'pro' } : undefined)
  const send = serve({ limit: 1, plans: { pro: { limit: 2, window: '1m' } }, apiKey: { lookup } })
  const known = [{ 'X-API-Key': 'secret' }, { Authorization: 'Bearer secret' }, { 'X-API-Key': 'secret' }]
  expect(await statuses(send, ...known)).toEqual([200, 200, 429])
  expect(await statuses(send, { 'X-API-Key': 'invented' }, {})).toEqual([200, 429])
})

test('count refunds the responses that do not count', async () => {
  const handler = (request) => new Response(null, { status: request.headers.has('wrong') ? 401 : 200 })
  const send = serve({ limit: 1, count: 'failures' }, handler)
  expect(await statuses(send, {}, {}, { wrong: '1' }, {})).toEqual([200, 200, 401, 429])
})

test('a slot is taken until the handler finishes, even if its client leaves', async () => {
  const work = gate()
  const client = new AbortController()
  const send = serve({ algorithm: 'concurrency', limit: 1 }, () => work.opened.then(() => new Response('ok')))
  const first = send({}, client.signal)
  client.abort()
  expect((await send()).status).toBe(429)
  work.open()
  await first
  expect((await send()).status).toBe(200)
})

describe('a delayed request', () => {
  const spaced = (window) => ({ algorithm: 'leaky-bucket', limit: 1, window, burst: 2, maxWait: '2h' })

  test('reaches its handler only after the delay', async () => {
    const delays = []
    const send = serve(spaced('1s'), (request) => Response.json(delays.push(decisions.get(request).delayMs)))
    await send()
    const started = performance.now()
    const second = send()
    await until(() => expect(delays).toEqual([0, 1000]))
    expect(performance.now() - started).toBeGreaterThan(900)
    expect((await second).status).toBe(200)
  })

  test('is abandoned when its client leaves', async () => {
    const client = new AbortController()
    const send = serve(spaced('1h'))
    await send()
    const second = send({}, client.signal)
    client.abort()
    expect(await second).toBeUndefined()
  })

  test('is turned away by a shutdown', async () => {
    const shutdown = new AbortController()
    const send = serve({ ...spaced('1h'), signal: shutdown.signal })
    await send()
    const second = send()
    shutdown.abort()
    expect((await second).status).toBe(503)
  })
})
