import { describe, expect, test, vi } from 'vitest'
import { DIALECTS } from '../../bench/src/client/vendor.ts'
import { inMatrix } from '../tiers.ts'
import { simulate } from './simulation.ts'

vi.setConfig({ testTimeout: 60_000 })

const KINDS = ['window', 'bucket', 'sliding window', ...inMatrix('aligned window')]
const SILENT = ['no headers', 'Retry-After alone']
/** These give a reset as a time in whole seconds, which loses up to a second of each window. */
const ROUNDED = ['GitHub', 'Anthropic']
/** Shopify's names no reset, and is only ever a bucket. */
const TELLING = Object.keys(DIALECTS).filter((dialect) => ![...SILENT, 'Shopify'].includes(dialect))

const requests = (kind, limit = 60, windowMs = 3000) => ({ unit: 'requests', kind, limit, windowMs })
const withTokens = (kind) => [requests(kind, 100, 6000), { unit: 'tokens', kind, limit: 9000, windowMs: 6000 }]
/** An aligned window may open just before the run ends. A longer run keeps that one from deciding the result. */
const lasting = (kind, seconds) => (kind === 'aligned window' ? 60 : seconds)
const pairs = (firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => [first, second]))
const between = (calls, from, to) => calls.filter(({ at }) => at >= from && at < to)

function expectPaced({ through, refused }, leastThrough, mostRefused) {
  expect(through).toBeGreaterThanOrEqual(leastThrough)
  expect(refused).toBeLessThan(mostRefused)
}

describe.each([1, ...inMatrix(2, 3)])('seed %i', (seed) => {
  test.each([...pairs(TELLING, KINDS), ['Shopify', 'bucket']])('it keeps to %s as a %s', async (dialect, kind) => {
    const limit = ROUNDED.includes(dialect) ? requests(kind, 40, 10_000) : requests(kind, 20, 5000)
    const result = await simulate({ dialect, limits: [limit] }, { seed, seconds: 29, callers: 25 })
    expectPaced(result, 0.85, 0.03)
    expect(result.lost).toBe(0)
  })

  describe.each(pairs(['OpenAI', 'Anthropic'], KINDS))('requests and tokens of %s as a %s', (dialect, kind) => {
    const settings = { dialect, limits: withTokens(kind) }
    const cost = ({ headers }) => ({ tokens: Number(headers.get('x-cost')) })
    test.each([
      ['with no estimates', {}],
      ['with four workers', { workers: 4, callers: 15 }],
      ...inMatrix(['with estimates', { options: { cost } }]),
    ])('%s', async (_, how) => expectPaced(await simulate(settings, { seed, ...how }), 0.85, 0.03))
  })

  test.each(KINDS)('it follows a %s whose limit falls and rises', async (kind) => {
    const scale = (elapsedMs) => (elapsedMs < 9000 ? 1 : elapsedMs < 18_000 ? 0.3 : 1.5)
    expectPaced(
      await simulate({ dialect: 'X-RateLimit', limits: [requests(kind)], scale }, { seed, seconds: lasting(kind, 30) }),
      0.85,
      0.05,
    )
  })

  test.each(pairs([SILENT[0], ...inMatrix(SILENT[1])], KINDS))('with %s it finds a %s', async (dialect, kind) => {
    expectPaced(await simulate({ dialect, limits: [requests(kind, 40, 2000)] }, { seed }), 0.7, 0.1)
  })

  test.each(KINDS)('four workers on one store share a %s', async (kind) => {
    const settings = { dialect: 'IETF draft 10', limits: [requests(kind)] }
    expectPaced(await simulate(settings, { seed, seconds: lasting(kind, 15), workers: 4, callers: 15 }), 0.85, 0.03)
  })

  test('it holds back in a storm of 503s, and is at full rate within ten seconds of its end', async () => {
    const isDown = (elapsedMs) => elapsedMs >= 5000 && elapsedMs < 15_000
    const { calls } = await simulate({ dialect: 'X-RateLimit', limits: [requests('bucket')], isDown }, { seed })
    expect(between(calls, 5000, 15_000).length).toBeLessThan(40)
    expect(between(calls, 25_000, 30_000).filter(({ status }) => status === 200).length).toBeGreaterThanOrEqual(85)
  })

  test('a tenant with 200 calls waiting does not starve ten with one each', async () => {
    const tenantOf = (caller) => (caller < 200 ? 'big' : `small ${caller}`)
    const options = { tenant: ({ headers }) => headers.get('x-tenant') }
    const settings = { dialect: 'X-RateLimit', limits: [requests('bucket')] }
    const { served, lost } = await simulate(settings, { seed, seconds: 15, callers: 210, tenantOf, options })
    // Each gets a call in every burst, and there are five at least. First come, first served would give each two.
    for (let caller = 200; caller < 210; caller++) expect(served[tenantOf(caller)]).toBeGreaterThanOrEqual(5)
    expect(lost).toBe(0)
  })

  test.each([1, 4])('with %i workers, no call is sent before a stated reset while nothing is left', async (workers) => {
    const settings = { dialect: 'X-RateLimit', limits: [requests('window', 20, 5000)] }
    const { calls } = await simulate(settings, { seed, workers, callers: 10 })
    const lasts = calls.filter(({ status }) => status === 200).filter((_, index) => index % 20 === 19)
    expect(lasts.length).toBeGreaterThan(4)
    // Calls may be under way until the answer has come back.
    for (const { at } of lasts) expect(between(calls, at + 60, at + 3000)).toEqual([])
  })
})
