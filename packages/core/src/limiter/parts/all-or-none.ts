import { type Awaitable, allOf, andThen, guarded, isPending } from '../../awaitable.js'
import type { RuleSet } from '../../policies/rule-set.js'
import type { LedgerGroup } from '../../stores/store.js'
import { reservationOf } from '../decide.js'
import type { Decision } from '../decision.js'
import { type Engine, slotIdFor } from '../engine.js'

/** A part on its way through the stores. Each step replaces its decision. */
export interface Attempt {
  readonly engine: Engine
  readonly key: string
  readonly plan: RuleSet
  readonly cost: number
  decision: Decision
}

export function admits({ decision }: Attempt): boolean {
  return decision.allowed && !decision.wouldDeny
}

/** Charges every part or none: in one atomic call where their stores allow it. No observer is told. */
export function chargeAllOrNone(attempts: readonly Attempt[]): Awaitable<unknown> {
  const prefetches = attempts.length > 1 && attempts.some(({ engine }) => engine.prefetcher)
  return prefetches ? chargeBatchesFirst(attempts) : chargeInStores(attempts)
}

/** Parts that a batch can pay for stay out of the store's call. If another part denies, their units go back. */
function chargeBatchesFirst(attempts: readonly Attempt[]): Awaitable<unknown> {
  const taken = attempts.map(({ engine, key, plan, cost }) => engine.prefetcher?.take(key, plan.rules, cost))
  return andThen(allOf(taken), (results) => {
    const unpaid = attempts.filter((_, index) => results[index] === undefined)
    return andThen(chargeInStores(unpaid), () => {
      const allowed = unpaid.every(admits)
      attempts.forEach((attempt, index) => {
        const { engine, key, plan, cost } = attempt
        const result = results[index]
        if (result === undefined || engine.prefetcher === undefined) return
        const answer = allowed ? result : engine.prefetcher.putBack(key, plan.rules, cost, result)
        attempt.decision = engine.decisionFrom(key, plan, cost, allowed ? '' : undefined, answer)
      })
    })
  })
}

function chargeInStores(attempts: readonly Attempt[]): Awaitable<unknown> {
  if (attempts.length <= 1) return chargeEach(attempts)
  const group = attempts[0].engine.groupOf(attempts[0].key)
  if (!group || attempts.some(({ engine, key }) => engine.groupOf(key) !== group)) return askThenCharge(attempts)
  if (attempts[0].engine.synchronous) return chargeTogether(group, attempts)
  // Key by key, each limiter's `onStoreError` decides what the store cannot.
  return guarded(
    () => chargeTogether(group, attempts),
    () => askThenCharge(attempts),
  )
}

/** Finds what each part would answer, and charges nothing. */
export function askEach(attempts: readonly Attempt[]): Awaitable<unknown> {
  return allOf(
    attempts.map((attempt) => {
      const { engine, key, plan, cost } = attempt
      return andThen(engine.ledger.peek(key, plan.rules, cost), (result) => {
        attempt.decision = engine.decisionFrom(key, plan, cost, undefined, result)
      })
    }),
  )
}

function chargeTogether(group: LedgerGroup, attempts: readonly Attempt[]): Awaitable<unknown> {
  const calls = attempts.map(({ engine, key, plan, cost }) => {
    return { ledger: engine.storeLedger, key, rules: plan.rules, cost, slotId: slotIdFor(plan) }
  })
  const marks = attempts.map(({ engine }) => engine.failover?.mark() ?? 0)
  const answer = group.consumeAll(calls)
  if (isPending(answer)) attempts[0].engine.failover?.state.track(answer)
  return andThen(answer, (results) => {
    const charged = results.every(({ allowed }) => allowed)
    attempts.forEach((attempt, index) => {
      const { engine, key, plan, cost } = attempt
      const { rules, slotId } = calls[index]
      engine.failover?.hear(key, { rules, result: results[index], charged: charged ? cost : 0, slotId }, marks[index])
      engine.prefetcher?.note(key, plan.rules, charged ? cost : 0, results[index])
      attempt.decision = engine.decisionFrom(key, plan, cost, charged ? slotId : undefined, results[index])
    })
  })
}

function chargeEach(attempts: readonly Attempt[]): Awaitable<unknown> {
  return allOf(
    attempts.map((attempt) => {
      const { engine, key, plan, cost } = attempt
      const slotId = slotIdFor(plan)
      return andThen(engine.ledger.consume(key, plan.rules, cost, slotId), (result) => {
        attempt.decision = engine.decisionFrom(key, plan, cost, result.allowed ? slotId : undefined, result)
      })
    }),
  )
}

/** Never admits too much. A call that loses a race between the two steps is refunded. */
function askThenCharge(attempts: readonly Attempt[]): Awaitable<unknown> {
  return andThen(askEach(attempts), () => {
    const asked = attempts.map(({ decision }) => decision)
    const denying = attempts.filter((attempt) => !admits(attempt))
    const others = attempts.filter(admits)
    // Only a real call starts a block. It may also find that room has come free since.
    const charged = andThen(chargeEach(denying), () => denying.every(admits) && chargeEach(others))
    return andThen(charged, () => {
      if (attempts.every(admits)) return
      attempts.forEach((attempt, index) => {
        const reservation = reservationOf(attempt.decision)
        if (reservation === undefined) return
        void reservation.cancel()
        attempt.decision = others.includes(attempt) ? asked[index] : attempt.decision
      })
    })
  })
}
