import { pacedFetch } from '@spillway/client'
import fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { sampleSize } from '../tiers.ts'

const NOW = Date.UTC(2030, 0, 1)
const ADDRESS = 'http://127.0.0.1/'
const RESET = new Date(NOW + 30_000)
beforeEach(() => void vi.useFakeTimers({ now: NOW }))
afterEach(() => void vi.useRealTimers())

/** How long the call after such a response is held back. */
async function waitAfter(headers, status = 200, options = {}) {
  const paced = pacedFetch({ retries: 0, ...options, fetch: async () => new Response(null, { status, headers }) })
  await paced(ADDRESS)
  const call = paced(ADDRESS).then(() => Date.now() - NOW)
  await vi.runAllTimersAsync()
  return call
}

const spent = (prefix, reset, suffix = '') => ({
  [`${prefix}-remaining${suffix}`]: '0',
  [`${prefix}-reset${suffix}`]: reset,
})

test.for([
  ['IETF draft 6', spent('ratelimit', '30')],
  ['IETF draft 7', { ratelimit: 'limit=10, remaining=0, reset=30' }],
  ['IETF draft 10', { ratelimit: '"a";r=5;t=1, "b";r=0;t=30', 'ratelimit-policy': '"a";q=9;w=1, "b";q=10;w=60' }],
  ['Twitch', spent('ratelimit', RESET / 1000)],
  ['GitHub', spent('x-ratelimit', RESET / 1000)],
  [
    'a clock that is an hour ahead',
    { ...spent('x-ratelimit', RESET / 1000 + 3600), date: new Date(NOW + 3_600_000).toUTCString() },
  ],
  ['milliseconds since 1970', spent('x-rate-limit', Number(RESET))],
  ['Discord', { ...spent('x-ratelimit', RESET / 1000 + 9.5), 'x-ratelimit-reset-after': '30.000' }],
  ['OpenAI requests', spent('x-ratelimit', '0m30s', '-requests')],
  ['OpenAI tokens', spent('x-ratelimit', '30000ms', '-tokens')],
  ['Anthropic', spent('anthropic-ratelimit-input-tokens', RESET.toISOString())],
  ['Retry-After in seconds', { 'retry-after': '30' }, 429],
  ['Retry-After as a date', { 'retry-after': RESET.toUTCString() }, 503],
  ['retry-after-ms', { 'retry-after-ms': '30000', 'retry-after': '50' }, 429],
])('%s holds the next call for 30 seconds', async ([, headers, status]) => {
  expect(await waitAfter(headers, status)).toBe(30_000)
})

test.for([
  ['40/40', 500],
  ['32/40', 0],
])("Shopify's %s holds it for %i ms", async ([used, waitMs]) => {
  expect(await waitAfter({ 'x-shopify-shop-api-call-limit': used })).toBe(waitMs)
})

test.for([
  [100, 0],
  [101, 30_000],
])('with 100 tokens left, a cost of %i waits %i ms', async ([inputTokens, waitMs]) => {
  const headers = { 'x-ratelimit-remaining-input-tokens': '100', 'x-ratelimit-reset-input-tokens': '30s' }
  expect(await waitAfter(headers, 200, { cost: () => ({ inputTokens }) })).toBe(waitMs)
})

test.for([
  { 'x-ratelimit-remaining-tokens': '-1', 'x-ratelimit-limit-tokens': '-1', 'x-ratelimit-reset-tokens': '0' },
  { 'x-ratelimit-remaining': '', 'x-ratelimit-reset': '30' },
  { ratelimit: '"a";r=;t=30' },
  { 'x-shopify-shop-api-call-limit': '0/0' },
  { 'retry-after': '30' },
  { ...spent('x-ratelimit', '30'), age: '300' },
])('a success with %j holds nothing back', async (headers) => {
  expect(await waitAfter(headers)).toBe(0)
})

test('a late response does not raise the budget', async () => {
  const answers = [
    [9, 0],
    [8, 100],
    [0, 10],
  ]
  const paced = pacedFetch({
    maxWait: '1s',
    async fetch() {
      const [remaining, latencyMs] = answers.shift()
      await new Promise((resolve) => setTimeout(resolve, latencyMs))
      return new Response(null, { headers: { ratelimit: `"a";r=${remaining};t=30` } })
    },
  })
  await Promise.all([paced(ADDRESS), paced(ADDRESS), paced(ADDRESS), vi.runAllTimersAsync()])
  await expect(paced(ADDRESS)).rejects.toMatchObject({ code: 'SPILLWAY_WAIT_TOO_LONG' })
})

test('no header makes it throw, hang, spin or wait past maxWait', async () => {
  const odd = [
    '',
    '-1',
    '0.0001',
    '0.5',
    '1e309',
    'NaN',
    '999999999999999',
    '1.2.3s',
    '6m0s',
    '1ms',
    '0, 5',
    '\xff',
    NOW / 1000,
    RESET.toISOString(),
    RESET.toUTCString(),
    '9999-99-99T',
  ]
  const value = fc.oneof(fc.nat(3), fc.nat(100), fc.nat(), fc.constantFrom(...odd), fc.string())
  const dialects = [
    ...['ratelimit-*', 'x-ratelimit-*', 'x-ratelimit-*-tokens', 'anthropic-ratelimit-requests-*'].map(
      (name) => (values) =>
        ['remaining', 'limit', 'reset'].map((part, index) => [name.replace('*', part), values[index]]),
    ),
    ([r, q, t]) => [
      ['ratelimit', `"a";r=${r};t=${t}`],
      ['ratelimit-policy', `"a";q=${q}`],
    ],
    ([r, q, t]) => [['ratelimit', `limit=${q}, remaining=${r}, reset=${t}`]],
    ([used, size]) => [['x-shopify-shop-api-call-limit', `${used}/${size}`]],
    ...['retry-after', 'retry-after-ms', 'date', 'x-should-retry'].map((name) => ([text]) => [[name, text]]),
  ]
  const fields = fc.tuple(fc.constantFrom(...dialects), value, value, value).map(([write, ...values]) => write(values))
  const reply = fc.record({
    status: fc.constantFrom(200, 200, 403, 429, 503),
    headers: fc.array(fields, { maxLength: 4 }).map((groups) => groups.flat()),
  })
  const holds = fc.asyncProperty(fc.array(reply, { minLength: 1, maxLength: 6 }), async (replies) => {
    vi.setSystemTime(NOW)
    let sent = 0
    const paced = pacedFetch({
      maxWait: '10s',
      fetch: async () => new Response(null, replies[sent++ % replies.length]),
    })
    const outcomes = []
    for (let call = 0; call < 8; call++) {
      paced(ADDRESS).then(
        () => outcomes.push('sent'),
        (error) => outcomes.push(Number.isFinite(error.retryAfterMs) ? error.code : error),
      )
    }
    await vi.advanceTimersByTimeAsync(0)
    for (let wakes = 0; outcomes.length < 8 && wakes < 300; wakes++) await vi.advanceTimersToNextTimerAsync()
    expect(outcomes).toEqual(Array(8).fill(expect.stringMatching(/^(sent|SPILLWAY_WAIT_TOO_LONG)$/)))
    // Each of a call's timers is rounded up.
    expect(Date.now() - NOW).toBeLessThanOrEqual(10_004)
    expect(sent).toBeLessThanOrEqual(8 * 4)
  })
  await fc.assert(holds, { seed: 6, numRuns: sampleSize(1000) })
}, 60_000)
