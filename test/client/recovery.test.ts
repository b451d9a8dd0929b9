import { pacedFetch } from '@spillway/client'
import { customStore } from '@spillway/core'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'

const ADDRESS = 'http://127.0.0.1/'
beforeEach(() => void vi.useFakeTimers({ now: Date.UTC(2030, 0, 1, 12) }))
afterEach(() => void vi.useRealTimers())

const reply = (status = 200, headers = {}) => new Response(null, { status, headers })
const outcomeOf = (call) =>
  call.then(
    ({ status }) => status,
    ({ code, name }) => (typeof code === 'string' ? code : name),
  )

/** `AbortSignal.timeout` does not follow fake timers. */
function timeout(milliseconds) {
  const controller = new AbortController()
  setTimeout(() => controller.abort(new DOMException('Too slow.', 'TimeoutError')), milliseconds)
  return { signal: controller.signal }
}

const slowly = (milliseconds, { signal }, response) =>
  new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds, response)
    signal.addEventListener('abort', () => reject(signal.reason))
  })

/** Starts calls at even gaps. Each outcome is undefined until its call has ended. */
async function callEvery(gapMs, count, call) {
  const outcomes = Array(count).fill(undefined)
  for (let index = 0; index < count; index++) {
    outcomeOf(call()).then((outcome) => outcomes.splice(index, 1, outcome))
    await vi.advanceTimersByTimeAsync(gapMs)
  }
  return outcomes
}

describe('the circuit', () => {
  const withBrokenPath = () => pacedFetch({ fetch: async (url) => reply(url.endsWith('broken') ? 500 : 200) })

  test('the retries of a few calls that always fail do not open it', async () => {
    const paced = withBrokenPath()
    await callEvery(0, 6, () => paced(`${ADDRESS}broken`))
    await vi.advanceTimersByTimeAsync(5000)
    expect(await callEvery(0, 1, () => paced(ADDRESS))).toEqual([200])
  })

  test('its trial is a new call rather than one that has failed', async () => {
    const paced = withBrokenPath()
    await callEvery(0, 10, () => paced(`${ADDRESS}broken`))
    await vi.advanceTimersByTimeAsync(900)
    expect(await callEvery(200, 1, () => paced(ADDRESS))).toEqual([200])
  })

  test('it closes although the oldest call that waits is always about to time out', async () => {
    const upAt = Date.now() + 5000
    const paced = pacedFetch({
      fetch: async (_, init) => (Date.now() < upAt ? reply(503) : slowly(300, init, reply())),
    })
    const outcomes = await callEvery(100, 200, () => paced(ADDRESS, { method: 'POST', ...timeout(2000) }))
    expect(outcomes.slice(100, 190)).toEqual(Array(90).fill(200))
  })

  test('calls that the vendor leaves to time out open it, and count as failed', async () => {
    const fetch = vi.fn((_, init) => slowly(60_000, init, reply()))
    const events = []
    const paced = pacedFetch({ fetch, observers: [{ callEnded: ({ outcome }) => events.push(outcome) }] })
    expect(await callEvery(100, 50, () => paced(ADDRESS, timeout(90)))).toEqual(Array(50).fill('TimeoutError'))
    expect(fetch.mock.calls.length).toBeLessThan(15)
    expect(events).toHaveLength(50)
    expect(events.filter((outcome) => outcome === 'failed')).toHaveLength(fetch.mock.calls.length)
  })

  test('a call that spent most of its timeout waiting is no failure of the vendor', async () => {
    const callEnded = vi.fn()
    const fetch = vi.fn((_, init) => slowly(300, init, reply())).mockResolvedValueOnce(reply(429, { 'retry-after': 2 }))
    const paced = pacedFetch({ fetch, observers: [{ callEnded }] })
    expect(await callEvery(3000, 1, () => paced(ADDRESS, timeout(2100)))).toEqual(['TimeoutError'])
    expect(fetch).toHaveBeenCalledTimes(2)
    expect(callEnded.mock.calls.map(([{ outcome }]) => outcome)).toEqual(['refused'])
  })
})

test.for([0, 1, 5])('a start with %i calls left in a window does not set the pace for the next', async (left) => {
  const resetAt = Date.now() + 15_000
  let sent = 0
  const paced = pacedFetch({
    fetch: async () => (Date.now() < resetAt && ++sent > left ? reply(429, { 'retry-after': 15 }) : reply()),
  })
  await callEvery(1, left + 1, () => paced(ADDRESS))
  await vi.advanceTimersByTimeAsync(15_000)
  const outcomes = await callEvery(0, 100, () => paced(ADDRESS))
  await vi.runAllTimersAsync()
  expect(outcomes).toEqual(Array(100).fill(200))
})

test('a slow rate grows again for a caller that makes one call at a time', async () => {
  let sent = 0
  const paced = pacedFetch({ fetch: async () => (++sent === 31 ? reply(429, { 'retry-after': 55 }) : reply()) })
  await callEvery(1000, 30, () => paced(ADDRESS))
  const start = Date.now()
  const run = (async () => {
    for (let call = 0; call < 200; call++) await paced(ADDRESS)
    return Date.now() - start
  })()
  await vi.runAllTimersAsync()
  // At the first rate, 30 calls in 85 seconds, they would take ten minutes.
  expect(await run).toBeLessThan(240_000)
})

test("a worker that began during an outage does not take the store's count for new calls", async () => {
  const records = new Map()
  const swap = (key, expected, next) => records.get(key) === expected && Boolean(records.set(key, next))
  let left = 100
  const fetch = async () => reply(200, { 'x-ratelimit-remaining': --left, 'x-ratelimit-reset': 3000 })
  const observer = { storeUp: vi.fn() }
  const worker = (read) => pacedFetch({ name: 'api', store: customStore({ read, swap }), fetch, observers: [observer] })
  const first = worker(async (key) => records.get(key))
  await callEvery(10, 60, () => first(ADDRESS))

  let isDown = true
  const second = worker(async (key) => (isDown ? Promise.reject(new Error('No connection.')) : records.get(key)))
  expect(await callEvery(5000, 1, () => second(ADDRESS))).toEqual([200])
  isDown = false
  await vi.advanceTimersByTimeAsync(5000)
  expect(observer.storeUp).toHaveBeenCalled()
  expect(await callEvery(1000, 2, () => second(ADDRESS))).toEqual([200, 200])
})

test('a call that is aborted while a leaky bucket delays it leaves no timer', async () => {
  const paced = pacedFetch({ algorithm: 'leaky-bucket', limit: 1, window: '20s', burst: 5, fetch: async () => reply() })
  await paced(ADDRESS)
  const timers = vi.getTimerCount()
  expect(await callEvery(100, 1, () => paced(ADDRESS, timeout(50)))).toEqual(['TimeoutError'])
  expect(vi.getTimerCount()).toBe(timers)
})

describe('the default key', () => {
  async function afterRefusal(first, second) {
    const paced = pacedFetch({ fetch: async () => reply(429, { 'retry-after': 600 }), retries: 0 })
    await paced(...first)
    return outcomeOf(paced(...second))
  }

  test.for(['key=AIza', 'appid=', 'api_token=', 'accessKey='])('tells credentials in ?%s apart', async (start) => {
    expect(await afterRefusal([`${ADDRESS}?${start}a`], [`${ADDRESS}?${start}b`])).toBe(429)
  })

  test.for(['api_key', 'X-Auth-Key', 'X-App-Token'])('tells credentials in %s apart', async (name) => {
    const [first, second] = ['a', 'b'].map((value) => [ADDRESS, { headers: { [name]: value } }])
    expect(await afterRefusal(first, second)).toBe(429)
  })

  test.for(['key=', 'pageToken=', 'token='])('does not take ?%s for a credential', async (start) => {
    expect(await afterRefusal([`${ADDRESS}?${start}a`], [`${ADDRESS}?${start}b`])).toBe('SPILLWAY_WAIT_TOO_LONG')
  })
})
