import type { Awaitable } from '../../awaitable.js'
import { platform } from '../../platform.js'
import type { Pulse } from '../../pulse.js'
import { sharedListener } from '../../shared-listener.js'
import type { Decision } from '../decision.js'
import type { Turn } from './turn.js'
import type { WaitingPart } from './waiting-part.js'

/** Charges a call's parts, all or none, but for those left undefined. It answers with a decision for each. */
export type Charge = (parts: readonly (WaitingPart | undefined)[]) => Awaitable<readonly Decision[]>

export interface WaitTerms {
  readonly signal: AbortSignal | undefined
  /** The most calls that may wait in this call's queue. */
  readonly maxQueue: number
  /** Higher goes first. Default 0. */
  readonly priority?: number
  /** Whose call it is. Default '', the tenant that calls without one share. */
  readonly tenant?: string
  /** For a call whose exact start does not matter: how much sooner than its delay it may go on, with no last check. */
  readonly slackMs: number
  /** For work of one part that can be split: the cost to ask for after this denial, no more than before. */
  readonly shrink?: (denial: Decision) => number
}

export interface ScheduledCall extends WaitTerms {
  readonly parts: readonly WaitingPart[]
  readonly charge: Charge
}

const whenAborted = sharedListener<AbortSignal>((signal, listener) => signal.addEventListener('abort', listener))

/** A call in a wait queue. It keeps its caller's `AsyncLocalStorage` for the work. */
export class Waiter extends platform.AsyncScope {
  ahead: Waiter | undefined
  behind: Waiter | undefined
  readonly call: ScheduledCall
  readonly start: (decisions: readonly Decision[]) => void
  readonly reject: (reason: unknown) => void
  readonly priority: number
  parts: readonly WaitingPart[]
  /** One for each part, once all have admitted the call. */
  turns: readonly Turn[] | undefined
  /** Whether it is known to have to wait, and so counts toward `maxQueue`. */
  waiting = false
  left = false
  stopListening: (() => void) | undefined
  /** Set where only its own request may ask the store for it, and start it. */
  pulse: Pulse | undefined

  constructor(call: ScheduledCall, start: (decisions: readonly Decision[]) => void, reject: (reason: unknown) => void) {
    super('SpillwayWaiter')
    this.call = call
    this.start = start
    this.reject = reject
    this.priority = call.priority ?? 0
    this.parts = call.parts
  }

  get tenant(): string {
    return this.call.tenant ?? ''
  }

  /** Leaves its turns to other calls, or refunds them. */
  abandon(turns: readonly (Turn | undefined)[] = this.turns ?? []): void {
    this.turns = undefined
    this.parts.forEach(({ scheduler, key }, index) => {
      const turn = turns[index]
      if (turn) scheduler.abandon(key, turn)
    })
  }

  /** Takes on the overrides that are now in force. Returns whether they change its numbers. */
  replan(): boolean {
    const before = this.parts
    this.parts = before.map((part) => ({ ...part, plan: part.scheduler.source.planFor(part.key, part.plan) }))
    return this.parts.some(({ plan }, index) => !plan.hasNumbersOf(before[index].plan))
  }

  onAbort(listener: () => void): void {
    this.stopListening = this.call.signal && whenAborted(this.call.signal, listener)
  }
}
