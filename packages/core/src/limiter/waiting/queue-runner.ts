import { type Awaitable, allOf, andThen, guarded, isPending } from '../../awaitable.js'
import { SpillwayError } from '../../errors.js'
import { platform } from '../../platform.js'
import { Pulse } from '../../pulse.js'
import type { Decision } from '../decision.js'
import { AllClear } from './all-clear.js'
import { finalRefusal, needsGrant, neverAdmitted } from './never-admitted.js'
import type { RoundTrips } from './round-trips.js'
import { clock } from './steady-clock.js'
import { cancel, dueAtOf, type Turn } from './turn.js'
import { type Totals, WaitQueue } from './wait-queue.js'
import type { Waiter } from './waiter.js'
import type { PartScheduler, WaitingPart } from './waiting-part.js'
import { WakeUp } from './wake-up.js'

/**
 * A call asks this long before the one ahead of it starts. Asking later would lose rate to the timers' coarseness;
 * asking sooner would make turns for calls that may yet be aborted.
 */
const LOOK_AHEAD_MS = 20
/** Another process may reset or refund a shared key, and cannot wake those who wait here. */
const LONGEST_SHARED_PAUSE_MS = 5000
const NEVER = Number.POSITIVE_INFINITY

/**
 * Moves one queue along. It does two things, in the queue's order: it asks the store for turns, and it starts
 * the calls whose time has come. Nothing comes between the last check of a call and the start of its work.
 */
export class QueueRunner {
  /** Whether every part's store is in this process. */
  readonly #synchronous: boolean
  readonly #roundTrips: RoundTrips
  readonly #queue: WaitQueue
  readonly #allClear: AllClear
  readonly #wakeUp = new WakeUp(() => this.#advance())
  readonly #onEmpty: () => void
  /** The call that was last denied, by which parts, and when it asks again. */
  #denied: { readonly waiter: Waiter; readonly by: readonly WaitingPart[]; readonly until: number } | undefined
  /** Counts the times that room was made, which outdates a denial that is on its way. */
  #timesFreed = 0
  /** How long past its delay the first call is held back. */
  #heldMs = 0
  /** The call for which the store is being asked about a block. */
  #checkingBlock: Waiter | undefined
  /** The call in whose request the queue is advancing, if that is known. */
  #advancingIn: Waiter | undefined
  #advancing = false
  /** Whether other keys get their turn before the next step. */
  #yielding = false

  constructor(synchronous: boolean, roundTrips: RoundTrips, totals: Totals, onEmpty: () => void) {
    this.#synchronous = synchronous
    this.#roundTrips = roundTrips
    this.#queue = new WaitQueue(totals, (waiter, refusal) => {
      this.#drop(waiter, refusal)
      if (!this.#advancing) this.#wakeUp.soon()
    })
    this.#allClear = new AllClear(synchronous ? undefined : roundTrips)
    this.#onEmpty = onEmpty
  }

  /** Asks the store at once if it is the call's turn, but never starts work before it returns. */
  add(waiter: Waiter): void {
    if (platform.endsWithRequest) this.#joinWithPulse(waiter)
    else this.#queue.join(waiter)
    waiter.onAbort(() => {
      // The store's answer may be a charge, which is given back before the caller hears.
      if (waiter !== this.#queue.asking) this.#dropIfAborted(waiter)
      this.#wakeUp.soon()
    })
    this.#wakeUp.soon()
    if (!this.#advancing && this.#queue.nextToAsk === waiter) {
      this.#advancing = true
      this.#advancingIn = waiter
      this.#askNext()
      this.#allClear.forget()
      this.#advancing = false
    }
    for (const part of waiter.parts) if (needsGrant(part)) this.#dropUnlessGranted(waiter, part)
  }

  /** The pulse comes first, since making one clears the queue of cancelled requests. */
  #joinWithPulse(waiter: Waiter): void {
    const onSilence = (): void => {
      this.#drop(waiter, new SpillwayError('SPILLWAY_OVERLOADED', 'The request stalled, so the call left its queue.'))
      this.#wakeUp.soon()
    }
    waiter.pulse = new Pulse(() => this.#advance(waiter), onSilence)
    try {
      this.#queue.join(waiter)
    } catch (refusal) {
      waiter.pulse.stop()
      throw refusal
    }
  }

  /** Returns whether the next step is left to the call's own request. */
  #leaveTo(waiter: Waiter): boolean {
    if (waiter.pulse === undefined || waiter === this.#advancingIn) return false
    waiter.pulse.nudge()
    return true
  }

  /** A call that costs more than a fixed window's limit, and has no grant for it, need not wait its turn to hear so. */
  #dropUnlessGranted(waiter: Waiter, { scheduler, key, plan, cost }: WaitingPart): void {
    const undecided = (): boolean => !waiter.left && !waiter.turns && waiter !== this.#queue.asking
    if (!undecided()) return
    this.#request(
      waiter,
      () => scheduler.source.neverAdmitting(key, plan, cost),
      (rule) => {
        if (rule && undecided()) this.#drop(waiter, neverAdmitted(rule, cost))
      },
      (error) => this.#drop(waiter, error),
    )
  }

  /** Some of the key's allowance has been given back. */
  wake(scheduler: PartScheduler, key: string): void {
    this.#timesFreed++
    if (this.#denied?.by.some((part) => part.scheduler === scheduler && part.key === key)) this.#denied = undefined
    this.#wakeUp.soon()
  }

  /** Gives each call the numbers that are now in force. If those differ, no turn or denial holds any more. */
  replan(): void {
    let changed = false
    for (const waiter of this.#queue) changed = waiter.replan() || changed
    if (!changed) return
    this.#withdrawTurns(NEVER)
    this.#timesFreed++
    this.#denied = undefined
    this.#wakeUp.soon()
  }

  #advance(inRequestOf?: Waiter): void {
    this.#advancing = true
    this.#advancingIn = inRequestOf
    let nextAt = 0
    while (nextAt === 0 && !this.#yielding) {
      nextAt = this.#startFirst()
      if (nextAt > 0) nextAt = Math.min(nextAt, this.#askNext())
    }
    this.#allClear.forget()
    this.#advancing = false
    if (this.#yielding && this.#queue.first) this.#wakeUp.soon()
    else this.#wakeUp.at(this.#yielding ? NEVER : Math.ceil(nextAt))
    this.#yielding = false
    if (this.#queue.first === undefined) this.#onEmpty()
  }

  /** One step toward the first call's start. Returns the time for the next step: 0 for at once. */
  #startFirst(): number {
    const waiter = this.#queue.first
    this.#heldMs = 0
    if (waiter?.turns === undefined) return NEVER
    if (this.#dropIfAborted(waiter)) return 0
    const now = clock.now()
    const { parts } = waiter
    const turns = waiter.turns.map((turn, index) => parts[index].scheduler.moveUp(parts[index].key, turn, now))
    waiter.turns = turns
    const dueAt = dueAtOf(turns)
    const { slackMs } = waiter.call
    const exact = slackMs === 0
    const readyAt = exact
      ? Math.max(...parts.map(({ scheduler, key }, index) => scheduler.readyAt(key, turns[index], now)))
      : dueAt - slackMs
    if (readyAt > now) {
      if (!this.#queue.makeWait(waiter)) return 0
      if (!exact) return readyAt
      this.#heldMs = readyAt - dueAt
      // The check for a block is sent ahead, so that its round trip costs no rate.
      const checkAt = readyAt - this.#roundTrips.leastMs
      // A store that is down answers at once, too early to count.
      return checkAt > now ? checkAt : this.#checkBlock(waiter) || readyAt
    }
    if (exact && !this.#allClear.holdsAt(now)) return this.#checkBlock(waiter)
    if (this.#leaveTo(waiter)) return NEVER

    this.#queue.leave(waiter)
    if (exact)
      for (const [index, { scheduler, key }] of parts.entries()) scheduler.started(key, turns[index], now, this)
    waiter.runInAsyncScope(
      waiter.start,
      undefined,
      turns.map(({ decision }) => decision),
    )
    // The work has just run, and may have blocked the key or taken long. So with a memory store the loop stops here,
    // lets other keys' queues run, and checks for a block again. With a shared store they run during its round trips.
    this.#yielding = exact && this.#synchronous
    return 0
  }

  #checkBlock(waiter: Waiter): number {
    if (this.#checkingBlock || this.#leaveTo(waiter)) return NEVER
    const askedAt = clock.now()
    this.#checkingBlock = waiter
    const answered = this.#request(
      waiter,
      () => allOf(waiter.parts.map(({ scheduler: { source }, key }) => (source.dryRun ? 0 : source.blockedMs(key)))),
      (blocks) => {
        const blockedMs = Math.max(...blocks)
        if (this.#checkingBlock === waiter) this.#checkingBlock = undefined
        if (blockedMs > 0) this.#withdrawTurns(clock.now() + blockedMs)
        else this.#allClear.note(askedAt)
      },
      (error) => {
        if (this.#checkingBlock === waiter) this.#checkingBlock = undefined
        this.#drop(waiter, error)
      },
    )
    return answered ? 0 : NEVER
  }

  /** The calls ask again, in order. A turn that falls after the block is still good for one of them. */
  #withdrawTurns(blockedUntil: number): void {
    for (let waiter = this.#queue.first; waiter?.turns; waiter = waiter.behind) {
      for (const turn of waiter.turns) if (turn.dueAt < blockedUntil) cancel(turn)
      waiter.abandon(waiter.turns.map((turn) => (turn.dueAt < blockedUntil ? undefined : turn)))
    }
    this.#queue.nextToAsk = this.#queue.first
  }

  /** One step toward the next turn. Returns the time for the next step: 0 for at once. */
  #askNext(): number {
    const waiter = this.#queue.nextToAsk
    if (waiter === undefined || this.#queue.asking) return NEVER
    if (this.#dropIfAborted(waiter)) return 0
    const askedAt = clock.now()
    const { ahead } = waiter
    const aheadDueAt = dueAtOf(ahead?.turns ?? [])
    const aheadStartsAt = ahead ? aheadDueAt - ahead.call.slackMs + this.#heldMs : 0
    const retryAt = this.#denied?.waiter === waiter ? this.#denied.until : 0
    const askAt = Math.max(retryAt, aheadStartsAt - LOOK_AHEAD_MS - this.#roundTrips.leastMs)
    if (askAt > askedAt) return askAt
    if (this.#leaveTo(waiter)) return NEVER

    // A delay cannot be taken back, so a call that may not wait must not be offered one.
    const parts = this.#queue.mayWait(waiter)
      ? waiter.parts
      : waiter.parts.map((part) => ({ ...part, plan: part.plan.undelayed }))
    const spares = parts.map((part) => part.scheduler.takeAbandoned(part, askedAt, aheadDueAt))
    if (!spares.every((spare) => spare !== undefined)) return this.#ask(waiter, parts, spares, askedAt) ? 0 : NEVER
    this.#admit(waiter, spares)
    return 0
  }

  /** Asks the store for the parts that have no spare turn. Returns whether it answered at once. */
  #ask(waiter: Waiter, parts: readonly WaitingPart[], spares: readonly (Turn | undefined)[], askedAt: number): boolean {
    const timesFreed = this.#timesFreed
    this.#queue.asking = waiter
    return this.#request(
      waiter,
      () =>
        waiter.runInAsyncScope(
          waiter.call.charge,
          undefined,
          parts.map((part, index) => (spares[index] ? undefined : part)),
        ),
      (decisions) => {
        if (this.#queue.asking === waiter) this.#queue.asking = undefined
        if (decisions.every(({ allowed }) => allowed)) {
          if (!spares.some(Boolean)) this.#allClear.note(askedAt)
          const now = clock.now()
          const turns = parts.map(({ plan, cost }, index) => {
            const decision = decisions[index]
            return spares[index] ?? { decision, plan, cost, askedAt, dueAt: now + decision.delayMs }
          })
          // An override changed while the store decided, so the delay is out of date and the call asks again.
          const outdated = turns.some(({ plan }, index) => !plan.hasNumbersOf(waiter.parts[index].plan))
          return outdated && dueAtOf(turns) > now ? turns.forEach(cancel) : this.#admit(waiter, turns)
        }
        waiter.abandon(spares)
        if (!this.#dropIfAborted(waiter) && timesFreed === this.#timesFreed) this.#deny(waiter, decisions)
      },
      (error) => {
        if (this.#queue.asking === waiter) this.#queue.asking = undefined
        waiter.abandon(spares)
        this.#drop(waiter, error)
      },
    )
  }

  #admit(waiter: Waiter, turns: readonly Turn[]): void {
    // While the store decided, the call may have been refused or overtaken, or a block may have sent those ahead back.
    if (waiter === this.#queue.nextToAsk) this.#queue.giveTurns(waiter, turns)
    else waiter.abandon(turns)
    if (this.#dropIfAborted(waiter)) return
    if (dueAtOf(turns) - waiter.call.slackMs > clock.now()) this.#queue.makeWait(waiter)
  }

  #deny(waiter: Waiter, decisions: readonly Decision[]): void {
    const [part] = waiter.parts
    const cost = waiter.call.shrink?.(decisions[0]) ?? part.cost
    const refusal = finalRefusal(waiter.parts, decisions)
    if (cost < part.cost) waiter.parts = [{ ...part, cost }]
    else if (refusal) this.#drop(waiter, refusal)
    else if (this.#queue.makeWait(waiter)) {
      const waitMs = Math.max(...decisions.map(({ retryAfterMs }) => retryAfterMs))
      const pauseMs = Math.min(waitMs, this.#synchronous ? NEVER : LONGEST_SHARED_PAUSE_MS)
      const by = waiter.parts.filter((_, index) => !decisions[index].allowed)
      this.#denied = { waiter, by, until: clock.now() + pauseMs }
    }
  }

  /** Returns whether the store answered at once. If it did not, its answer advances the queue. */
  #request<Answer>(
    waiter: Waiter,
    ask: () => Awaitable<Answer>,
    onAnswer: (answer: Answer) => void,
    onError: (error: unknown) => void,
  ): boolean {
    let pending = false
    const thenAdvance =
      <Value>(handle: (value: Value) => void) =>
      (value: Value): void => {
        handle(value)
        if (pending) this.#advance(waiter)
      }
    pending = isPending(guarded(() => andThen(ask(), thenAdvance(onAnswer)), thenAdvance(onError)))
    return !pending
  }

  /** Returns whether the call has left the queue, now or earlier. */
  #dropIfAborted(waiter: Waiter): boolean {
    const { signal } = waiter.call
    if (signal?.aborted) this.#drop(waiter, signal.reason)
    return waiter.left
  }

  #drop(waiter: Waiter, reason: unknown): void {
    if (waiter.left) return
    this.#queue.leave(waiter)
    // The store's answer may end with the call's request, so the queue does not wait for it.
    if (waiter.pulse && this.#queue.asking === waiter) this.#queue.asking = undefined
    if (waiter.pulse && this.#checkingBlock === waiter) this.#checkingBlock = undefined
    waiter.abandon()
    waiter.reject(reason)
  }
}
