import { AsyncResource } from 'node:async_hooks'
import type { RuleSet } from '../../policies/rule-set.js'
import { sharedListener } from '../../shared-listener.js'
import type { Decision } from '../decision.js'
import type { TimedReservation } from './timed-reservation.js'

export interface ScheduledCall {
  readonly key: string
  readonly plan: RuleSet
  readonly cost: number
  readonly signal: AbortSignal | undefined
  /** The most calls that may wait for this key. */
  readonly maxQueue: number
  /** For a call whose exact start does not matter: how much sooner than its delay it may go on, with no last check. */
  readonly slackMs: number
  /** For work that can be split: the cost to ask for after this denial, no more than before. */
  readonly shrink?: (denial: Decision) => number
}

const whenAborted = sharedListener<AbortSignal>((signal, listener) => signal.addEventListener('abort', listener))

/** A call in a wait queue. As an async resource, it keeps its caller's `AsyncLocalStorage` for the work. */
export class Waiter extends AsyncResource {
  ahead: Waiter | undefined
  behind: Waiter | undefined
  readonly call: ScheduledCall
  readonly start: (decision: Decision) => void
  readonly reject: (reason: unknown) => void
  cost: number
  reservation: TimedReservation | undefined
  /** Whether it is known to have to wait, and so counts toward `maxQueue`. */
  waiting = false
  left = false
  stopListening: (() => void) | undefined

  constructor(call: ScheduledCall, start: (decision: Decision) => void, reject: (reason: unknown) => void) {
    super('SpillwayWaiter')
    this.call = call
    this.start = start
    this.reject = reject
    this.cost = call.cost
  }

  onAbort(listener: () => void): void {
    this.stopListening = this.call.signal && whenAborted(this.call.signal, listener)
  }
}
