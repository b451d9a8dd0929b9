import type { RuleSet } from '../../policies/rule-set.js'
import type { Decision } from '../decision.js'

/** What the store has admitted for one part of a call that has not started yet. Times are by the scheduler's clock. */
export interface Turn {
  readonly decision: Decision
  readonly plan: RuleSet
  readonly cost: number
  /** The store charged it at this time or later. */
  readonly askedAt: number
  /** When its delay is over. */
  readonly dueAt: number
}

/** When the last of a call's turns is due. */
export function dueAtOf(turns: readonly Turn[]): number {
  return turns.reduce((latest, { dueAt }) => Math.max(latest, dueAt), 0)
}

/** Gives back as much of a turn as its policies allow. */
export function cancel({ decision }: Turn): void {
  void decision.settle(0)
  void decision.release()
}
