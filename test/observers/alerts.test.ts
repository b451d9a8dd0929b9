import { alerts, createLimiter } from '@spillway/core'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { expectThrown } from '../core/thrown.ts'
import { captureWarnings, warning } from '../http/warnings.ts'
import { hourly, spend } from './calls.ts'

const MINUTE = 60_000

beforeEach(() => {
  vi.useFakeTimers()
})
afterEach(() => {
  vi.useRealTimers()
})

function alerting(limiterOptions, options = {}) {
  const sent = []
  const observer = alerts({ notify: (alert) => sent.push(alert), ...options })
  const limiter = createLimiter({ name: 'api', ...limiterOptions, observers: [observer] })
  return { limiter, observer, sent, types: () => sent.map(({ type }) => type) }
}

describe('near-limit', () => {
  test.each([
    [undefined, 80],
    [0.07, 7],
    [0.55, 55],
    [1, 100],
  ])('with nearAt %s comes at call %i of 100', (nearAt, call) => {
    const { limiter, sent } = alerting(hourly(100), { nearAt })
    spend(limiter, call - 1)
    expect(sent).toEqual([])
    spend(limiter, 1)
    const about = { limiter: 'api', policy: 'api', key: 'key', plan: 'base', limit: 100, remaining: 100 - call }
    expect(sent).toEqual([{ type: 'near-limit', ...about, wouldDeny: false, suppressed: 0 }])
  })

  test('names the policy that is nearly used, even if another has fewer units left', () => {
    const policies = [{ name: 'second', limit: 10, window: '1s' }, hourly(100, { name: 'hour' })]
    const { limiter, sent } = alerting({ policies })
    for (let call = 0; call < 80; call++) {
      vi.advanceTimersByTime(1000)
      spend(limiter, 1)
    }
    expect(sent).toMatchObject([{ policy: 'hour', remaining: 20 }])
  })

  test('under a leaky bucket is measured against what maxWait lets in', () => {
    const { limiter, types } = alerting({
      algorithm: 'leaky-bucket',
      limit: 1,
      window: '1s',
      burst: 100,
      maxWait: '9s',
    })
    spend(limiter, 7)
    expect(types()).toEqual([])
    spend(limiter, 1)
    expect(types()).toEqual(['near-limit'])
    expect(spend(limiter, 3).map(({ allowed }) => allowed)).toEqual([true, true, false])
  })

  test('counts slots under concurrency', () => {
    const { limiter, sent } = alerting({ algorithm: 'concurrency', limit: 5 })
    spend(limiter, 4)
    expect(sent).toMatchObject([{ type: 'near-limit', remaining: 1 }])
  })

  test.each([[{ policies: [] }], [{ limit: 0 }], [{ algorithm: 'leaky-bucket', limit: 0 }]])(
    'never comes from %j',
    (options) => {
      const { limiter, sent } = alerting(options)
      expect(limiter.consumeSync('key', { cost: 0 }).allowed).toBe(true)
      expect(sent).toEqual([])
    },
  )
})

describe('over-limit', () => {
  test('comes for each policy that denies', () => {
    const policies = [hourly(2, { name: 'hour' }), { name: 'wide', limit: 99 }, { name: 'day', limit: 3, window: '1d' }]
    const { limiter, sent } = alerting({ plans: { free: policies } })
    limiter.consumeSync('owner', { cost: 4, plan: 'free' })
    const about = { type: 'over-limit', key: 'owner', plan: 'free', wouldDeny: false }
    expect(sent).toMatchObject(['hour', 'day'].map((policy) => ({ ...about, policy })))
  })

  test.each([[hourly(10)], [{ policies: [] }]])('comes for a blocked key under %j', async (options) => {
    const { limiter, sent } = alerting(options)
    await limiter.block('key', '1m')
    spend(limiter, 2)
    expect(sent).toMatchObject([{ type: 'over-limit', policy: 'api', remaining: 0 }])
  })

  test('in a dry run says that the call went through', () => {
    const { limiter, sent } = alerting(hourly(1, { dryRun: true }))
    spend(limiter, 2)
    expect(sent).toMatchObject([
      { type: 'near-limit', wouldDeny: false },
      { type: 'over-limit', wouldDeny: true },
    ])
  })
})

describe('the cooldown', () => {
  test.each([
    [undefined, 5 * MINUTE],
    ['10s', 10_000],
  ])('%s holds a repeat back for %i ms', (cooldown, length) => {
    const { limiter, sent } = alerting({ limit: 0 }, { cooldown })
    spend(limiter, 100)
    vi.advanceTimersByTime(length - 1)
    spend(limiter, 1)
    expect(sent).toHaveLength(1)
    vi.advanceTimersByTime(1)
    spend(limiter, 2)
    expect(sent).toMatchObject([{ suppressed: 0 }, { suppressed: 0 }])
  })

  test('is apart for each limiter, key, policy and type', () => {
    const policies = [hourly(1, { name: 'hour' }), { name: 'day', limit: 1, window: '1d' }]
    const { limiter, observer, sent } = alerting({ policies })
    for (const each of [limiter, createLimiter({ name: 'other', policies, observers: [observer] })]) {
      for (const key of ['owner', 'guest']) spend(each, 5, key)
    }
    expect(sent).toHaveLength(16)
    expect(new Set(sent.map(({ limiter, key, policy, type }) => `${limiter} ${key} ${policy} ${type}`)).size).toBe(16)
  })
})

describe('maxPerMinute', () => {
  function crowd(keys) {
    const started = alerting({ limit: 0 }, { maxPerMinute: 2 })
    for (let key = 0; key < keys; key++) spend(started.limiter, 3, `key-${key}`)
    return started
  }

  test('leaves the rest out, and reports how many even if traffic stops', () => {
    const { sent } = crowd(10)
    expect(sent).toHaveLength(2)
    vi.advanceTimersByTime(60 * MINUTE)
    expect(sent.map(({ suppressed }) => suppressed)).toEqual([0, 0, 7])
  })

  test('lets an alert that was left out be sent later', () => {
    const { limiter, sent } = crowd(10)
    vi.advanceTimersByTime(2 * MINUTE)
    spend(limiter, 1, 'key-9')
    expect(sent.at(-1)).toMatchObject({ key: 'key-9', suppressed: 0 })
  })

  test('holds through a long flood, and every alert is sent or counted', () => {
    const { limiter, sent } = alerting({ limit: 0 })
    for (let key = 0; key < 6000; key++) {
      spend(limiter, 1, `key-${key}`)
      vi.advanceTimersByTime(100)
    }
    expect(sent.length).toBeLessThanOrEqual(60 + 10 * 60)
    expect(sent.length).toBeGreaterThan(10 * 60)
    vi.advanceTimersByTime(MINUTE)
    expect(sent.reduce((sum, { suppressed }) => sum + 1 + suppressed, 0)).toBe(6000)
  })

  test('never holds back news of the store', () => {
    const { observer, types } = crowd(10)
    observer.storeDown({ limiter: 'api', error: new Error('gone') })
    expect(types().at(-1)).toBe('store-down')
  })
})

describe('a flapping store', () => {
  const error = new Error('gone')
  function flapped() {
    const started = alerting({})
    for (let flap = 0; flap < 50; flap++) {
      started.observer.storeDown({ limiter: 'api', error })
      vi.advanceTimersByTime(1000)
      started.observer.storeUp({ limiter: 'api' })
    }
    return started
  }

  test('that ends up gives one alert of each type', () => {
    const { types } = flapped()
    vi.advanceTimersByTime(60 * MINUTE)
    expect(types()).toEqual(['store-down', 'store-up'])
  })

  test('that ends down is reported again when the cooldown is over', () => {
    const { observer, sent } = flapped()
    observer.storeDown({ limiter: 'api', error })
    vi.advanceTimersByTime(5 * MINUTE - 50_001)
    expect(sent).toHaveLength(2)
    vi.advanceTimersByTime(1)
    expect(sent.slice(2)).toEqual([{ type: 'store-down', limiter: 'api', error }])
  })

  test("holds back no other limiter's news", () => {
    const { observer, sent } = flapped()
    observer.storeDown({ limiter: 'other', error })
    expect(sent.at(-1)).toEqual({ type: 'store-down', limiter: 'other', error })
  })
})

test.each(['throws', 'rejects'])('a notify that %s is reported once, and is still called', async (how) => {
  const warnings = captureWarnings()
  const fail = () => {
    throw new Error('no pager')
  }
  const notify = vi.fn(how === 'throws' ? fail : async () => fail())
  const { limiter } = alerting(hourly(1), { notify, maxPerMinute: 1 })
  expect(spend(limiter, 2).map(({ allowed }) => allowed)).toEqual([true, false])
  await vi.advanceTimersByTimeAsync(MINUTE)
  expect(notify).toHaveBeenCalledTimes(2)
  expect(warnings).toEqual([warning('SPILLWAY_OBSERVER_FAILED', expect.stringMatching(/notify.*no pager/))])
})

test.each([
  ['notify', undefined],
  ['nearAt', 80],
  ['nearAt', 0],
  ['nearAt', Number.NaN],
  ['cooldown', '5'],
  ['cooldown', 0],
  ['maxPerMinute', 0],
])('%s cannot be %s', (option, value) => {
  expectThrown(() => alerts({ notify() {}, [option]: value }), 'SPILLWAY_INVALID_OPTION', [option])
})
