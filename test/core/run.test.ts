import { getEventListeners } from 'node:events'
import { createLimiter, memoryStore } from '@spillway/core'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { algorithms, epoch, hour, remainingOf } from '../conformance/fixture.ts'
import { gate } from '../http/gate.ts'
import { captureWarnings } from '../http/warnings.ts'

beforeEach(() => vi.useFakeTimers({ now: epoch }))
afterEach(() => vi.useRealTimers())

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds)
const oneSlot = { algorithm: 'concurrency', limit: 1 }
const queueFull = { code: 'SPILLWAY_QUEUE_FULL' }
const reason = new Error('no longer wanted')

/** `run(label, options)` notes in `started` when its work starts, and resolves to its label or to its error. */
function start(options) {
  const clock = vi.fn(() => Date.now())
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), ...options })
  const started = []
  function run(label, { key = 'key', until = undefined, ...runOptions } = {}) {
    const work = async () => {
      started.push([label, Date.now() - epoch])
      await until
      return label
    }
    return limiter.run(key, work, runOptions).catch((error) => error)
  }
  const runMany = (count, runOptions = {}) =>
    Promise.all(Array.from({ length: count }, (_, index) => run(index, runOptions)))
  return { limiter, clock, started, run, runMany }
}

describe('pacing', () => {
  test('work gets the decision, and its result is returned', async () => {
    expect(await start({ limit: 5 }).limiter.run('key', ({ remaining }) => remaining, { cost: 2 })).toBe(3)
  })

  test.each([
    { algorithm: 'leaky-bucket' },
    { algorithm: 'leaky-bucket', burst: 2 },
    { algorithm: 'leaky-bucket', maxWait: 0 },
    { burst: 1 },
    { burst: 1, maxWait: '1s' },
  ])('%o starts calls in order, at an even rate', async (policy) => {
    const { runMany, started } = start({ ...policy, limit: 10, window: '1s' })
    runMany(50)
    await pass(5000)
    expect(started).toEqual(Array.from({ length: 50 }, (_, index) => [index, index * 100]))
    expect(vi.getTimerCount()).toBe(0)
  })

  test('a leaky bucket keeps a rate of several calls a millisecond', async () => {
    const { runMany, started } = start({ algorithm: 'leaky-bucket', limit: 3000, window: '1s' })
    runMany(900)
    await pass(300)
    expect(started).toEqual(Array.from({ length: 900 }, (_, index) => [index, Math.ceil(index / 3)]))
  })

  test('a cheap call does not overtake a dear one, and other keys do not wait', async () => {
    const { run, started } = start({ limit: 10, window: '10s' })
    run('first', { cost: 8 })
    run('dear', { cost: 5 })
    run('cheap')
    run('other', { key: 'other' })
    await pass(4000)
    expect(started).toEqual([
      ['first', 0],
      ['other', 0],
      ['dear', 3000],
      ['cheap', 4000],
    ])
  })

  test.each(algorithms)('a wait of months under %s does not spin', async (algorithm) => {
    const { runMany, started, clock } = start({ algorithm, limit: 1, window: '30d' })
    runMany(5)
    await pass(300 * 24 * hour)
    expect(started).toHaveLength(5)
    expect(clock.mock.calls.length).toBeLessThanOrEqual(10)
  })

  test('waiting starts no block', async () => {
    const { runMany, started } = start({ limit: 1, window: '1s', blockFor: '1h' })
    runMany(3)
    await pass(2000)
    expect(started).toEqual([
      [0, 0],
      [1, 1000],
      [2, 2000],
    ])
  })

  test('a block is waited out', async () => {
    const { limiter, run, started } = start({})
    await limiter.block('key', '1m')
    run('call')
    await pass(60_000)
    expect(started).toEqual([['call', 60_000]])
  })

  test.each([
    ['release', oneSlot, (_, decision) => decision.release()],
    ['refund', { limit: 1 }, (_, decision) => decision.settle(0)],
    ['reset', { limit: 1 }, (limiter) => limiter.reset('key')],
  ])('a %s wakes a waiting call at once', async (_, policy, free) => {
    const { limiter, run, started } = start(policy)
    const decision = await limiter.consume('key')
    run('call')
    await pass(10)
    await free(limiter, decision)
    await pass(0)
    expect(started).toEqual([['call', 10]])
  })
})

describe('slots', () => {
  test('work that outlasts its lease keeps its slot', async () => {
    const { run, started } = start({ ...oneSlot, lease: '3s' })
    const { open, opened } = gate()
    run('long', { until: opened })
    run('next')
    await pass(60_500)
    open()
    await pass(0)
    expect(started).toEqual([
      ['long', 0],
      ['next', 60_500],
    ])
    expect(vi.getTimerCount()).toBe(0)
  })

  test.each([
    [
      'throws',
      () => {
        throw reason
      },
    ],
    ['rejects', () => Promise.reject(reason)],
  ])('work that %s releases its slot, and stays charged', async (_, work) => {
    const { limiter } = start({ policies: [oneSlot, { limit: 5 }] })
    await expect(limiter.run('key', work)).rejects.toBe(reason)
    expect((await limiter.peek('key')).policies).toMatchObject([{ remaining: 1 }, { remaining: 4 }])
  })
})

describe('refusals', () => {
  test.each([
    ['token-bucket', 0],
    ['token-bucket', 2],
    ['token-bucket', undefined],
    ['leaky-bucket', 0],
    ['leaky-bucket', 2],
  ])('a %s lets no more calls wait than maxQueue %s', async (algorithm, maxQueue) => {
    const { run, runMany } = start({ algorithm, limit: 10, window: '1s', burst: algorithm === 'leaky-bucket' ? 10 : 1 })
    const accepted = 1 + (maxQueue ?? 1000)
    const results = runMany(accepted + 2, { maxQueue })
    expect(await run('other', { key: 'other', maxQueue })).toBe('other')
    await pass(hour)
    expect(await results).toMatchObject([...Array(accepted).keys(), queueFull, queueFull])
    expect(await run('later', { maxQueue })).toBe('later')
  })

  test('no more than 100,000 calls wait in one limiter, and one that needs no wait still runs', async () => {
    const { limiter, run, runMany } = start({ limit: 1, window: '1h' })
    const keys = Array.from({ length: 100 }, (_, index) => `key-${index}`)
    for (const key of [...keys, 'last']) await limiter.consume(key)
    for (const [index, key] of keys.entries()) runMany(index === 0 ? 999 : 1000, { key })
    const controller = new AbortController()
    const last = run('last', { key: 'last', signal: controller.signal })

    expect(await run('no wait', { key: 'other' })).toBe('no wait')
    expect(await run('too many', { key: 'other' })).toMatchObject(queueFull)
    expect(await run('too many', { key: 'last' })).toMatchObject(queueFull)
    const plan = { algorithm: 'leaky-bucket', limit: 10, window: '1s' }
    expect(await runMany(2, { key: 'leaky', plan })).toMatchObject([0, queueFull])
    expect(await limiter.peek('leaky', { plan })).toMatchObject({ delayMs: 100 })
    expect(await start({}).run('another limiter')).toBe('another limiter')
    controller.abort(reason)
    expect(await last).toBe(reason)
    const next = run('room again', { key: 'leaky', plan })
    await pass(100)
    expect(await next).toBe('room again')
  })

  test.each([
    [{ limit: 3 }, 4],
    [{ limit: 0 }, 1],
    [oneSlot, 2],
  ])('under %o a cost of %i is refused at once', async (policy, cost) => {
    const { run, started } = start(policy)
    expect(await run('call', { cost })).toMatchObject({ code: 'SPILLWAY_NEVER_ADMITTED' })
    expect(started).toEqual([])
  })

  test.each([
    ['run', [7, () => {}], 'SPILLWAY_INVALID_ARGUMENT'],
    ['run', ['key', 'work'], 'SPILLWAY_INVALID_ARGUMENT'],
    ['run', ['key', () => {}, { cost: 1.5 }], 'SPILLWAY_INVALID_ARGUMENT'],
    ['run', ['key', () => {}, { signal: new AbortController() }], 'SPILLWAY_INVALID_ARGUMENT'],
    ['run', ['key', () => {}, { maxQueue: -1 }], 'SPILLWAY_INVALID_OPTION'],
    ['run', ['key', () => {}, { timeout: 5 }], 'SPILLWAY_INVALID_ARGUMENT'],
    ['block', ['key', 'ages'], 'SPILLWAY_INVALID_OPTION'],
    ['block', ['key'], 'SPILLWAY_INVALID_OPTION'],
  ])('%s rejects %o, and charges nothing', async (method, args, code) => {
    const { limiter } = start({ limit: 5 })
    await expect(limiter[method](...args)).rejects.toMatchObject({ code })
    expect(await remainingOf(limiter)).toBe(5)
  })
})

describe('an abort', () => {
  test('before the call charges nothing', async () => {
    const { limiter, run } = start({ limit: 5 })
    expect(await run('call', { signal: AbortSignal.abort(reason) })).toBe(reason)
    expect(await remainingOf(limiter)).toBe(5)
  })

  test('straight after the call is not followed by the start of its work', async () => {
    const controller = new AbortController()
    const { signal } = controller
    const result = start({}).limiter.run(
      'key',
      () => (signal.aborted ? 'started after the abort' : 'started in time'),
      { signal },
    )
    controller.abort(reason)
    expect([reason, 'started in time']).toContain(await result.catch((error) => error))
  })

  test.each([1, 2, 3])('in place %i of the queue gives the turn to the next', async (place) => {
    const { run, started } = start({ limit: 1, window: '1s' })
    const controller = new AbortController()
    const labels = [0, 1, 2, 3]
    const results = labels.map((label) => run(label, { signal: label === place ? controller.signal : undefined }))
    await pass(500)
    controller.abort(reason)
    expect(await results[place]).toBe(reason)
    await pass(1500)
    expect(started).toEqual(labels.filter((label) => label !== place).map((label, turn) => [label, turn * 1000]))
    expect(vi.getTimerCount()).toBe(0)
  })

  test('during a delay gives back the charge and the slot', async () => {
    const { limiter, run, started } = start({ policies: [oneSlot, { limit: 1, window: '1s', maxWait: '5s' }] })
    await run('first')
    const controller = new AbortController()
    const result = run('delayed', { signal: controller.signal })
    await pass(400)
    controller.abort(reason)
    expect(await result).toBe(reason)
    expect(vi.getTimerCount()).toBe(0)
    run('next')
    await pass(600)
    expect(started).toEqual([
      ['first', 0],
      ['next', 1000],
    ])
    expect((await limiter.peek('key')).policies[0].remaining).toBe(1)
  })

  test('during the work neither rejects nor frees its slot', async () => {
    const { limiter, run } = start(oneSlot)
    const controller = new AbortController()
    const { open, opened } = gate()
    const result = run('call', { signal: controller.signal, until: opened })
    await pass(10)
    controller.abort(reason)
    await pass(10)
    expect(await remainingOf(limiter)).toBe(0)
    open()
    expect(await result).toBe('call')
  })

  test('reaches many calls on one signal, with one listener and no warning', async () => {
    const warnings = captureWarnings()
    const { runMany } = start({ limit: 1 })
    const controller = new AbortController()
    const results = runMany(200, { signal: controller.signal })
    await pass(10)
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1)
    controller.abort(reason)
    expect(await results).toEqual([0, ...Array(199).fill(reason)])
    expect(warnings).toEqual([])
    expect(vi.getTimerCount()).toBe(0)
  })
})

test('calls with deadlines that overload a leaky bucket leave it working at its rate', async () => {
  const { run, started } = start({ algorithm: 'leaky-bucket', limit: 10, window: '1s' })
  for (let call = 0; call < 200; call++) {
    const deadline = new AbortController()
    setTimeout(() => deadline.abort(), 500)
    void run(call, { signal: deadline.signal })
    await pass(50)
  }
  expect(started.map(([, at]) => at)).toEqual(Array.from({ length: 101 }, (_, index) => index * 100))
})

test.each([
  ['block', (limiter) => limiter.block('key', '1h'), hour],
  ['reset', (limiter) => limiter.reset('key'), 0],
])("an aborted call's place does not outlast a %s", async (_, overrule, startsAt) => {
  const { limiter, run, started } = start({ algorithm: 'leaky-bucket', limit: 2, window: '1s' })
  await run('first')
  const deadline = new AbortController()
  const aborted = run('aborted', { signal: deadline.signal })
  deadline.abort()
  await aborted
  await overrule(limiter)
  void run('next')
  await pass(hour)
  expect(started.at(-1)).toEqual(['next', startsAt])
})
