import { createLimiter } from '@spillway/core'
import { describe, expect, test, vi } from 'vitest'
import { from } from './client.js'
import { freezeClock } from './clock.js'
import { draft6 } from './fields.js'
import { frameworks } from './frameworks.js'
import { gate } from './gate.js'
import { captureWarnings, warning } from './warnings.js'

const clock = freezeClock()

const BASE = 2
const PRO = 100
const accounts = new Map([
  ['owner-1', { id: 'owner', plan: 'pro' }],
  ['owner-2', { id: 'owner', plan: 'pro' }],
  ['guest-1', { id: 'guest', plan: 'pro' }],
  ['no-id-1', { plan: 'pro' }],
  ['no-id-2', { plan: 'pro' }],
  ['no-plan', { id: 'cat' }],
  ['proto-plan', { id: 'dan', plan: '__proto__' }],
  ['own-plan', { id: 'stranger', plan: { limit: 7 } }],
  ['address-id', { id: 'ip:192.0.2.9' }],
])
const find = async (key) => accounts.get(key)
const withKey = (key, address = '192.0.2.1') => ({ 'X-API-Key': key, ...from(address) })
const invented = (count) => Array.from({ length: count }, (_, index) => withKey(`invented-${index}`))

describe.each(frameworks)('$name: apiKey', ({ start }) => {
  async function startApi(apiKey = {}) {
    const lookup = vi.fn(apiKey.lookup ?? find)
    const onArrival = vi.fn()
    const limiter = createLimiter({ limit: BASE, window: '1d', plans: { pro: { limit: PRO, window: '1d' } } })
    const app = await start({ onArrival, limiters: [{ limiter, apiKey: { ...apiKey, lookup } }] })
    return {
      app,
      limiter,
      lookup,
      usage: async (headers) => draft6(await app.get('/', headers)),
      arrivals: (count) => vi.waitFor(() => expect(onArrival).toHaveBeenCalledTimes(count), 10_000),
    }
  }

  /** An API whose look-ups stay pending until `answer` is called. */
  async function startSlowApi(apiKey = {}) {
    const { open, opened } = gate()
    return { answer: open, ...(await startApi({ ...apiKey, lookup: (key) => opened.then(() => find(key)) })) }
  }

  describe('finding the key', () => {
    test.each([
      { 'X-API-Key': 'owner-1' },
      { Authorization: 'Bearer owner-1' },
      { Authorization: 'bearer owner-1' },
      { Authorization: 'Bearer \t owner-1' },
      { 'X-API-Key': 'owner-1', Authorization: 'Basic YTpi' },
    ])('%j selects the plan', async (headers) => {
      const { usage, lookup } = await startApi()
      expect(await usage(headers)).toMatchObject({ limit: PRO })
      expect(lookup.mock.calls.map(([key]) => key)).toEqual(['owner-1'])
    })

    test.each([{}, { 'X-API-Key': '' }, { Authorization: 'Bearer' }, { Authorization: 'Basic owner-1' }])(
      '%j is limited by address without a look-up',
      async (headers) => {
        const { usage, lookup, limiter } = await startApi()
        expect(await usage(headers)).toMatchObject({ limit: BASE })
        expect(await limiter.peek('ip:127.0.0.1')).toMatchObject({ remaining: BASE - 1 })
        expect(lookup).not.toHaveBeenCalled()
      },
    )

    test('header names the only place to look, in any case', async () => {
      const { usage } = await startApi({ header: 'X-Token' })
      expect(await usage({ 'x-token': 'owner-1' })).toMatchObject({ limit: PRO })
      expect(await usage({ 'X-API-Key': 'owner-1', Authorization: 'Bearer owner-1' })).toMatchObject({ limit: BASE })
    })
  })

  describe('known keys', () => {
    test.each([
      ['async', find],
      ['plain', (key) => accounts.get(key)],
    ])('keys of one id share an allowance from any address (%s look-up)', async (_kind, lookup) => {
      const { usage, limiter } = await startApi({ lookup })
      expect(await usage(withKey('owner-1'))).toMatchObject({ remaining: PRO - 1 })
      expect(await usage(withKey('owner-2', '192.0.2.2'))).toMatchObject({ remaining: PRO - 2 })
      expect(await usage(withKey('guest-1'))).toMatchObject({ remaining: PRO - 1 })
      expect(await limiter.peek('owner', { plan: 'pro' })).toMatchObject({ remaining: PRO - 2 })
    })

    test('without an id each key has its own allowance, not stored under the raw key', async () => {
      const { usage, limiter } = await startApi()
      expect(await usage(withKey('no-id-1'))).toMatchObject({ remaining: PRO - 1 })
      expect(await usage(withKey('no-id-1', '192.0.2.2'))).toMatchObject({ remaining: PRO - 2 })
      expect(await usage(withKey('no-id-2'))).toMatchObject({ remaining: PRO - 1 })
      expect(await limiter.peek('no-id-1', { plan: 'pro' })).toMatchObject({ remaining: PRO })
    })

    test.each(['no-plan', 'proto-plan'])('the account of %s gets the base policies under its id', async (key) => {
      const warnings = captureWarnings()
      const { app } = await startApi()
      const requests = ['192.0.2.1', '192.0.2.2', '192.0.2.3'].map((address) => withKey(key, address))
      expect(await app.statusesOf(requests)).toEqual([200, 200, 429])
      expect(JSON.stringify(warnings)).not.toContain(key)
    })

    test('an account may carry its own policy', async () => {
      const { usage } = await startApi()
      expect(await usage(withKey('own-plan'))).toMatchObject({ limit: 7, remaining: 6 })
    })

    test("an id that looks like an address's key cannot spend that address's allowance", async () => {
      const { app, usage } = await startApi()
      expect(await app.statuses(3, '/', withKey('address-id'))).toEqual([200, 200, 429])
      expect(await usage(from('192.0.2.9'))).toMatchObject({ remaining: BASE - 1 })
    })

    test('an id that is an object is an error whose message hides the key', async () => {
      const { app } = await startApi({ lookup: () => ({ id: {} }) })
      expect(await app.statuses(1, '/', withKey('secret-key'))).toEqual([500])
      expect(app.errors).toMatchObject([{ message: expect.not.stringContaining('secret-key') }])
    })
  })

  describe('the cache', () => {
    test.each([
      [undefined, 60_000],
      ['10s', 10_000],
    ])('with cacheFor %s a key is looked up again after %i ms', async (cacheFor, milliseconds) => {
      const { usage, lookup } = await startApi({ cacheFor })
      await usage(withKey('owner-1'))
      lookup.mockResolvedValue(undefined)
      clock.advance(milliseconds - 1)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      clock.advance(2)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: BASE })
      expect(lookup).toHaveBeenCalledTimes(2)
    })

    test('an unknown key that is repeated is looked up once', async () => {
      const { app, lookup } = await startApi()
      expect(await app.statuses(3, '/', withKey('mistyped'))).toEqual([200, 200, 429])
      expect(lookup).toHaveBeenCalledTimes(1)
    })

    test('simultaneous requests with one key share a look-up, whatever maxUnknown is', async () => {
      const { usage, lookup, arrivals, answer } = await startSlowApi({ maxUnknown: 1 })
      const pending = Array.from({ length: 4 }, () => usage(withKey('owner-1')))
      await arrivals(4)
      answer()
      expect((await Promise.all(pending)).map(({ remaining }) => PRO - remaining).sort()).toEqual([1, 2, 3, 4])
      expect(lookup).toHaveBeenCalledTimes(1)
    })

    test('a slow look-up does not bring back a key that a later one found revoked', async () => {
      const { usage, lookup, arrivals, answer } = await startSlowApi()
      const slow = usage(withKey('owner-1'))
      await arrivals(1)
      clock.advance(10_000)
      lookup.mockResolvedValue(undefined)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: BASE })
      answer()
      await slow
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: BASE })
    })

    test('a look-up that rejects is an error, charges nothing and is not cached', async () => {
      const { app, usage, lookup } = await startApi()
      const failure = new Error('accounts are down')
      lookup.mockRejectedValueOnce(failure)
      expect(await app.statuses(1, '/', withKey('owner-1'))).toEqual([500])
      expect(app.errors).toEqual([failure])
      expect(await usage(withKey('owner-1'))).toMatchObject({ remaining: PRO - 1 })
      expect(await usage(from('192.0.2.1'))).toMatchObject({ remaining: BASE - 1 })
    })
  })

  describe('look-ups that fail', () => {
    const failure = new Error('no connection to look up owner-1')
    const throwing = () => {
      throw failure
    }
    const rejecting = async () => throwing()
    const hanging = () => new Promise(() => {})

    test.each([throwing, rejecting])('a key has its plan a second after 70 failed requests (%o)', async (failing) => {
      const { app, usage, lookup } = await startApi({ lookup: failing })
      expect(await app.statuses(70, '/', withKey('owner-1'))).toEqual(Array(70).fill(500))
      expect(new Set(app.errors)).toEqual(new Set([failure]))
      expect(lookup).toHaveBeenCalledTimes(2)
      lookup.mockImplementation(find)
      clock.advance(1000)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO, remaining: PRO - 1 })
    })

    test('a key is retried once a second, and counts once toward maxUnknown until it proves valid', async () => {
      const { app, usage, lookup } = await startApi({ lookup: rejecting, maxUnknown: 2 })
      for (let second = 0; second < 4; second++) {
        await app.statuses(3, '/', withKey('owner-1'))
        clock.advance(1000)
      }
      expect(lookup).toHaveBeenCalledTimes(5)
      expect(await app.statusesOf(invented(2))).toEqual([500, 200])
      expect(lookup).toHaveBeenCalledTimes(6)
      lookup.mockImplementation(find)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      expect(await usage(withKey('guest-1'))).toMatchObject({ limit: PRO })
    })

    test('an address cannot collect failing keys to retry, minute after minute', async () => {
      const { app, lookup } = await startApi({ lookup: rejecting, maxUnknown: 2 })
      await app.statusesOf(invented(2))
      clock.advance(60_000)
      await app.statusesOf(invented(4).reverse())
      expect(lookup).toHaveBeenCalledTimes(4)
    })

    test.each([throwing, rejecting, hanging])('a stale answer serves to ten times cacheFor (%o)', async (failing) => {
      const warnings = captureWarnings()
      const { app, usage, lookup } = await startApi({ cacheFor: '10s', timeout: '20ms' })
      await usage(withKey('owner-1'))
      lookup.mockImplementation(failing)
      for (const step of [10_000, 0, 0, 89_999]) {
        clock.advance(step)
        expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      }
      clock.advance(1)
      expect(await app.statuses(1, '/', withKey('owner-1'))).toEqual([500])
      expect(warnings).toEqual([warning('SPILLWAY_CALLBACK_FAILED', expect.stringContaining('apiKey.lookup'))])
      expect(warnings[0].message).not.toContain('owner-1')
    })

    test('a stale answer ends with the first look-up that works', async () => {
      captureWarnings()
      const { usage, lookup } = await startApi()
      await usage(withKey('owner-1'))
      lookup.mockRejectedValueOnce(failure).mockResolvedValue(undefined)
      clock.advance(60_000)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: BASE })
    })

    test('after a timeout, requests with a stale answer do not wait for the retry', async () => {
      captureWarnings()
      const { usage, lookup } = await startApi({ timeout: 1000 })
      await usage(withKey('owner-1'))
      const { open, opened } = gate()
      lookup.mockImplementationOnce(hanging).mockImplementation(() => opened.then(() => find('own-plan')))
      clock.advance(60_000)
      for (let request = 0; request < 3; request++)
        expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      open()
      // Had a request waited, the retry would have timed out and its answer would be lost.
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: 7 })
    })

    test('a key that was unknown stays limited by address', async () => {
      captureWarnings()
      const { app, lookup } = await startApi()
      await app.get('/', withKey('mistyped'))
      lookup.mockImplementation(rejecting)
      clock.advance(60_000)
      expect(await app.statuses(2, '/', withKey('mistyped'))).toEqual([200, 429])
    })

    test('with no cached answer, a timeout is an error and charges nothing', async () => {
      const { app, usage } = await startApi({ lookup: hanging, timeout: '20ms' })
      expect(await app.statuses(1, '/', withKey('owner-1'))).toEqual([500])
      expect(app.errors).toMatchObject([{ code: 'SPILLWAY_LOOKUP_TIMEOUT' }])
      expect(await usage(from('192.0.2.1'))).toMatchObject({ remaining: BASE - 1 })
    })

    test.each([0, -1, 'soon', '10', null])('a timeout of %o is refused at start-up', async (timeout) => {
      await expect(startApi({ timeout })).rejects.toThrow(/Option "apiKey.timeout"/)
    })
  })

  describe('maxUnknown', () => {
    test('a new invented key on each request is limited by address, with 60 look-ups', async () => {
      const { app, lookup } = await startApi()
      expect(await app.statusesOf(invented(65))).toEqual([200, 200, ...Array(63).fill(429)])
      expect(await app.statusesOf([from('192.0.2.1'), from('192.0.2.2')])).toEqual([429, 200])
      expect(lookup).toHaveBeenCalledTimes(60)
    })

    test('past it, a key never seen counts as unknown for that address and that minute only', async () => {
      const { app, usage, lookup } = await startApi({ maxUnknown: 3 })
      await app.statusesOf(invented(5))
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: BASE })
      expect(lookup).toHaveBeenCalledTimes(3)
      expect(await usage(withKey('owner-1', '192.0.2.2'))).toMatchObject({ limit: PRO })
      clock.advance(60_000)
      expect(await usage(withKey('guest-1'))).toMatchObject({ limit: PRO })
    })

    test('past it, a key once seen to be valid keeps its plan, even when its cache entry is stale', async () => {
      const { app, usage } = await startApi({ maxUnknown: 2, cacheFor: '1s' })
      await usage(withKey('owner-1'))
      await app.statusesOf(invented(4))
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
      clock.advance(2000)
      expect(await usage(withKey('owner-1'))).toMatchObject({ limit: PRO })
    })

    test('look-ups that succeed do not count', async () => {
      const { usage } = await startApi({ maxUnknown: 1 })
      for (const key of ['owner-1', 'owner-2', 'guest-1'])
        expect(await usage(withKey(key))).toMatchObject({ limit: PRO })
    })

    test('look-ups that are still pending count', async () => {
      const { app, lookup, arrivals, answer } = await startSlowApi({ maxUnknown: 3 })
      const pending = invented(8).map((headers) => app.get('/', headers))
      await arrivals(8)
      answer()
      expect((await Promise.all(pending)).filter(({ status }) => status === 200)).toHaveLength(BASE)
      expect(lookup).toHaveBeenCalledTimes(3)
    })

    test('the addresses of one IPv6 subnet count together', async () => {
      const { app, lookup } = await startApi({ maxUnknown: 2 })
      await app.statusesOf([1, 2, 3, 4].map((host) => withKey(`invented-${host}`, `2001:db8::${host}`)))
      expect(lookup).toHaveBeenCalledTimes(2)
    })
  })
})
