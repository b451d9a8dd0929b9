import { createShedder } from '@spillway/core'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

const OPEN = 'SPILLWAY_CIRCUIT_OPEN'
beforeEach(
  () =>
    void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] }),
)
afterEach(() => {
  const timers = vi.getTimerCount()
  vi.useRealTimers()
  expect(timers).toBe(0)
})

const fail = () => Promise.reject(new Error('down'))
const succeed = () => 'ran'
const outcomeOf = (shedder, work = succeed) => shedder.run(work).catch((error) => error.code ?? error.message)

/** In `calls`, x fails and a dot succeeds. */
async function after(calls, options = {}, gapMs = 0) {
  const shedder = createShedder({ breaker: true, ...options })
  for (const call of calls) {
    vi.advanceTimersByTime(gapMs)
    await outcomeOf(shedder, call === 'x' ? fail : succeed)
  }
  return shedder
}
const TEN = 'x'.repeat(10)

test.for([
  ['9 failures', 'ran', 'x'.repeat(9)],
  ['10 failures', OPEN, TEN],
  ['10 of the last 20', OPEN, `x${'.'.repeat(10)}${'x'.repeat(9)}`],
  ['10 of the last 21', 'ran', `x${'.'.repeat(11)}${'x'.repeat(9)}`],
  ['10 within 10 seconds', OPEN, TEN, {}, 1111],
  ['10 over longer', 'ran', TEN, {}, 1112],
  ['10 with no breaker', 'ran', TEN, { breaker: false }],
  ['10 in a dry run', 'ran', TEN, { dryRun: true }],
  ['10 that count', OPEN, TEN, { breaker: { isFailure: ({ message }) => message === 'down' } }],
  ['10 that do not count', 'ran', TEN, { breaker: { isFailure: ({ message }) => message !== 'down' } }],
  ['10 for which isFailure throws', OPEN, TEN, { breaker: { isFailure: (error) => error.response.status } }],
])('after %s: %s', async ([, outcome, ...history]) => {
  expect(await outcomeOf(await after(...history))).toBe(outcome)
})

test('trials come after a second, then twice as long each time, up to 30 seconds', async () => {
  const shedder = await after(TEN)
  const work = vi.fn(fail)
  for (const seconds of [1, 2, 4, 8, 16, 30, 30]) {
    await expect(shedder.run(work)).rejects.toMatchObject({ code: OPEN, retryAfterMs: seconds * 1000 })
    vi.advanceTimersByTime(seconds * 1000 - 1)
    expect(await outcomeOf(shedder, work)).toBe(OPEN)
    vi.advanceTimersByTime(1)
    expect(await Promise.all([outcomeOf(shedder, work), outcomeOf(shedder, work)])).toEqual(['down', OPEN])
  }
  expect(work).toHaveBeenCalledTimes(7)
})

test('a success closes it, and it starts afresh', async () => {
  const shedder = await after(TEN)
  vi.advanceTimersByTime(1000)
  expect(await outcomeOf(shedder)).toBe('ran')
  for (const _ of TEN) expect(await outcomeOf(shedder, fail)).toBe('down')
  await expect(shedder.run(succeed)).rejects.toMatchObject({ retryAfterMs: 1000 })
})

test('a trial that never ends does not keep it open', async () => {
  const shedder = await after(TEN)
  vi.advanceTimersByTime(1000)
  void shedder.run(() => new Promise(() => {}))
  expect(await outcomeOf(shedder)).toBe(OPEN)
  vi.advanceTimersByTime(2000)
  expect(await outcomeOf(shedder)).toBe('ran')
})

test.for([fail, succeed])('a call from before it opened changes nothing (%#)', async (end) => {
  const shedder = await after('')
  let release = () => {}
  const late = outcomeOf(shedder, () =>
    new Promise((resolve) => {
      release = resolve
    }).then(end),
  )
  for (const _ of TEN) await outcomeOf(shedder, fail)
  vi.advanceTimersByTime(900)
  release()
  await late
  await expect(shedder.run(succeed)).rejects.toMatchObject({ retryAfterMs: 100 })
})

test.for([
  ['AbortError', 'ran'],
  ['TimeoutError', OPEN],
])('after 10 signals with %s: %s', async ([name, outcome]) => {
  const shedder = await after('')
  for (const _ of TEN) {
    const controller = new AbortController()
    const work = () => controller.abort(new DOMException('', name)) ?? fail()
    await expect(shedder.run(work, { signal: controller.signal })).rejects.toThrow('down')
  }
  expect(await outcomeOf(shedder)).toBe(outcome)
})

test.for(['yes', null, { isFailure: true }, { failures: 3 }])('a breaker of %j is refused', (breaker) => {
  expect(() => createShedder({ breaker })).toThrow(/breaker/)
})
