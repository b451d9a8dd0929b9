import type { RuleSet } from '../../policies/rule-set.js'
import type { Decision } from '../decision.js'

/** What the store has admitted for a call that has not started yet. Times are by the scheduler's clock. */
export interface TimedReservation {
  readonly decision: Decision
  readonly plan: RuleSet
  readonly cost: number
  /** The store charged it at this time or later. */
  readonly askedAt: number
  /** When its delay is over. */
  readonly dueAt: number
}

/** Gives back as much of a reservation as its policies allow. */
export function cancel({ decision }: TimedReservation): void {
  void decision.settle(0)
  void decision.release()
}
