import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import { engineOf, limiterOf } from '@spillway/core/internal'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { describe, expect, test } from 'vitest'
import { captureWarnings } from '../http/warnings.js'
import { expectThrown } from './thrown.js'

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000]
const NOW = Date.UTC(2030, 0, 10, 12, 20)
const daily = { limit: 1000, window: '1d' }
const slots = { algorithm: 'concurrency', limit: 9000 }
const hourly = { algorithm: 'fixed-window', window: '1h', align: true }
const monthly = { algorithm: 'fixed-window', window: 'month', timeZone: 'Asia/Tokyo' }
const anchored = { ...monthly, anchor: new Date('2029-03-15T00:00Z') }
const several = { policies: [{ limit: 10, window: '1s' }, daily] }
const dayTwice = { policies: [daily, { algorithm: 'fixed-window', window: 'day' }] }

const settings = () => ({ name: 'api', store: memoryStore({ clock: () => NOW }) })

describe.each(['named', 'own'])('a %s plan with no window', (kind) => {
  /** Spends 5,000 units, which is the limit of most plans here. */
  function spend(base, plan) {
    const limiter = createLimiter({ ...settings(), ...base, ...(kind === 'named' && { plans: { pro: plan } }) })
    return limiter.consumeSync('key', { plan: kind === 'named' ? 'pro' : plan, cost: 5000 })
  }

  test.each([
    ['a duration', daily, {}, DAY],
    ['a duration, under its own algorithm', daily, { algorithm: 'sliding-window' }, DAY],
    ['a duration, with its own burst', { ...daily, algorithm: 'fixed-window' }, { burst: 5000 }, DAY],
    ['the window beside a concurrency policy', { policies: [slots, daily] }, {}, DAY],
    ['the window that two policies have', { policies: [{ window: '60m' }, hourly] }, {}, HOUR],
    ['the alignment, if it is a fixed window', hourly, { algorithm: 'Fixed Window' }, 40 * MINUTE],
    ['no alignment, if it says so', hourly, { algorithm: 'fixed-window', align: false }, HOUR],
    ['no alignment, if it is a bucket', hourly, {}, HOUR],
    ['a period and its zone', monthly, {}, Date.UTC(2030, 0, 31, 15) - NOW],
    ['a period and its anchor', anchored, { window: undefined }, Date.UTC(2030, 0, 15) - NOW],
    ['a period, in its own zone', monthly, { timeZone: 'UTC' }, Date.UTC(2030, 1, 1) - NOW],
    ['a period, from its own anchor', anchored, { anchor: '2029-03-20T00:00Z' }, Date.UTC(2030, 0, 20) - NOW],
    ['a minute from a base that leaves it out', { limit: 5 }, {}, MINUTE],
    ['a minute beside a base of concurrency alone', slots, {}, MINUTE],
    ['a minute beside an unlimited base', { policies: [] }, {}, MINUTE],
  ])('takes %s', (_what, base, own, resetMs) => {
    const warnings = captureWarnings()
    const policy = { limit: 5000, ...own }
    for (const plan of [policy, [slots, policy]]) {
      expect(spend(base, plan)).toMatchObject({ allowed: true, remaining: 0, resetMs })
    }
    expect(warnings).toEqual([])
  })

  test.each([
    ['the base has several windows', several, { limit: 5000 }, ["'1s', '1d'"]],
    ['the base has a day of each kind', dayTwice, { limit: 5000 }, ["'1d', 'day'"]],
    ['its algorithm cannot take the period', monthly, { algorithm: 'sliding-window' }, ["'month'", '"algorithm"']],
    ['it has a burst and the base a period', monthly, { burst: 5 }, ["'month'", '"burst"']],
    ['it will not align to the period', monthly, { align: false }, ["'month'", '"align"']],
    ['it would then share usage with its neighbour', daily, [{ limit: 5 }, daily], ["the base's window"]],
  ])('is refused if %s', (_when, base, plan, words) => {
    expectThrown(() => spend(base, plan), 'SPILLWAY_INVALID_OPTION', ['window"', ...words])
  })

  test.each([several, monthly, daily])('needs none to deny everything, or to take slots, beside %j', (base) => {
    for (const plan of [{ limit: 0 }, { algorithm: 'token-bucket', limit: 0 }, [{ limit: 0 }, slots]]) {
      expect(spend(base, plan).retryAfterMs).toBe(Number.POSITIVE_INFINITY)
    }
    expect(spend(base, slots).remaining).toBe(4000)
  })

  test('is told of a misspelt algorithm first', () => {
    expectThrown(() => spend(monthly, { algorithm: 'fixed' }), 'SPILLWAY_INVALID_OPTION', ["'sliding-window'"])
  })

  test('may be an instance of a class', () => {
    class Contract {
      get limit() {
        return 5000
      }
    }
    expect(spend(daily, new Contract())).toMatchObject({ remaining: 0, resetMs: DAY })
  })
})

test('a plan with a window takes nothing', () => {
  const limiter = createLimiter({ ...settings(), ...anchored })
  const plan = { algorithm: 'fixed-window', window: 'month' }
  expect(limiter.consumeSync('key', { plan }).resetMs).toBe(Date.UTC(2030, 1, 1) - NOW)
})

test('a key keeps its usage when it moves from the base to a plan', () => {
  const limiter = createLimiter({ ...settings(), ...monthly, limit: 10, plans: { pro: { limit: 50 } } })
  limiter.consumeSync('key', { cost: 10 })
  expect(limiter.consumeSync('key', { plan: 'pro' }).remaining).toBe(39)
})

test('an anchor that the caller changes later reaches no plan', () => {
  const anchor = new Date(anchored.anchor)
  const limiter = createLimiter({ ...settings(), ...monthly, anchor })
  anchor.setUTCDate(25)
  expect(limiter.consumeSync('key', { plan: { limit: 5 } }).resetMs).toBe(Date.UTC(2030, 0, 15) - NOW)
})

test("a part of consumeAll takes its limiter's window", async () => {
  const limiter = createLimiter({ ...settings(), ...daily })
  expect((await consumeAll({ one: { limiter, key: 'key', plan: { limit: 1 } } })).resetMs).toBe(DAY)
})

test("the plans of a route and of a part take their own base's window", async () => {
  const fastify = Fastify()
  const plans = { pro: { limit: 7 } }
  await fastify.register(rateLimit, { global: false, window: '1s', plan: () => 'pro' })
  fastify.get('/route', { config: { rateLimit: { window: '1h', plans } } }, async () => 'ok')
  fastify.get('/part', { config: { rateLimit: { limits: { user: { window: '1d', plans } } } } }, async () => 'ok')
  expect((await fastify.inject('/route')).headers['ratelimit-policy']).toBe('7;w=3600')
  expect((await fastify.inject('/part')).headers['ratelimit-policy']).toBe('7;w=86400')
})

test("the command's copy counts as the limiter does, from a listing that spells each window out", async () => {
  const { name, store } = settings()
  const limiter = createLimiter({ name, store, ...anchored, plans: { pro: { limit: 50 } } })
  await limiter.consume('key', { plan: 'pro', cost: 20 })
  const listing = JSON.parse(JSON.stringify({ name, ...engineOf(limiter).plans.asWritten() }))
  expect(listing.plans.pro).toEqual({ ...anchored, anchor: anchored.anchor.toISOString(), limit: 50 })
  expect(await limiterOf(listing, store).peek('key', { plan: 'pro' })).toMatchObject({ remaining: 30 })
})
