import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sampleSize } from '../tiers.ts'
import { expectWithinBound } from './bounds.ts'
import { algorithms, buckets, manualRenewals, type Start } from './fixture.ts'

const window = 1000

const between = (min, max) => fc.integer({ min, max })
const plansOf = (fields) => fc.array(fc.record({ limit: between(1, 8), ...fields }), { minLength: 2, maxLength: 3 })
const steps = fc.record({ pause: fc.oneof(fc.constant(0), between(0, 600)), plan: between(0, 5), cost: between(1, 3) })
const timelines = fc.array(steps, { minLength: 10, maxLength: 20 })
const most = (plans, measure) => Math.max(...plans.map(measure))

/** The one policy that is as generous as all of `plans`. Calls count when admitted, so a queue counts as capacity. */
function loosest(algorithm, plans) {
  const queue = ({ limit, maxWait }) => (algorithm === 'token-bucket' ? (maxWait * limit) / window : 0)
  const burst = most(plans, (plan) => plan.burst) + Math.ceil(most(plans, queue))
  return { limit: most(plans, (plan) => plan.limit), window, burst, maxWait: 0 }
}

export function describePlanMixes(start: Start, effort: number) {
  const runs = { seed: 20_260_101, numRuns: sampleSize(40 * effort) }

  /** Each step takes all that its plan gives. `check` gets the calls that were admitted. */
  async function forAllMixes(mixes, check) {
    let total = 0
    const property = fc.asyncProperty(mixes, timelines, async (plans, timeline) => {
      const { limiter, clock } = await start()
      const admitted = []
      for (const { pause, plan, cost } of timeline) {
        clock.now += pause
        const call = { at: clock.now, cost: 0, delayMs: 0 }
        while ((await limiter.consume('key', { plan: plans[plan % plans.length], cost })).allowed) call.cost += cost
        if (call.cost > 0) admitted.push(call)
      }
      check(plans, admitted)
      total += admitted.length
    })
    await fc.assert(property, runs)
    expect(total).toBeGreaterThan(runs.numRuns)
  }

  test.each(algorithms)('no mix of %s plans admits more than their largest capacity and fastest rate', (algorithm) => {
    const own = buckets.includes(algorithm) && { burst: between(1, 12), maxWait: fc.constantFrom(0, 0, 500, 2000) }
    const mixes = plansOf({ algorithm: fc.constant(algorithm), window: fc.constant(window), ...own })
    return forAllMixes(mixes, (plans, admitted) => expectWithinBound[algorithm](loosest(algorithm, plans), admitted))
  })

  test('no mix of concurrency plans holds more than their largest limit', () => {
    manualRenewals()
    const mixes = plansOf({ algorithm: fc.constant('concurrency'), lease: fc.constant(window) })
    // Holds that are never renewed lapse as a sliding window's entries do.
    return forAllMixes(mixes, (plans, admitted) =>
      expectWithinBound['sliding-window'](loosest('concurrency', plans), admitted),
    )
  })
}
