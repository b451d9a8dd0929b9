import { createLimiter, memoryStore } from '@spillway/core'
import { engineOf } from '@spillway/core/internal'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const between = (min, max) => fc.integer({ min, max })
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
const policies = fc.oneof(
  fc.record({ limit: between(1, 9), burst: between(1, 9), maxWait: sometimes(between(0, 999)) }),
  fc.record({ algorithm: fc.constant('fixed-window'), limit: between(0, 9), align: fc.boolean() }),
)
const steps = fc.record({
  pause: fc.oneof(fc.constant(0), between(-50, 400)),
  key: fc.constantFrom('one', 'one', 'other'),
  plan: fc.constantFrom(...Array(9).fill('usual'), 'rare'),
  cost: fc.oneof(fc.constant(1), between(0, 10)),
})

/** Generations differ from store to store, and a denial has no use for its delay. */
const copy = ({ allowed, blockedMs, ruleResults: [rule] }) => ({
  allowed,
  blockedMs,
  rule: [rule.waitMs, allowed && rule.delayMs, rule.remaining, rule.resetMs, rule.refillMs, rule.time + 0, rule.used],
})

// A call on several keys never takes the shortcut, even with one key.
test('the shortcut answers as the general path does, on any timeline', () => {
  const timelines = fc.array(steps, { minLength: 40, maxLength: 60 })
  const seen = new Set()
  const property = fc.property(
    policies,
    policies,
    sometimes(between(1, 300)),
    timelines,
    (usual, rare, blockFor, timeline) => {
      let now = 1_000_000
      const plans = { usual: { ...usual, window: '1s', blockFor }, rare: { ...rare, window: '1s' } }
      const [fast, general] = [0, 1].map(() =>
        engineOf(createLimiter({ name: 'api', window: '1s', plans, store: memoryStore({ clock: () => now }) })),
      )
      for (const { pause, key, plan, cost } of timeline) {
        now += pause
        const answer = copy(fast.ledger.consume(key, fast.plans.resolve(plan).rules, cost, ''))
        const { ledger } = general
        const [expected] = ledger.group.consumeAll([
          { ledger, key, rules: general.plans.resolve(plan).rules, cost, slotId: '' },
        ])
        expect(answer).toEqual(copy(expected))
        seen.add(answer.allowed)
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
  expect(seen.size).toBe(2)
})

test('a call on several keys charges all or none, in one store or two', () => {
  const store = memoryStore({ clock: () => 0 })
  const perUser = engineOf(createLimiter({ name: 'user', limit: 5, store }))
  const everyone = engineOf(createLimiter({ name: 'all', limit: 3, store: memoryStore({ clock: () => 0 }) }))
  const call = ({ ledger, plans }, key) => ({ ledger, key, rules: plans.base.rules, cost: 2, slotId: '' })
  const calls = [call(perUser, 'one'), call(perUser, 'other'), call(everyone, 'all')]
  const consume = () =>
    perUser.ledger.group.consumeAll(calls).map((each) => [each.allowed, each.ruleResults[0].remaining])
  expect(consume().flat()).toEqual([true, 3, true, 3, true, 1])
  expect(consume().flat()).toEqual([true, 3, true, 3, false, 1])
})
