import { createLimiter, memoryStore } from '@spillway/core'
import { describe, expect, test } from 'vitest'
import { expectThrown } from './thrown.ts'

const expectInvalid = (options, ...mentions) =>
  expectThrown(() => createLimiter(options), 'SPILLWAY_INVALID_OPTION', mentions)
const expectUnknown = (options, ...mentions) =>
  expectThrown(() => createLimiter(options), 'SPILLWAY_UNKNOWN_OPTION', mentions)
const stopped = (options) => createLimiter({ name: 'test', store: memoryStore({ clock: () => 0 }), ...options })

describe('a bad value is refused with its option, its value and the remedy', () => {
  test.each([
    [{ limit: '2' }, 'limit', /['"]2['"]/, /whole number/],
    [{ limit: NaN }, 'limit', 'NaN', /whole number/],
    [{ limit: -1 }, 'limit', '-1', /whole number/],
    [{ limit: 1.5 }, 'limit', '1.5', /whole number/],
    [{ limit: Infinity }, 'limit', 'Infinity', /whole number|empty list/],
    [{ limit: null }, 'limit', 'null', /whole number/],
    [{ burst: -3 }, 'burst', '-3', /whole number/],
    [{ burst: 2.5 }, 'burst', '2.5', /whole number/],
    [{ window: 0 }, 'window', '0', /millisecond/],
    [{ window: -1000 }, 'window', '-1000', /millisecond/],
    [{ window: 0.5 }, 'window', '0.5', /millisecond/],
    [{ window: 'soon' }, 'window', 'soon', /millisecond/],
    [{ maxWait: 'later' }, 'maxWait', 'later', /millisecond/],
    [{ algorithm: 'gcra' }, 'algorithm', 'gcra', /token-bucket/],
    [{ algorithm: 'constructor' }, 'algorithm', 'constructor', /token-bucket/],
    [{ algorithm: 'fixed-window', align: 'yes' }, 'align', 'yes', /true/],
    [{ blockFor: 'ages' }, 'blockFor', 'ages', /millisecond/],
    [{ blockFor: -1 }, 'blockFor', '-1', /millisecond/],
    [{ algorithm: 'concurrency', lease: 0 }, 'lease', '0', /millisecond/],
    [{ algorithm: 'concurrency', lease: '30' }, 'lease', '30', /unit/],
    [{ window: 'month' }, 'window', 'month', /fixed-window/],
    [{ algorithm: 'sliding-window', window: 'month' }, 'window', 'month', /fixed-window/],
    [{ algorithm: 'fixed-window', window: 'month', align: false }, 'window', 'month', /aligned/],
    [{ algorithm: 'fixed-window', window: '2 months' }, 'window', '2 months', /millisecond/],
    [{ name: 'café' }, 'name', 'café', /ASCII/],
    [{ name: 42 }, 'name', '42', /ASCII|string|text/],
    [{ policies: 'strict' }, 'policies', 'strict', /list|array/],
    [{ name: 'test', store: 'redis' }, 'store', 'redis', /memoryStore/],
  ])('%o', (options, ...mentions) => expectInvalid(options, ...mentions))

  test('in a list or a plan, the message says where', () => {
    expectInvalid({ policies: [{ limit: 1 }, { limit: -7, window: '1s' }] }, 'policies[1]', 'limit', '-7')
    expectInvalid({ plans: { gold: { limit: -7 } } }, 'gold', 'limit', '-7')
    expectInvalid({ plans: { gold: 100 } }, 'gold', '100')
  })

  test.each([0, -1, 1.5, '100', NaN])('memoryStore refuses maxKeys %o', (maxKeys) => {
    expectThrown(() => memoryStore({ maxKeys }), 'SPILLWAY_INVALID_OPTION', ['maxKeys', String(maxKeys)])
  })

  test('memoryStore refuses a clock that is not a function', () => {
    expectThrown(() => memoryStore({ clock: 1234 }), 'SPILLWAY_INVALID_OPTION', ['clock', '1234', 'function'])
  })
})

describe('options that do not go together are refused', () => {
  test.each([
    ['fixed-window', 'burst', 5],
    ['sliding-window', 'burst', 5],
    ['sliding-window-counter', 'maxWait', '1s'],
    ['token-bucket', 'align', true],
    ['token-bucket', 'lease', '1s'],
    ['concurrency', 'window', '1s'],
    ['concurrency', 'burst', 5],
    ['concurrency', 'maxWait', '1s'],
    ['sliding-window', 'align', true],
  ])('%s with %s', (algorithm, option, value) => expectInvalid({ algorithm, [option]: value }, option, algorithm))

  test('an inline policy beside a list', () => expectInvalid({ limit: 5, policies: [{}] }, 'limit', 'policies'))

  test('a store without a name', () => expectInvalid({ store: memoryStore() }, 'name', 'store'))

  test('two policies that would share usage', () => {
    const policies = [
      { limit: 5, window: '1m' },
      { limit: 9, window: 60_000 },
    ]
    expectInvalid({ policies }, 'policies', 'window')
    expectInvalid({ plans: { gold: policies } }, 'gold', 'window')
  })

  test('two concurrency policies', () => {
    expectInvalid({ policies: ['1s', '1m'].map((lease) => ({ algorithm: 'concurrency', lease })) }, 'policies[1]')
  })

  test('two policies of one name', () => {
    expectInvalid({ policies: ['1s', '1m'].map((window) => ({ name: 'twin', window })) }, 'name', 'twin')
  })
})

describe('an unknown option is refused', () => {
  test.each([
    ['windowMs', 'window'],
    ['timeWindow', 'window'],
    ['duration', 'window'],
    ['max', 'limit'],
    ['points', 'limit'],
  ])("a peer's %s is answered with %s", (theirs, ours) => {
    expectUnknown({ [theirs]: 5 }, theirs, new RegExp(`\\b${ours}\\b`))
    expectUnknown({ policies: [{ [theirs]: 5 }] }, theirs, new RegExp(`\\b${ours}\\b`))
  })

  test.each(['limt', 'constructor'])('%s, wherever it is', (option) => {
    expectUnknown({ [option]: 5 }, option)
    expectUnknown({ plans: { gold: { [option]: 5 } } }, option, 'gold')
    expectThrown(() => memoryStore({ [option]: 5 }), 'SPILLWAY_UNKNOWN_OPTION', [option])
  })
})

describe('durations', () => {
  test.each([
    [250, 250],
    ['250ms', 250],
    ['10s', 10_000],
    ['10 sec', 10_000],
    ['30 seconds', 30_000],
    ['1.5s', 1500],
    ['1.1s', 1100],
    ['15m', 900_000],
    ['15 min', 900_000],
    ['1 minute', 60_000],
    ['5 Minutes', 300_000],
    ['1h', 3_600_000],
    ['1 hour', 3_600_000],
    [' 2 hours ', 7_200_000],
    ['1d', 86_400_000],
    ['30 days', 2_592_000_000],
    ['1 week', 604_800_000],
  ])('%j is %i ms', (window, milliseconds) => {
    expect(stopped({ algorithm: 'fixed-window', window }).consumeSync('key').resetMs).toBe(milliseconds)
  })

  test.each(['60', '1M', '', 's', '0s', '-1s', '0.5ms', '1 fortnight', '1s!', NaN, Infinity, null, true])(
    '%o is refused',
    (window) => expectInvalid({ window }, 'window', String(window)),
  )
})

describe('defaults', () => {
  const unset = { algorithm: undefined, limit: undefined, window: undefined, burst: undefined, align: undefined }

  test.each([{}, unset, { policies: undefined, plans: undefined }])(
    '%o is a burst of 60, then 1 a second',
    (options) => {
      const limiter = stopped(options)
      expect(limiter.consumeSync('key', { cost: 60 })).toMatchObject({ allowed: true, limit: 60, delayMs: 0 })
      expect(limiter.consumeSync('key')).toMatchObject({ allowed: false, retryAfterMs: 1000 })
    },
  )

  test('a leaky bucket accepts a wait of 30 s and no more', () => {
    const limiter = stopped({ algorithm: 'leaky-bucket' })
    limiter.consumeSync('key', { cost: 30 })
    expect(limiter.consumeSync('key')).toMatchObject({ allowed: true, delayMs: 30_000 })
    expect(limiter.consumeSync('key')).toMatchObject({ allowed: false, retryAfterMs: 1000 })
  })

  test("a lone policy has the limiter's name", () => {
    expect(createLimiter().consumeSync('key').policy).toBe('default')
    expect(createLimiter({ name: 'search' }).consumeSync('key').policy).toBe('search')
  })

  test('policies in a list are named for their rate, each differently', () => {
    const policies = ['token-bucket', 'fixed-window'].map((algorithm) => ({ algorithm, limit: 10, window: '1s' }))
    const [first, second] = stopped({ policies }).consumeSync('key').policies
    expect(first.name).toBe('10-per-1s')
    expect(second.name).toMatch(/^10-per-1s.+/)
  })
})

test.each(['leaky-bucket', 'Leaky Bucket', 'leakyBucket', 'LEAKY_BUCKET'])('%j names the leaky bucket', (algorithm) => {
  const limiter = stopped({ algorithm })
  limiter.consumeSync('key')
  expect(limiter.consumeSync('key').delayMs).toBe(1000)
})
