import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { refillMsOf } from '../../packages/core/dist/limiter/decide.js'
import { sampleSize } from '../tiers.ts'
import { expectWithinBound } from './bounds.ts'
import { algorithms, epoch, outcome, remainingOf, type Start } from './fixture.ts'

const between = (min, max) => fc.integer({ min, max })
const bucketOptions = { burst: between(1, 12), maxWait: fc.oneof(fc.constant(0), between(1, 3000)) }
const ownOptions = {
  'fixed-window': { align: fc.boolean() },
  'token-bucket': bucketOptions,
  'leaky-bucket': bucketOptions,
}

const policyOf = (algorithm) =>
  fc.record({
    algorithm: fc.constant(algorithm),
    limit: between(1, 12),
    window: fc.oneof(between(1, 20), between(21, 2000), fc.constantFrom(1000, 60_000, 2_592_000_000)),
    ...ownOptions[algorithm],
  })

const lists = fc.uniqueArray(fc.oneof(...algorithms.map(policyOf)), {
  minLength: 2,
  maxLength: 3,
  selector: (policy) => policy.algorithm,
})

// A pause is in hundredths of a window, so that long and short windows both fill and drain.
const pauses = fc.oneof(fc.constant(0), between(0, 15), between(0, 40), fc.constantFrom(0, 50, 100, 200))
const costs = fc.oneof(fc.constant(1), between(1, 4), between(1, 13))
const timelines = fc.array(fc.record({ pause: pauses, cost: costs }), { minLength: 10, maxLength: 30 })

export function describeProperties(start: Start, effort: number) {
  const runs = { seed: 20_260_101, numRuns: sampleSize(100 * effort) }

  /**
   * Runs `check` on random policies and timelines. It returns how many cases it examined,
   * so that a property cannot pass merely because its case never came up.
   */
  async function forAll(policyLists, check) {
    let examined = 0
    const property = fc.asyncProperty(policyLists, timelines, async (policies, steps) => {
      const { limiter, clock } = await start({ policies })
      async function* play() {
        for (const { pause, cost } of steps) {
          clock.now += Math.round((pause * policies[0].window) / 100)
          yield { at: clock.now, cost, ...outcome(await limiter.consume('key', { cost })) }
        }
      }
      examined += await check({ policy: policies[0], limiter, clock, calls: play() })
    })
    await fc.assert(property, runs)
    expect(examined).toBeGreaterThan(runs.numRuns)
  }

  async function staysWithinBound({ policy, calls }) {
    const admitted = []
    for await (const call of calls) if (call.allowed) admitted.push(call)
    expectWithinBound[policy.algorithm](policy, admitted)
    return admitted.length
  }

  async function denialChangesNothing({ limiter, calls }) {
    let denials = 0
    for await (const { at: _at, cost, ...decision } of calls) {
      if (decision.allowed) expect(outcome(await limiter.consume('never denied', { cost }))).toEqual(decision)
      else denials++
      expect(outcome(await limiter.peek('key'))).toEqual(outcome(await limiter.peek('never denied')))
    }
    return denials
  }

  async function retryIsExact({ limiter, clock, calls }) {
    let retries = 0
    for await (const { allowed, cost, retryAfterMs } of calls) {
      if (allowed || retryAfterMs === Infinity) continue
      clock.now += retryAfterMs - 1
      expect(await limiter.consume('key', { cost })).toMatchObject({ allowed: false, retryAfterMs: 1 })
      clock.now += 1
      expect((await limiter.consume('key', { cost })).allowed).toBe(true)
      retries++
    }
    return retries
  }

  async function refillIsExact({ limiter, clock, calls }) {
    let refills = 0
    for await (const { cost } of calls) {
      const decision = await limiter.consume('key', { cost: cost % 2 })
      if (!decision.allowed) continue
      const refillMs = refillMsOf(decision, 0)
      clock.now += refillMs === 0 ? decision.resetMs : refillMs - 1
      expect(await remainingOf(limiter)).toBe(decision.remaining)
      if (refillMs === 0) continue
      clock.now += 1
      expect(await remainingOf(limiter)).toBeGreaterThan(decision.remaining)
      refills++
    }
    return refills
  }

  async function releasesEvenly({ policy: { limit, window }, calls }) {
    let queued = 0
    // When all that was admitted so far has drained, in units of 1/limit ms so that it is whole.
    let drainedAt = 0
    for await (const { allowed, at, cost, delayMs } of calls) {
      if (!allowed) continue
      const turn = Math.max(drainedAt, (at - epoch) * limit)
      expect(at - epoch + delayMs).toBe(Math.ceil(turn / limit))
      drainedAt = turn + cost * window
      if (delayMs > 0) queued++
    }
    return queued
  }

  const alone = (algorithm) => fc.tuple(policyOf(algorithm))

  describe.each(algorithms)('on any timeline, %s', (algorithm) => {
    test('never admits more than its bound', () => forAll(alone(algorithm), staysWithinBound))
    test('is unchanged by a denial', () => forAll(alone(algorithm), denialChangesNothing))
    test('admits a denied call at retryAfterMs and not 1 ms sooner', () => forAll(alone(algorithm), retryIsExact))
    test('has more remaining at refillMs and not 1 ms sooner', () => forAll(alone(algorithm), refillIsExact))
  })

  describe('on any timeline, a list of policies', () => {
    test('is unchanged by a denial', () => forAll(lists, denialChangesNothing))
    test('admits a denied call at retryAfterMs and not 1 ms sooner', () => forAll(lists, retryIsExact))
  })

  test('on any timeline, a leaky bucket releases at a constant rate', () => {
    const patient = alone('leaky-bucket').map(([policy]) => [{ ...policy, maxWait: policy.window * policy.burst }])
    return forAll(patient, releasesEvenly)
  })
}
