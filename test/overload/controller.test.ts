import { describe, expect, test } from 'vitest'
import { simulate } from './simulation.ts'

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8]
/** A pool of 10, at 50 ms each. */
const CAPACITY = 200
const spreads = {
  steady: (ms) => ms,
  varied: (ms, draw) => ms * (0.5 + draw),
  exponential: (ms, draw) => -ms * Math.log(draw),
}
const rising = (now) => 20 + 780 * Math.min(1, Math.max(0, (now - 5000) / 4000))
const mix = (_, draw) => ({ ms: [0.1, 40, 600][Math.floor(draw * 3)], pooled: false })

describe.each(Object.keys(spreads))('a pool whose queries take a %s time', (name) => {
  const work = (_, draw) => ({ ms: spreads[name](50, draw) })

  test.each(SEEDS)('serves its capacity under three times that from the first request (seed %i)', (seed) => {
    const between = simulate({ seed, seconds: 30, rate: () => 3 * CAPACITY, work })
    expect(between(3).perSecond).toBeGreaterThan(0.9 * CAPACITY)
    expect(between(3).importantServed).toBeGreaterThan(name === 'exponential' ? 0.97 : 0.99)
    expect(between().timedOut).toBeLessThan(0.01)
    if (name !== 'exponential') expect(between(3).p99).toBeLessThan(250)
  })

  test.each(SEEDS)('is kept from a queue that builds up slowly (seed %i)', (seed) => {
    const between = simulate({ seed, seconds: 40, rate: (now) => CAPACITY * (now < 5000 ? 0.6 : 1.1), work })
    expect(between(10).perSecond).toBeGreaterThan(0.9 * CAPACITY)
    expect(between().timedOut).toBeLessThan(0.01)
  })

  test.each(SEEDS)('sheds next to nothing after a sudden rise within capacity (seed %i)', (seed) => {
    const between = simulate({ seed, seconds: 30, rate: (now) => CAPACITY * (now < 10_000 ? 0.05 : 0.8), work })
    expect(between().shed).toBeLessThan(0.005)
  })

  test.each(
    SEEDS.flatMap((seed) => [
      [0.6, seed],
      [3, seed],
    ]),
  )(
    'follows a dependency that turns five times slower and later fast, at %d times its capacity (seed %i)',
    (load, seed) => {
      const slowing = (now, draw) => ({ ms: spreads[name](now >= 10_000 && now < 70_000 ? 250 : 50, draw) })
      const between = simulate({ seed, seconds: 100, rate: () => load * CAPACITY, work: slowing })
      // At 40 a second, exponential times make each sample noisy, and the limit takes longer to settle.
      expect(between(20, 35).perSecond).toBeGreaterThan(((name === 'exponential' ? 0.7 : 0.8) * CAPACITY) / 5)
      expect(between(35, 70).perSecond).toBeGreaterThan((0.8 * CAPACITY) / 5)
      expect(between(80, 85).perSecond).toBeGreaterThan(0.8 * Math.min(load, 1) * CAPACITY)
      if (load < 1) expect(between(85).shed).toBeLessThan(0.005)
    },
  )

  test('does not drift in ten minutes of overload', () => {
    const between = simulate({ seed: 1, seconds: 600, rate: () => 3 * CAPACITY, work })
    for (let minute = 0; minute < 10; minute++) {
      expect(between(minute * 60, minute * 60 + 60).perSecond).toBeGreaterThan(0.9 * CAPACITY)
    }
    expect(between(540).p99).toBeLessThan(1.5 * between(5, 60).p99)
  })
})

describe.each(SEEDS)('a healthy service (seed %i)', (seed) => {
  test.each([
    ['a mix of instant, 40 ms and 600 ms routes', () => 120, mix],
    ['that mix, with twenty times the traffic all at once', (now) => (now < 10_000 ? 30 : 600), mix],
    ['a cold start with calls of up to 2 s', () => 200, (_, draw) => ({ ms: 2000 * draw, pooled: false })],
    ['an upstream whose latency rises from 20 to 800 ms', () => 100, (now) => ({ ms: rising(now), pooled: false })],
    [
      'an upstream that is slow for a moment',
      () => 200,
      (now) => ({ ms: now % 10_000 > 8500 ? 600 : 50, pooled: false }),
    ],
    ['handlers of 5 to 60 s', () => 20, (_, draw) => ({ ms: 5000 + 55_000 * draw, pooled: false })],
    ['a dependency that is slower but has room', () => 200, (now) => ({ ms: now < 10_000 ? 50 : 500, pooled: false })],
  ])('sheds nothing from %s', (_, rate, work) => {
    expect(simulate({ seed, seconds: 30, rate, work })().shed).toBe(0)
  })
})

test.each(SEEDS)('an overloaded pool is noticed beside instant health checks (seed %i)', (seed) => {
  const work = (_, draw) => (draw < 0.25 ? { ms: 0.1, pooled: false } : { ms: 50 })
  const between = simulate({ seed, seconds: 30, rate: () => 4 * CAPACITY, work })
  expect(between(5).timedOut).toBe(0)
  expect(between(5).perSecond).toBeGreaterThan((0.9 * CAPACITY) / 0.75)
})

test.each(SEEDS)('a slow start under overload is not taken for the base latency (seed %i)', (seed) => {
  const between = simulate({
    seed,
    seconds: 15,
    rate: () => 3 * CAPACITY,
    work: (now) => ({ ms: now < 300 ? 300 : 50 }),
  })
  expect(between(10).perSecond).toBeGreaterThan(0.9 * CAPACITY)
  expect(between(10).p99).toBeLessThan(250)
})

test('the limit that it learns stays within min and max', () => {
  const overload = { seed: 1, seconds: 30, rate: () => 3 * CAPACITY, work: () => ({ ms: 50 }) }
  expect(simulate({ ...overload, min: 30 })().limits[0]).toBe(30)
  expect(simulate({ ...overload, max: 12 })().limits.at(-1)).toBe(12)
})

test.each(SEEDS)('a route whose first requests are never answered is protected all the same (seed %i)', (seed) => {
  const lost = (now) => ({ ms: now < 50 ? 200_000 : 50, pooled: now >= 50 })
  const between = simulate({ seed, seconds: 60, rate: (now) => CAPACITY * (now < 40_000 ? 0.6 : 3), work: lost })
  expect(between(50).perSecond).toBeGreaterThan(0.9 * CAPACITY)
})

describe.each(SEEDS)('tenants behind a full pool (seed %i)', (seed) => {
  const flood = { seed, seconds: 20, important: 0, work: () => ({ ms: 50 }) }

  test('a quiet one loses nothing while the backlog of a first burst drains', () => {
    const between = simulate({
      ...flood,
      rate: (now) => CAPACITY * (now < 500 ? 12 : 4),
      tenant: (random) => (random() < 0.025 ? 'quiet' : 'loud'),
    })
    expect(between().shedOf('quiet')).toBe(0)
    expect(between(10).shed).toBeGreaterThan(0.7)
  })

  test('a quiet one loses nothing when the process pauses for longer than work may wait', () => {
    const between = simulate({
      ...flood,
      rate: () => 4 * CAPACITY,
      tenant: (random) => (random() < 0.025 ? 'quiet' : 'loud'),
      runsAt: (time) => (time < 5000 ? time : Math.max(time, time - (time % 500) + 120)),
    })
    expect(between(5).shedOf('quiet')).toBe(0)
    expect(between(5).timedOut).toBe(0)
  })

  test('a hundred small ones that together just exceed the capacity do not drown the pool', () => {
    const between = simulate({
      ...flood,
      seconds: 40,
      rate: (now) => (now < 5000 ? 50 : 1020),
      tenant: (random) => (random() < 220 / 1020 ? `quiet${Math.floor(random() * 100)}` : 'loud'),
    })
    expect(between(20).perSecond).toBeGreaterThan(0.9 * CAPACITY)
  })

  test.each([
    ['each come once', (random) => String(random())],
    ['are a hundred equals', (random) => String(Math.floor(random() * 100))],
  ])('cannot all pass as quiet if they %s', (_, tenant) => {
    const between = simulate({ ...flood, rate: () => 4 * CAPACITY, tenant })
    expect(between(10).perSecond).toBeGreaterThan(0.9 * CAPACITY)
    expect(between(10).timedOut).toBe(0)
  })
})
