import { randomUUID } from 'node:crypto'
import { memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { algorithms, buckets, manualRenewals, outcome, starter } from '../conformance/fixture.ts'
import { sampleSize } from '../tiers.ts'
import { between, stepKinds, steps } from './steps.ts'

const month = 2_592_000_000
const windows = fc.oneof(between(1, 20), between(21, 2000), fc.constantFrom(1000, 60_000, month))
const limit = fc.oneof({ weight: 20, arbitrary: between(1, 12) }, fc.constantFrom(0, 1000))
const bucketOptions = {
  warmUp: fc.option(between(1, 5000), { nil: undefined, freq: 2 }),
  burst: between(1, 12),
  maxWait: fc.oneof(fc.constant(0), between(1, 3000)),
}

const kinds = [...algorithms, 'concurrency']

function policyOf(algorithm, window) {
  return fc
    .tuple(termsOf(algorithm, window), fc.constantFrom(undefined, Math.ceil(window / 4), window))
    .map(([policy, forgetAfter]) => (Array.isArray(policy.blockFor) ? { ...policy, forgetAfter } : policy))
}

function termsOf(algorithm, window) {
  const length = fc.constantFrom(window, window, window, window * 3)
  const blockFor = fc.oneof(
    { weight: 5, arbitrary: fc.constant(undefined) },
    fc.constantFrom(1, Math.ceil(window / 3), window * 2),
    fc.array(fc.constantFrom(1, Math.ceil(window / 7), Math.ceil(window / 3), window), { minLength: 1, maxLength: 3 }),
  )
  // A fake timer that repeats in under a millisecond never stops.
  const lease = length.map((milliseconds) => Math.max(3, milliseconds))
  if (algorithm === 'concurrency') return fc.record({ algorithm: fc.constant(algorithm), limit, lease, blockFor })
  if (algorithm === 'month')
    return fc.record({ algorithm: fc.constant('fixed-window'), limit, window: fc.constant('month'), blockFor })
  return fc
    .record({
      algorithm: fc.constant(algorithm),
      limit,
      window: length,
      blockFor,
      ...(algorithm === 'fixed-window' && { align: fc.boolean() }),
      ...(buckets.includes(algorithm) && bucketOptions),
    })
    .map((policy) => (policy.limit === 0 ? { algorithm, limit: 0, window } : policy))
}

/** The plans mostly have one window, so that usage carries over from one to another. */
const setupsOf = (choices) =>
  (choices.includes('month') ? fc.constant(month) : windows).chain((window) => {
    const list = fc.uniqueArray(fc.oneof(...choices.map((algorithm) => policyOf(algorithm, window))), {
      minLength: 1,
      maxLength: 3,
      selector: (policy) => `${policy.algorithm} ${policy.window}`,
    })
    return fc.record({ window: fc.constant(window), policies: list, plans: fc.record({ first: list, second: list }) })
  })

const timelines = fc.array(steps, { minLength: 1, maxLength: 60, size: 'max' })

const comparable = (decision) => {
  const { policy, policies, degraded } = decision
  return { ...outcome(decision), policy, policies, degraded }
}

/** Plays a timeline on a new store, and returns every decision with the index of its step. */
async function play(makeStore, { window, ...options }, timeline, renew) {
  const { limiter, clock } = await starter(makeStore)(options)
  const side = { limiter, clock, window, decisions: [], renew }
  const seen = []
  for (const [index, step] of timeline.entries()) {
    const decisions = [(await stepKinds[step.kind].play(side, step)) ?? []].flat()
    side.decisions.push(...decisions)
    seen.push(...decisions.map((decision) => ({ step: index, ...comparable(decision) })))
  }
  vi.clearAllTimers()
  return seen
}

/** Random timelines, on a memory store and on `makeStore(clock)`. SEED and RUNS choose others. */
export function testTimelines(makeStore, { seed = 20_260_101, numRuns = 100 } = {}) {
  const runs = { seed: Number(process.env.SEED ?? seed), numRuns: Number(process.env.RUNS ?? sampleSize(numRuns)) }

  test.each([
    ...kinds.map((kind) => [kind, [kind]]),
    ['months', ['month', 'token-bucket']],
    ['mixed algorithms', kinds],
  ])(
    'are decided as in memory: %s',
    async (_, choices) => {
      const renew = manualRenewals()
      const verdicts = { admitted: 0, denied: 0 }
      const property = fc.asyncProperty(setupsOf(choices), timelines, async (setup, timeline) => {
        const name = randomUUID()
        const inMemory = await play((clock) => memoryStore({ clock }), { name, ...setup }, timeline, renew)
        expect(await play(makeStore, { name, ...setup }, timeline, renew)).toEqual(inMemory)
        for (const { allowed } of inMemory) verdicts[allowed ? 'admitted' : 'denied']++
      })
      await fc.assert(property, runs)
      expect(Math.min(verdicts.admitted, verdicts.denied)).toBeGreaterThan(runs.numRuns)
    },
    120_000,
  )
}
