import { randomUUID } from 'node:crypto'
import { consumeAll, createLimiter, memoryStore } from '@spillway/core'
import fc from 'fast-check'
import { expect } from 'vitest'
import { algorithms } from '../conformance/fixture.ts'
import { sampleSize } from '../tiers.ts'

const between = (min, max) => fc.integer({ min, max })
const policy = fc
  .tuple(fc.constantFrom(...algorithms, 'concurrency'), between(1, 8), between(20, 2000))
  .map(([algorithm, limit, window]) =>
    algorithm === 'concurrency'
      ? { algorithm, limit, lease: '1h' }
      : { algorithm, limit, window, ...(algorithm === 'leaky-bucket' && { maxWait: window }) },
  )
const policies = fc.uniqueArray(policy, { minLength: 2, maxLength: 4, selector: ({ algorithm }) => algorithm })
const step = fc.record({
  after: fc.oneof(fc.constant(0), between(1, 30), between(1, 1500)),
  cost: fc.constantFrom(1, 1, 1, 1, 1, 1, 0, 2, 3, 9),
  ending: fc.constantFrom('keep', 'keep', 'keep', 'release', 'refund', 'settle'),
})

/** Checks that parts decide as a list does. `storesOn(clock)` gives the stores, which the parts take in turn. */
export async function expectPartsToMatchList(storesOn, numRuns = 40) {
  const verdicts = new Set()
  const steps = fc.array(step, { minLength: 15, maxLength: 30 })
  const property = fc.asyncProperty(policies, steps, async (chosen, timeline) => {
    let now = 1_700_000_000_000
    const clock = () => now
    const stores = storesOn(clock)
    const named = chosen.map((one, index) => ({ ...one, name: `p${index}` }))
    const list = createLimiter({ name: 'list', store: memoryStore({ clock }), policies: named })
    const limiters = chosen.map((one, index) =>
      createLimiter({ ...one, name: randomUUID(), store: stores[index % stores.length] }),
    )
    const made = []
    for (const { after, cost, ending } of timeline) {
      now += after
      const expected = await list.consume('key', { cost })
      const parts = limiters.map((limiter, index) => [`p${index}`, { limiter, key: 'key', cost }])
      const whole = await consumeAll(Object.fromEntries(parts))
      expect({ ...whole, parts: undefined }).toEqual({ ...expected })
      verdicts.add(whole.allowed)
      made.push(whole, expected)
      if (ending === 'release') await Promise.all([whole.release(), expected.release()])
      if (ending === 'refund') await Promise.all([whole.settle(0), expected.settle(0)])
      if (ending === 'settle') await Promise.all([expected, ...Object.values(whole.parts)].map((one) => one.settle(2)))
    }
    await Promise.all(made.map((decision) => decision.release()))
  })
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 20_260_101),
    numRuns: sampleSize(numRuns),
    endOnFailure: true,
  })
  expect(verdicts.size).toBe(2)
}
