import { randomUUID } from 'node:crypto'
import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { epoch, outcome } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { between } from '../stores/steps.ts'
import { sampleSize } from '../tiers.ts'
import { clients } from './clients.ts'
import { together, useRedis } from './fixture.ts'
import { describeRedis } from './servers.ts'

const bucket = { limit: 7, window: '3s', burst: 12 }
const fixed = { algorithm: 'fixed-window', limit: 10, window: '2s' }
// All but the last two can take the script's short way, until a key is full, is blocked, has a grant or changes plans.
const plans = {
  bucket,
  larger: { ...bucket, limit: 9, burst: 30 },
  fixed,
  list: [fixed, bucket, { ...fixed, limit: 40, window: 'month' }],
  blocking: { ...fixed, blockFor: 500 },
  lockouts: { ...bucket, blockFor: [100, 700] },
  huge: { ...fixed, limit: Number.MAX_SAFE_INTEGER },
  unlimited: [],
  sliding: [bucket, { ...fixed, algorithm: 'sliding-window' }],
}

const plan = fc.constantFrom(...Object.keys(plans))
const cost = fc.oneof({ weight: 6, arbitrary: between(1, 3) }, fc.constantFrom(0, 11, 2 ** 52))
const kinds = {
  consume: ([limiter], key, { plan, cost }) => limiter.consume(key, { plan, cost }),
  parts: ([first, second], key, { plan, otherPlan, cost }) =>
    consumeAll({ first: { limiter: first, key, plan, cost }, second: { limiter: second, key, plan: otherPlan } }),
  peek: ([limiter], key, { plan }) => limiter.peek(key, { plan }),
  grant: ([limiter], key) => limiter.grant(key, 4, { plan: 'fixed' }),
  block: ([limiter], key) => limiter.block(key, 300),
  unblock: ([limiter], key) => limiter.unblock(key),
  reset: ([limiter], key) => limiter.reset(key),
}
/** Calls that differ only in their keys, which the script reads as one run. */
const run = fc.record({
  kind: fc.oneof({ weight: 2, arbitrary: fc.constantFrom('consume', 'parts') }, fc.constantFrom(...Object.keys(kinds))),
  keys: fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { minLength: 1, maxLength: 5 }),
  plan,
  otherPlan: plan,
  cost,
})
const batches = fc.array(fc.record({ pause: between(0, 1500), runs: fc.array(run, { minLength: 1, maxLength: 6 }) }), {
  minLength: 1,
})

const comparable = (decision) =>
  decision && {
    ...outcome(decision),
    policies: decision.policies,
    degraded: decision.degraded,
    parts: Object.values(decision.parts ?? {}).map(comparable),
  }

async function play(name, makeStore, timeline) {
  let now = epoch
  const store = makeStore(() => now)
  const limiters = [0, 1].map((index) => createLimiter({ name: name + index, store, plans }))
  // An order that is sent before the store knows Redis's time may be sent again, and so lose its turn.
  await limiters[0].peek('a')
  const seen = []
  for (const { pause, runs } of timeline) {
    now += pause
    const calls = runs.flatMap((run) => run.keys.map((key) => kinds[run.kind](limiters, key, run)))
    seen.push((await Promise.all(calls)).map(comparable))
  }
  return seen
}

describeRedis('calls of several kinds in one batch', () => {
  const redis = useRedis()

  describe.each([
    ['default settings', {}],
    [
      'stringNumbers, keyPrefix and auto-pipelining',
      { stringNumbers: true, keyPrefix: 'app:', enableAutoPipelining: true },
    ],
  ])('with %s', (_, settings) => {
    test('are decided as in memory', async ({ onTestFinished }) => {
      const { client, close } = await clients[0].single(redis.server.port, settings)
      onTestFinished(close)
      const verdicts = { admitted: 0, denied: 0 }
      const property = fc.asyncProperty(batches, async (timeline) => {
        const name = randomUUID()
        const inMemory = await play(name, (clock) => memoryStore({ clock }), timeline)
        expect(await play(name, (clock) => redis.store({ client, clock }), timeline)).toEqual(inMemory)
        for (const { allowed } of inMemory.flat().filter(Boolean)) verdicts[allowed ? 'admitted' : 'denied']++
      })
      await fc.assert(property, {
        seed: Number(process.env.SEED ?? 20_260_101),
        numRuns: Number(process.env.RUNS ?? sampleSize(100)),
      })
      expect(Math.min(verdicts.admitted, verdicts.denied)).toBeGreaterThan(100)
    }, 120_000)
  })

  test('a part that denies is heard, though an unlimited part follows it', async () => {
    const store = redis.store({ clock: () => epoch })
    const limiters = [0, 1].map(() => createLimiter({ name: randomUUID(), store, plans }))
    const call = () => kinds.parts(limiters, 'key', { plan: 'fixed', otherPlan: 'unlimited', cost: 10 })
    expect(await together(2, call)).toMatchObject([{ allowed: true }, { allowed: false, retryAfterMs: 2000 }])
  })

  test('a call that fails at its last key charges none, and the rest of its run goes on', async () => {
    captureWarnings()
    const { name, instance } = redis.instances({ clock: () => epoch })
    const limiter = instance({ policies: [bucket, fixed], onStoreError: 'deny' })
    await redis.server.command('HSET', `spillway:v1:{${name}:bad}:fw2000`, 'field', 'value')
    const decisions = await Promise.all(['good', 'bad', 'good', 'bad', 'good'].map((key) => limiter.consume(key)))
    expect(decisions.map(({ degraded, remaining }) => degraded || remaining)).toEqual([9, true, 8, true, 7])
    expect(await redis.keysOf(name)).toHaveLength(3)
  })
})
