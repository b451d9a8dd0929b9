import { describe } from 'vitest'
import { describeArithmetic } from './arithmetic.ts'
import { describeBlocks } from './blocks.ts'
import { describeBucketRefunds } from './bucket-refunds.ts'
import { describeCharging } from './charging.ts'
import { describeClockSteps } from './clock-steps.ts'
import { describeConcurrency } from './concurrency.ts'
import { type MakeStore, starter } from './fixture.ts'
import { describeGrants } from './grants.ts'
import { describeLockouts } from './lockouts.ts'
import { describeMonths } from './months.ts'
import { describeOwnership } from './ownership.ts'
import { describePeekAndReset } from './peek-and-reset.ts'
import { describePeriods } from './periods.ts'
import { describePlanChanges } from './plan-changes.ts'
import { describePlanMixes } from './plan-mixes.ts'
import { describeProperties } from './properties.ts'
import { describeRefills } from './refills.ts'
import { describeSettling } from './settling.ts'
import { describeUsed } from './used.ts'
import { describeVectors } from './vectors.ts'
import { describeWarmUp } from './warm-up.ts'

/**
 * What every store must do. `makeStore(clock)` gives a store that takes its time from `clock`. `effort` is the share of
 * their runs that the random tests make, such as 0.1.
 */
export function describeStore(title: string, makeStore: MakeStore, { effort = 1 } = {}) {
  const start = starter(makeStore)
  describe(title, () => {
    describeVectors(start)
    describeArithmetic(start)
    describeCharging(start)
    describeOwnership(start)
    describePlanChanges(start)
    describePlanMixes(start, effort)
    describeClockSteps(start)
    describePeekAndReset(start)
    describeRefills(start)
    describeSettling(start)
    describeBucketRefunds(start, effort)
    describeConcurrency(start)
    describeBlocks(start)
    describeLockouts(start)
    describeUsed(start)
    describeGrants(start)
    describeMonths(start, effort)
    describePeriods(start, effort)
    describeProperties(start, effort)
    describeWarmUp(start)
  })
}
