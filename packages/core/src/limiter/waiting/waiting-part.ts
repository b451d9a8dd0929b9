import type { Awaitable } from '../../awaitable.js'
import type { Rule } from '../../policies/policy.js'
import type { RuleSet } from '../../policies/rule-set.js'
import type { Decision } from '../decision.js'
import type { Turn } from './turn.js'

/** Where a scheduler gets its decisions. */
export interface DecisionSource {
  readonly dryRun: boolean
  /** Whether its store has been closed. */
  readonly closed: boolean
  /** Whether the store is in this process, and answers without a promise. */
  readonly synchronous: boolean
  /** While it does not yet know its overrides. */
  readonly loading: Promise<void> | undefined
  planFor(key: string, plan: RuleSet): RuleSet
  consume(key: string, plan: RuleSet, cost: number, waits: true): Awaitable<Decision>
  /** A rule that no wait would make admit `cost`, given the key's grants. */
  neverAdmitting(key: string, plan: RuleSet, cost: number): Awaitable<Rule | undefined>
  /** What is left of the key's block; 0 if it has none. */
  blockedMs(key: string): Awaitable<number>
}

/** What a queue needs of each limiter that its calls wait for. */
export interface PartScheduler {
  readonly source: DecisionSource
  abandon(key: string, turn: Turn): void
  takeAbandoned(part: WaitingPart, now: number, from: number): Turn | undefined
  moveUp(key: string, own: Turn, now: number): Turn
  readyAt(key: string, turn: Turn, now: number): number
  started(key: string, turn: Turn, now: number, runner: object): void
}

/** One key of one limiter that a call waits for. `run` has one, and `runAll` several. */
export interface WaitingPart {
  /** Its name in `runAll`. */
  readonly name?: string
  readonly scheduler: PartScheduler
  readonly key: string
  readonly plan: RuleSet
  readonly cost: number
}
