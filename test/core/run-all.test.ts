import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore, runAll } from '@spillway/core'
import { beforeAll, describe, expect, test } from 'vitest'
import { seededIntegers } from '../random.mjs'
import { useRedis } from '../redis/fixture.ts'
import { describeRedis } from '../redis/servers.ts'
import { stallingTime } from './stalling-time.ts'

const perSecond = (limit) => ({ algorithm: 'sliding-window', limit, window: 1000 })
const leaky = { algorithm: 'leaky-bucket', limit: 5, window: 1000 }

function testRunAll(storesFor, roundTrip = undefined) {
  function start(...policies) {
    const time = stallingTime(roundTrip)
    const stores = storesFor(time.storeClock)
    const [requests, tokens] = policies.map((policy, index) =>
      createLimiter({ name: randomUUID(), store: stores[index], ...policy }),
    )
    const starts = []
    const note = (id) => starts.push(`${id}@${time.now}`)
    function call(id, { cost = 1, key = 'key', work = (_decision) => {}, ...options } = {}) {
      const parts = { requests: { limiter: requests, key }, tokens: { limiter: tokens, key: 'key', cost } }
      return runAll(parts, (decision) => note(id) && work(decision), options)
    }
    return { time, requests, tokens, starts, note, call }
  }

  test('a large call charges nothing while it waits, and small ones stay behind it', async () => {
    const { time, requests, starts, call } = start(perSecond(2), perSecond(100))
    for (const [id, cost] of Object.entries({ a: 30, large: 90, b: 1, c: 1 })) void call(id, { cost })
    await time.pass(500)
    expect((await requests.peek('key')).remaining).toBe(1)
    await time.pass(2000)
    expect(starts).toEqual(['a@0', 'large@1000', 'b@1000', 'c@2000'])
  })

  test('one that waits for its own key does not hold up another', async () => {
    const { time, starts, call } = start(perSecond(1), perSecond(100))
    for (const key of ['a', 'a', 'b']) void call(key, { key })
    await time.pass(1500)
    expect(starts).toEqual(['a@0', 'b@0', 'a@1000'])
  })

  test('refuses a full queue, a cost that cannot pass and bad options', async () => {
    const { time, starts, call } = start(perSecond(1), perSecond(100))
    await expect(call('x', { cost: 101 })).rejects.toThrow(/Part "tokens".*can never pass/)
    await expect(call('x', { priority: '1' })).rejects.toThrow(/priority/)
    await expect(call('x', { plan: 'pro' })).rejects.toThrow(/signal, priority, maxQueue/)
    const results = Promise.allSettled(['a', 'b', 'c'].map((id) => call(id, { maxQueue: 1 })))
    await time.pass(3000)
    expect((await results)[2].reason.code).toBe('SPILLWAY_QUEUE_FULL')
    expect(starts).toEqual(['a@0', 'b@1000'])
  })

  test('an aborted call is refunded, and a call of another cost takes its turn in a leaky bucket', async () => {
    const { time, tokens, starts, call } = start(leaky, perSecond(100))
    const controller = new AbortController()
    void call('a', { cost: 10 })
    const aborted = call('b', { cost: 50, signal: controller.signal }).catch((reason) => reason)
    void call('c', { cost: 20 })
    await time.pass(100)
    controller.abort('gone')
    await time.pass(400)
    expect(await aborted).toBe('gone')
    expect(starts).toEqual(['a@0', 'c@200'])
    expect((await tokens.peek('key')).remaining).toBe(70)
  })

  test('counts real starts after a stall, together with those of run', async () => {
    const { time, tokens, starts, note, call } = start(perSecond(10), perSecond(2))
    void call('a')
    time.stall(300)
    await time.pass(0)
    void tokens.run('key', () => note('b'), { cost: 2 })
    await time.pass(2000)
    expect(starts).toEqual(['a@300', 'b@1300'])
  })

  test('a block on any part holds a call that was already admitted', async () => {
    const { time, tokens, starts, call } = start(leaky, perSecond(100))
    for (const id of ['a', 'b', 'c']) void call(id)
    await time.pass(100)
    await tokens.block('key', 900)
    await time.pass(2000)
    expect(starts).toEqual(['a@0', 'b@1000', 'c@1200'])
  })

  test.each(['refund', 'reset'])('a %s of a part wakes the call', async (how) => {
    const { time, tokens, starts, call } = start(perSecond(10), perSecond(100))
    const taken = await tokens.consume('key', { cost: 100 })
    void call('a')
    await time.pass(100)
    await (how === 'refund' ? taken.settle(50) : tokens.reset('key'))
    await time.pass(2000)
    expect(starts).toEqual(['a@100'])
  })

  test('work that throws releases its slot, and queues that share it take turns', async () => {
    const { time, tokens, starts, call } = start(perSecond(10), { algorithm: 'concurrency', limit: 1 })
    const held = await tokens.consume('key')
    const work = () => Promise.reject(new Error('failed'))
    const results = Promise.allSettled(['a', 'b'].map((key) => call(key, { key, work })))
    await time.pass(100)
    await held.release()
    await time.pass(100)
    expect(starts).toEqual(['a@100', 'b@100'])
    expect((await results).map(({ reason }) => reason.message)).toEqual(['failed', 'failed'])
  })

  test('a part in a dry run holds nothing up', async () => {
    const { time, tokens, starts, call } = start(leaky, { ...perSecond(1), dryRun: true })
    await tokens.block('key', 5000)
    for (const id of ['a', 'b']) void call(id, { cost: 5 })
    await time.pass(500)
    expect(starts).toEqual(['a@0', 'b@200'])
  })

  test.each([1, 2, 3, 4])(
    'random costs, priorities, aborts and stalls keep order and limits: seed %i',
    async (seed) => {
      const { time, call } = start(seed % 2 ? leaky : perSecond(4), perSecond(100))
      const below = seededIntegers(seed)
      const made = []
      const started = []
      for (let id = 0; id < 40; id++) {
        const each = { id, cost: 1 + below(60), priority: below(3), controller: new AbortController(), ended: false }
        const work = () => started.push({ ...each, at: time.now })
        const end = () => Object.assign(each, { ended: true })
        call(id, { cost: each.cost, priority: each.priority, signal: each.controller.signal, work }).then(end, end)
        made.push(each)
        if (below(5) === 0) made[below(made.length)].controller.abort()
        if (below(8) === 0) time.stall(below(400))
        if (below(2) === 0) await time.pass(below(500))
      }
      await time.pass(60_000)
      expect(made.filter(({ ended }) => !ended)).toEqual([])
      for (const { id, controller } of made)
        expect(controller.signal.aborted || started.some((each) => each.id === id)).toBe(true)
      for (const [index, { id, at, priority }] of started.entries()) {
        const later = started.slice(index + 1)
        expect(later.filter((other) => other.id < id && other.priority >= priority)).toEqual([])
        const inWindow = started.slice(index).filter((other) => other.at < at + 1000)
        expect(inWindow.reduce((sum, { cost }) => sum + cost, 0)).toBeLessThanOrEqual(100)
        if (seed % 2 === 0) expect(inWindow.length).toBeLessThanOrEqual(4)
        else if (later.length > 0) expect(later[0].at - at).toBeGreaterThanOrEqual(196)
      }
    },
  )

  describe.each(['run', 'runAll'])('priority in %s', (method) => {
    describe.each([leaky, { ...perSecond(1), window: 200 }])('$algorithm', (policy) => {
      test.each([
        ['made together', false, 0],
        ['made later', false, 100],
        ['made together on a spent key', true, 0],
      ])('higher goes first, and equals in call order: %s', async (_, spent, pauseMs) => {
        const { time, requests, starts, note, call } = start(policy, perSecond(100))
        const run = (id, priority) =>
          void (method === 'run' ? requests.run('key', () => note(id), { priority }) : call(id, { priority }))
        if (spent) await requests.consume('key')
        for (const id of ['a', 'b', 'c']) run(id, undefined)
        if (pauseMs) await time.pass(pauseMs)
        for (const [id, priority] of Object.entries({ low: -1, x: 1, top: 2, y: 1 })) run(id, priority)
        await time.pass(2000)
        const order = spent ? ['top', 'x', 'y', 'a', 'b', 'c', 'low'] : ['a', 'top', 'x', 'y', 'b', 'c', 'low']
        expect(starts).toEqual(order.map((id, index) => `${id}@${200 * (index + Number(spent))}`))
      })
    })
  })
}

describe('runAll on memory stores', () => testRunAll((clock) => [memoryStore({ clock }), memoryStore({ clock })]))

describeRedis('runAll on Redis', () => {
  const redis = useRedis()
  const storeFor = (clock) => redis.store({ clock, timeout: '1d', sharded: false })
  const ping = () => redis.client.ping()
  // Loading the script, or finding out about shards, takes more round trips, which the fake time would not wait for.
  beforeAll(() => redis.instances().instance({}).peek('key'))
  describe('alone', () => testRunAll((clock) => Array(2).fill(storeFor(clock)), ping))
  describe('beside memory', () => testRunAll((clock) => [memoryStore({ clock }), storeFor(clock)], ping))
})

test.each(['token-bucket', 'fixed-window'] as const)(
  'runAll names the %s part that can never pass',
  async (algorithm) => {
    const parts = {
      requests: { limiter: createLimiter({ limit: 10 }), key: 'vendor' },
      tokens: { limiter: createLimiter({ algorithm, limit: 10 }), key: 'vendor', cost: 11 },
    }
    await expect(runAll(parts, () => 'ran')).rejects.toMatchObject({
      code: 'SPILLWAY_NEVER_ADMITTED',
      message: expect.stringMatching(/^Part "tokens": A cost of 11 /),
    })
  },
)
