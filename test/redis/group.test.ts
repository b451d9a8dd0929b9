import { randomUUID } from 'node:crypto'
import { createLimiter, memoryStore } from '@spillway/core'
import { openLedger, ShardedStoreError } from '@spillway/core/internal'
import { redisStore } from '@spillway/redis'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { captureWarnings } from '../http/warnings.ts'
import { between } from '../stores/steps.ts'
import { sampleSize } from '../tiers.ts'
import { clients } from './clients.ts'
import { instance, ownRedis, patience, policy } from './failures/instance.ts'
import { startRelay } from './failures/relay.ts'
import { timeout, useRedis } from './fixture.ts'
import { describeRedis, freePort } from './servers.ts'

const runs = { seed: Number(process.env.SEED ?? 20_260_101), numRuns: Number(process.env.RUNS ?? sampleSize(60)) }

/** The rules that a limiter passes to its ledger for these policies. */
async function rulesOf(...policies) {
  const ledger = memoryStore()[openLedger]('rules')
  const peek = vi.spyOn(ledger, 'peek')
  await createLimiter({ name: 'rules', policies, store: { [openLedger]: () => ledger } }).peek('key')
  return peek.mock.calls[0][1]
}

/** One call for each policy, each on a new limiter name. */
async function callsOn(store, policies) {
  const calls = []
  for (const each of policies) {
    const name = randomUUID()
    const slotId = each.algorithm === 'concurrency' ? randomUUID() : ''
    calls.push({ name, ledger: store[openLedger](name), key: 'key', rules: await rulesOf(each), cost: 1, slotId })
  }
  return calls
}

const consumeAll = (calls) => calls[0].ledger.group.consumeAll(calls)
const remaining = async ({ ledger, key, rules }) => (await ledger.peek(key, rules, 0)).ruleResults[0].remaining

const policies = fc
  .record({
    algorithm: fc.constantFrom(...algorithms, 'concurrency'),
    limit: between(1, 12),
    length: fc.constantFrom(100, 1000),
    blockFor: fc.constantFrom(0, 0, 0, 150),
  })
  .map(({ length, ...rest }) => ({ ...rest, [rest.algorithm === 'concurrency' ? 'lease' : 'window']: length }))
const plan = fc.uniqueArray(policies, { minLength: 1, maxLength: 2, selector: ({ algorithm }) => algorithm })
const part = fc.record({
  limiter: between(0, 2),
  key: fc.constantFrom('a', 'b'),
  plan: between(0, 3),
  cost: between(0, 4),
})
const step = fc.record({
  pause: fc.oneof(between(0, 5), between(-20, 300)),
  parts: fc.uniqueArray(part, { minLength: 1, maxLength: 4, selector: ({ limiter, key }) => `${limiter}${key}` }),
  // Calls of one key come between, so that the store's memory of denials is put to the test.
  alone: fc.constantFrom(false, false, true),
})

/** A copy, since a memory store reuses its results. Generations differ by store, and only an admitted call has a delay. */
function comparable({ allowed, blockedMs, ruleResults }, rules) {
  const figures = rules.map((_, index) => {
    const { waitMs, delayMs, remaining, resetMs, refillMs } = ruleResults[index]
    return [waitMs, allowed ? delayMs : 0, remaining, resetMs, refillMs].map((figure) => figure + 0)
  })
  return { allowed, blockedMs, figures }
}

async function play(makeStore, plans, timeline) {
  let now = 1_800_000_000_000
  const store = makeStore(() => now)
  const ledgers = [0, 1, 2].map(() => store[openLedger](randomUUID()))
  const seen = []
  for (const { pause, parts, alone } of timeline) {
    now += pause
    const calls = parts.map(({ limiter, key, plan, cost }) => {
      const rules = plans[plan]
      return {
        ledger: ledgers[limiter],
        key,
        rules,
        cost,
        slotId: rules.some(({ lease }) => lease) ? randomUUID() : '',
      }
    })
    const [{ ledger, key, rules, cost, slotId }] = calls
    const results = alone ? [await ledger.consume(key, rules, cost, slotId)] : await consumeAll(calls)
    seen.push(results.map((result, index) => comparable(result, calls[index].rules)))
  }
  return seen
}

describeRedis('several keys in one call', () => {
  const redis = useRedis()

  test('are decided alike in memory and in Redis', async () => {
    const verdicts = { admitted: 0, split: 0 }
    const setups = fc.array(plan, { minLength: 4, maxLength: 4 })
    const property = fc.asyncProperty(
      setups,
      fc.array(step, { maxLength: 40, size: 'max' }),
      async (setup, timeline) => {
        const plans = await Promise.all(setup.map((list) => rulesOf(...list)))
        const inMemory = await play((clock) => memoryStore({ clock }), plans, timeline)
        expect(await play((clock) => redis.store({ clock }), plans, timeline)).toEqual(inMemory)
        for (const results of inMemory.filter(({ length }) => length > 1)) {
          if (results.every(({ allowed }) => allowed)) verdicts.admitted++
          else if (results.some(({ allowed }) => allowed)) verdicts.split++
        }
      },
    )
    await fc.assert(property, runs)
    expect(Math.min(verdicts.admitted, verdicts.split)).toBeGreaterThan(runs.numRuns)
  }, 120_000)

  test('share a script call with other calls, in order', async () => {
    const calls = await callsOn(redis.store(), [policy, { ...policy, limit: 1 }])
    const [{ ledger, key, rules }] = calls
    const scriptCalls = await redis.scriptCalls(async () => {
      expect(
        await Promise.all([consumeAll(calls), consumeAll(calls), ledger.consume(key, rules, 1, '')]),
      ).toMatchObject([
        [{ allowed: true }, { allowed: true }],
        [{ allowed: true }, { allowed: false }],
        { ruleResults: [{ remaining: 8 }] },
      ])
    })
    expect(scriptCalls).toBe(1)
  })

  test('charge nothing if one key holds something else', async () => {
    captureWarnings()
    const calls = await callsOn(redis.store(), [policy, policy])
    await redis.server.command('HSET', `spillway:v1:{${calls[1].name}:key}:fw3600000`, 'field', 'value')
    await expect(consumeAll(calls)).rejects.toThrow(/WRONGTYPE/)
    expect(await remaining(calls[0])).toBe(10)
  })

  test('have one group for each store, and none if it is sharded', () => {
    const [one, other] = [redis.store(), redis.store()]
    expect(one[openLedger]('a').group).toBe(one[openLedger]('b').group)
    expect(one[openLedger]('a').group).not.toBe(other[openLedger]('a').group)
    expect(redis.store({ sharded: true })[openLedger]('a').group).toBeUndefined()
  })

  test('are refunded and released if the reply comes late', async () => {
    captureWarnings()
    const relay = await startRelay(redis.server.port)
    const { store } = await instance(clients[0].single(relay.port))
    const calls = await callsOn(store, [
      policy,
      { ...policy, algorithm: 'sliding-window' },
      { algorithm: 'concurrency', limit: 10 },
    ])
    const direct = calls.map((call) => ({ ...call, ledger: redis.store()[openLedger](call.name) }))
    const allRemaining = () => Promise.all(direct.map(remaining))
    await Promise.all(calls.map(remaining))

    relay.trickle({ bytes: 10_000, everyMs: 2000 })
    const rejected = expect(consumeAll(calls)).rejects.toThrow(/did not answer/)
    await vi.waitFor(async () => expect((await allRemaining()).slice(0, 2)).toEqual([9, 9]), patience)
    await rejected
    relay.trickle({ bytes: 10_000, everyMs: 0 })
    await vi.waitFor(async () => expect(await allRemaining()).toEqual([10, 10, 10]), patience)
    // A refund that is still on its way would warn in the next test, once this client is closed.
    await vi.waitUntil(() => calls[0].ledger.outageOf('key') === undefined, patience)
  }, 30_000)

  test('turn the store sharded when they meet a CROSSSLOT, and charge nothing', async () => {
    const warnings = captureWarnings()
    const server = await ownRedis({ args: ['--cluster-enabled', 'yes', '--cluster-port', await freePort()] })
    await server.command('CLUSTER', 'ADDSLOTS', ...Array(16_384).keys())
    await vi.waitFor(async () => expect(await server.command('CLUSTER', 'INFO')).toContain('state:ok'), patience)
    const { client, close } = await clients[0].single(server.port)
    onTestFinished(close)
    const store = redisStore({ client, timeout })
    const rules = await rulesOf(policy)
    const calls = ['a', 'b'].map((name) => ({
      ledger: store[openLedger](name),
      key: 'key',
      rules,
      cost: 1,
      slotId: '',
    }))
    const { group } = calls[0].ledger

    const [all, alone] = [group.consumeAll(calls), calls[0].ledger.consume('key', rules, 3, '')]
    await expect(all).rejects.toBeInstanceOf(ShardedStoreError)
    expect(await alone).toMatchObject({ allowed: true })
    expect(calls[1].ledger.group).toBeUndefined()
    await expect(group.consumeAll(calls)).rejects.toBeInstanceOf(ShardedStoreError)
    expect(await Promise.all(calls.map(remaining))).toEqual([7, 10])
    expect(warnings).toEqual([])
  }, 30_000)
})
