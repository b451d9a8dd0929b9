import { AsyncLocalStorage } from 'node:async_hooks'
import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { expectWithinBound } from '../conformance/bounds.ts'
import { algorithms } from '../conformance/fixture.ts'
import { seededIntegers } from '../random.mjs'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { stallingTime } from './stalling-time.ts'

const leaky = { algorithm: 'leaky-bucket', limit: 5, window: 1000 }
const gaps = (starts) => starts.slice(1).map((at, index) => at - starts[index])

/** A bucket may make up for a timer that is 3 ms late. Windows are exact. */
function expectLimitHolds(policy, calls) {
  const { algorithm, limit, window, burst = limit } = policy
  if (!algorithm.endsWith('bucket')) return expectWithinBound[algorithm](policy, calls)
  for (const [from, first] of calls.entries()) {
    let cost = 0
    for (const last of calls.slice(from)) {
      cost += last.cost
      const atOnce = algorithm === 'leaky-bucket' ? last.cost : burst
      expect((cost - atOnce) * window).toBeLessThanOrEqual((last.at - first.at + 4) * limit)
    }
  }
}

function testStarts(storesFor, roundTrip = undefined) {
  /** `other` is a limiter of the same name, as another instance would have. */
  function start(options) {
    const time = stallingTime(roundTrip)
    const name = randomUUID()
    const [limiter, other] = storesFor(time.storeClock).map((store) => createLimiter({ name, store, ...options }))
    const starts = []
    function run(count, work = (_decision) => {}, runOptions = {}) {
      const note = (decision) => {
        starts.push(time.now)
        return work(decision)
      }
      for (let call = 0; call < count; call++) void limiter.run('key', note, runOptions)
    }
    return { time, limiter, other, starts, run }
  }

  describe('after a stall', () => {
    test.each(['sliding-window', 'fixed-window'])('a %s counts from when the work started', async (algorithm) => {
      const { time, run, starts } = start({ algorithm, limit: 3, window: 500 })
      run(6)
      time.stall(300)
      await time.pass(1000)
      expect(starts).toEqual([300, 300, 300, 800, 800, 800])
    })

    test('in the work itself, the calls behind it count from their own start', async () => {
      const { time, run, starts } = start({ algorithm: 'sliding-window', limit: 3, window: 500 })
      run(1, () => time.stall(300))
      run(5)
      await time.pass(1000)
      expect(starts).toEqual([0, 300, 300, 500, 800, 800])
    })

    test('a leaky bucket keeps its spacing', async () => {
      const { time, run, starts } = start({ ...leaky, limit: 100 })
      run(20)
      await time.pass(25)
      time.stall(300)
      await time.pass(1000)
      expect(gaps(starts)).toEqual([10, 10, 305, ...Array(16).fill(10)])
    })

    test.each(['sliding-window', 'fixed-window', 'token-bucket'])(
      'a refund to a %s is used at once',
      async (algorithm) => {
        const { time, run, starts } = start({ algorithm, limit: 2, window: '1h' })
        run(5, (decision) => decision.settle(0))
        time.stall(300)
        await time.pass(1000)
        expect(starts).toEqual(Array(5).fill(300))
      },
    )

    test('a reset by another instance costs no more than the stall, once', async () => {
      const { time, run, starts, other } = start({ algorithm: 'sliding-window', limit: 2, window: '1h' })
      run(2)
      time.stall(300)
      await time.pass(0)
      await other.reset('key')
      run(2)
      await time.pass(1000)
      expect(starts).toHaveLength(4)
      expect(starts[3]).toBeLessThanOrEqual(600)
    })
  })

  test.each([100, 3000])('a leaky bucket of %i a second loses no rate to late timers', async (limit) => {
    const { time, run, starts } = start({ ...leaky, limit })
    time.timerLateness = 2
    run(91)
    await time.pass(2000)
    expect(starts).toHaveLength(91)
    expect(starts[90]).toBeLessThanOrEqual(90_000 / limit + 3)
  })

  test('a start that is 5 ms late shortens the next gap by 3 ms, and no more', async () => {
    const { time, run, starts } = start({ ...leaky, limit: 100 })
    run(4)
    await time.pass(9)
    time.stall(6)
    await time.pass(100)
    expect(starts).toEqual([0, 15, 22, 32])
  })

  describe.each(['limiter', 'other'])('a block set by the %s while calls wait', (blocker) => {
    test.each([leaky, { limit: 5, window: 1000, burst: 1, maxWait: '5s' }])('holds them under %o', async (policy) => {
      const { time, run, starts, ...limiters } = start(policy)
      run(3)
      await time.pass(30)
      await limiters[blocker].block('key', '1s')
      await time.pass(2000)
      expect(starts).toEqual([0, 1030, 1230])
    })

    test('holds a call that is a millisecond from its start, and keeps the order', async () => {
      const { time, limiter, other } = start({ ...leaky, limit: 200 })
      const starts = []
      for (const label of 'abcd') void limiter.run('key', () => starts.push(`${label} ${time.now}`))
      await time.pass(4)
      await { limiter, other }[blocker].block('key', 100)
      await time.pass(1000)
      expect(starts).toEqual(['a 0', 'b 104', 'c 109', 'd 114'])
    })

    test('costs nothing if it ends before their turn', async () => {
      const { time, run, starts, ...limiters } = start(leaky)
      run(3)
      await time.pass(30)
      await limiters[blocker].block('key', 100)
      await time.pass(1000)
      expect(starts).toEqual([0, 200, 400])
    })
  })

  test.each(algorithms)(
    'a block set by work that then computes holds the calls behind it, under %s',
    async (algorithm) => {
      const { time, limiter, run, starts } = start({ algorithm, limit: 5, window: 1000 })
      run(1, () => {
        void limiter.block('key', '2s')
        time.stall(50)
      })
      run(2)
      await time.pass(3000)
      expect(starts).toHaveLength(3)
      expect(starts[1]).toBeGreaterThanOrEqual(2000)
    },
  )

  test("work that waited runs in its own caller's async context", async () => {
    const { time, limiter } = start(leaky)
    const context = new AsyncLocalStorage()
    const seen = Promise.all([1, 2, 3].map((id) => context.run(id, () => limiter.run('key', () => context.getStore()))))
    await time.pass(1000)
    expect(await seen).toEqual([1, 2, 3])
  })

  const terms = { limit: 6, window: 5000 }
  test.each([
    ...algorithms.map((algorithm) => [[{ algorithm, ...terms }]]),
    [[{ algorithm: 'fixed-window', ...terms, align: true }]],
    [[{ algorithm: 'token-bucket', ...terms, burst: 3, maxWait: 20_000 }]],
    [[{ ...leaky, limit: 3 }, ...['sliding-window', 'fixed-window'].map((algorithm) => ({ algorithm, ...terms }))]],
  ])('whatever stalls, no more work starts than %j allows', { timeout: 120_000 }, async (policies) => {
    const { time, limiter } = start({ policies })
    for (let seed = 1; seed <= (roundTrip ? 3 : 25); seed++) {
      const random = seededIntegers(seed)
      const maybeStall = () => time.stall(random(3) === 0 ? random([10, 1000, 7000][random(3)]) : 0)
      const calls = []
      let made = 0
      while (made < 30) {
        for (let burst = random(8); burst >= 0; burst--) {
          const call = { index: made++, cost: 1 + random(2) }
          const work = () => {
            calls.push({ ...call, at: time.now })
            maybeStall()
          }
          void limiter.run(`seed ${seed}`, work, { cost: call.cost })
        }
        maybeStall()
        await time.pass(random(6000))
        maybeStall()
      }
      await time.pass(600_000)
      expect(calls.map(({ index }) => index)).toEqual([...Array(made).keys()])
      for (const policy of policies) expectLimitHolds(policy, calls)
    }
  })
}

describe('starts on a memory store', () => {
  testStarts((clock) => Array(2).fill(memoryStore({ clock })))
})

describeRedis('starts on Redis', () => {
  const redis = useRedis()
  // Loading the script takes a second round trip, which the fake time would not wait for.
  beforeAll(() => redis.instances().instance({}).peek('key'))
  testStarts(
    (clock) => [1, 2].map(() => redis.store({ clock, timeout: '1d' })),
    () => redis.client.ping(),
  )
})

test("work that computes until its key's next call is due does not hold up another key", async () => {
  const time = stallingTime()
  const limiter = createLimiter(leaky)
  const started = []
  const work = (id) => () => {
    started.push(id)
    time.stall(250)
  }
  const calls = [...[0, 1, 2].map((id) => limiter.run('busy', work(id))), limiter.run('idle', work('other'))]
  await time.pass(2000)
  await Promise.all(calls)
  expect(started).toEqual([0, 'other', 1, 2])
})
