import { sharedByCopies } from '../copies.js'
import type { Rule } from './policy.js'

/**
 * Two counts that the store keeps beside a rule with `blockFor`, for requests under `count`. They age as the rule's usage
 * does, and never deny. What is in `admitted` and not in `counted` is still running, and may yet be refunded.
 */
export interface Tallies {
  /** Charged and refunded with the rule, in the same atomic call. */
  readonly admitted: Rule
  /** Charged when a response has ended and counts. */
  readonly counted: Rule
}

const AMPLE = Number.MAX_SAFE_INTEGER
const known = sharedByCopies('tallies', () => new WeakMap<Rule, Tallies>())

/** Slots are all held by running requests, so they have no tallies. */
export function hasTallies({ blockFor, algorithm }: Rule): boolean {
  return blockFor > 0 && !algorithm.takesSlots
}

/** Of a rule, or of its `admitted` tally. */
export function talliesOf(rule: Rule): Tallies {
  let tallies = known.get(rule)
  if (tallies === undefined) {
    tallies = { admitted: tally(rule, 'admitted'), counted: tally(rule, 'counted') }
    known.set(rule, tallies).set(tallies.admitted, tallies)
  }
  return tallies
}

function tally(rule: Rule, kind: keyof Tallies): Rule {
  const { isBucket, spacesCalls } = rule.algorithm
  return {
    ...rule,
    usageId: `${rule.usageId}:${kind}`,
    isTally: true,
    // A bucket's limit is the rate at which it drains.
    limit: isBucket ? Math.max(1, rule.limit) : AMPLE,
    capacity: AMPLE,
    maxWait: spacesCalls ? AMPLE : 0,
    warmUp: 0,
    blockFor: 0,
    lockouts: undefined,
  }
}
