import { type Awaitable, andThen, guarded, isPending } from '../../awaitable.js'
import type { Decision } from '../decision.js'
import type { Shared } from './scheduler.js'
import { cancel, type TimedReservation } from './timed-reservation.js'
import { WaitQueue } from './wait-queue.js'
import type { Waiter } from './waiter.js'

/**
 * A call asks this long before the one ahead of it starts. Asking later would lose rate to the timers' coarseness;
 * asking sooner would make reservations for calls that may yet be aborted.
 */
const LOOK_AHEAD_MS = 20
/** Another process may reset or refund a shared key, and cannot wake those who wait here. */
const LONGEST_SHARED_PAUSE_MS = 5000
const NEVER = Number.POSITIVE_INFINITY

/**
 * Moves one key's queue along. It does two things, in call order: it asks the store for reservations, and it starts
 * the calls whose time has come. Nothing comes between the last check of a call and the start of its work.
 */
export class KeyScheduler {
  readonly #key: string
  readonly #shared: Shared
  readonly #queue: WaitQueue
  readonly #onEmpty: () => void
  /** The call that the store is deciding. */
  #asking: Waiter | undefined
  /** The call that was last denied, and when it asks again. */
  #denied: { readonly waiter: Waiter; readonly until: number } | undefined
  /** Counts the times that room was made, which outdates a denial that is on its way. */
  #timesFreed = 0
  /** How long past its delay the first call is held back. */
  #heldMs = 0
  #checkingBlock = false
  /** When the store said that the key has no block. It holds for that millisecond and the next, within one advance. */
  #unblockedAt = -NEVER
  /** Whether an answer was ignored for coming late. The next is not, or a process that always stalls would start nothing. */
  #doubted = false
  #advancing = false
  #advanceQueued = false
  /** Whether other keys get their turn before the next step. */
  #yielding = false
  #timer: { readonly at: number; readonly cancel: () => void } | undefined

  constructor(key: string, shared: Shared, onEmpty: () => void) {
    this.#key = key
    this.#shared = shared
    this.#queue = new WaitQueue(shared.totals)
    this.#onEmpty = onEmpty
  }

  /** Asks the store at once if it is the call's turn, but never starts work before it returns. */
  add(waiter: Waiter): void {
    this.#queue.join(waiter)
    waiter.onAbort(() => {
      // The store's answer may be a charge, which is given back before the caller hears.
      if (waiter !== this.#asking) this.#dropIfAborted(waiter)
      this.#advanceSoon()
    })
    this.#advanceSoon()
    if (this.#advancing || this.#queue.nextToAsk !== waiter) return
    this.#advancing = true
    this.#askNext()
    this.#unblockedAt = -NEVER
    this.#advancing = false
  }

  /** Some of the key's allowance has been given back. */
  wake(): void {
    this.#timesFreed++
    this.#denied = undefined
    this.#advanceSoon()
  }

  #advanceSoon(): void {
    if (this.#advanceQueued) return
    this.#advanceQueued = true
    void Promise.resolve().then(() => {
      this.#advanceQueued = false
      this.#advance()
    })
  }

  #advance(): void {
    this.#advancing = true
    let nextAt = 0
    while (nextAt === 0 && !this.#yielding) {
      nextAt = this.#startFirst()
      if (nextAt > 0) nextAt = Math.min(nextAt, this.#askNext())
    }
    this.#unblockedAt = -NEVER
    this.#advancing = false
    if (this.#yielding && this.#queue.first) this.#advanceSoon()
    else this.#setTimer(this.#yielding ? NEVER : Math.ceil(nextAt))
    this.#yielding = false
    if (this.#queue.first === undefined) this.#onEmpty()
  }

  /** One step toward the first call's start. Returns the time for the next step: 0 for at once. */
  #startFirst(): number {
    const { source, clock, roundTrips } = this.#shared
    const waiter = this.#queue.first
    this.#heldMs = 0
    if (waiter?.reservation === undefined) return NEVER
    if (this.#dropIfAborted(waiter)) return 0
    const now = clock.now()
    const reservation = this.#moveUp(waiter, waiter.reservation, now)
    const { slackMs } = waiter.call
    const exact = slackMs === 0
    const readyAt = exact ? this.#shared.readyAt(this.#key, reservation, now) : reservation.dueAt - slackMs
    if (readyAt > now) {
      if (!this.#makeWait(waiter)) return 0
      if (!exact) return readyAt
      this.#heldMs = readyAt - reservation.dueAt
      // The check for a block is sent ahead, so that its round trip costs no rate.
      const checkAt = readyAt - roundTrips.leastMs
      // A store that is down answers at once, too early to count.
      return checkAt > now ? checkAt : this.#checkBlock(waiter) || readyAt
    }
    if (exact && now - this.#unblockedAt > 1) return this.#checkBlock(waiter)

    this.#queue.leave(waiter)
    if (exact) this.#shared.started(this.#key, reservation, now)
    waiter.runInAsyncScope(waiter.start, undefined, reservation.decision)
    // The work may have blocked the key, or computed until the next call is due, and so keep other keys waiting.
    // Beginning afresh costs a memory store next to nothing. A shared store's round trips let the others in anyway.
    this.#yielding = exact && source.synchronous
    return 0
  }

  /** Swaps the call's reservation for an earlier one that was abandoned, if there is one. */
  #moveUp(waiter: Waiter, own: TimedReservation, now: number): TimedReservation {
    const earlier = this.#shared.abandoned.take(this.#key, own, now)
    if (earlier) this.#shared.abandoned.add(this.#key, own)
    waiter.reservation = earlier ?? own
    return waiter.reservation
  }

  #checkBlock(waiter: Waiter): number {
    if (this.#checkingBlock) return NEVER
    const { source, clock } = this.#shared
    const askedAt = clock.now()
    this.#checkingBlock = true
    const answered = this.#request(
      () => source.blockedMs(this.#key),
      (blockedMs) => {
        this.#checkingBlock = false
        if (blockedMs > 0) this.#withdrawReservations(clock.now() + blockedMs)
        else this.#noteUnblocked(askedAt)
      },
      (error) => {
        this.#checkingBlock = false
        this.#drop(waiter, error)
      },
    )
    return answered ? 0 : NEVER
  }

  #noteUnblocked(askedAt: number): void {
    const now = this.#shared.clock.now()
    const prompt = this.#shared.source.synchronous || this.#shared.roundTrips.add(now - askedAt)
    this.#doubted = !prompt && !this.#doubted
    if (!this.#doubted) this.#unblockedAt = now
  }

  /** The calls ask again, in order. A reservation that falls after the block is still good for one of them. */
  #withdrawReservations(blockedUntil: number): void {
    for (let waiter = this.#queue.first; waiter?.reservation; waiter = waiter.behind) {
      if (waiter.reservation.dueAt < blockedUntil) cancel(waiter.reservation)
      else this.#shared.abandoned.add(this.#key, waiter.reservation)
      waiter.reservation = undefined
    }
    this.#queue.nextToAsk = this.#queue.first
  }

  /** One step toward the next reservation. Returns the time for the next step: 0 for at once. */
  #askNext(): number {
    const { source, clock, abandoned, roundTrips } = this.#shared
    const waiter = this.#queue.nextToAsk
    if (waiter === undefined || this.#asking) return NEVER
    if (this.#dropIfAborted(waiter)) return 0
    const askedAt = clock.now()
    const { ahead, call, cost } = waiter
    const aheadStartsAt = ahead?.reservation ? ahead.reservation.dueAt - ahead.call.slackMs + this.#heldMs : 0
    const retryAt = this.#denied?.waiter === waiter ? this.#denied.until : 0
    const askAt = Math.max(retryAt, aheadStartsAt - LOOK_AHEAD_MS - roundTrips.leastMs)
    if (askAt > askedAt) return askAt

    // A delay cannot be taken back, so a call that may not wait must not be offered one.
    const plan = this.#queue.refusalOf(waiter) ? call.plan.undelayed : call.plan
    const spare = abandoned.take(this.#key, { plan, cost }, askedAt)
    if (spare) {
      this.#reserve(waiter, spare)
      return 0
    }
    const timesFreed = this.#timesFreed
    this.#asking = waiter
    const answered = this.#request(
      () => waiter.runInAsyncScope(() => source.consume(this.#key, plan, cost, true)),
      (decision) => {
        this.#asking = undefined
        if (decision.allowed) {
          this.#noteUnblocked(askedAt)
          this.#reserve(waiter, { decision, plan, cost, askedAt, dueAt: clock.now() + decision.delayMs })
        } else if (!this.#dropIfAborted(waiter) && timesFreed === this.#timesFreed) this.#deny(waiter, decision)
      },
      (error) => {
        this.#asking = undefined
        this.#drop(waiter, error)
      },
    )
    return answered ? 0 : NEVER
  }

  #reserve(waiter: Waiter, reservation: TimedReservation): void {
    // While the store decided, the call may have been refused, or a block may have sent those ahead back to ask again.
    if (waiter === this.#queue.nextToAsk) {
      waiter.reservation = reservation
      this.#queue.nextToAsk = waiter.behind
    } else this.#shared.abandoned.add(this.#key, reservation)
    if (this.#dropIfAborted(waiter)) return
    if (reservation.dueAt - waiter.call.slackMs > this.#shared.clock.now()) this.#makeWait(waiter)
  }

  #deny(waiter: Waiter, denial: Decision): void {
    const smaller = waiter.call.shrink?.(denial) ?? waiter.cost
    if (smaller < waiter.cost) waiter.cost = smaller
    else if (this.#makeWait(waiter)) {
      const { source, clock } = this.#shared
      const pauseMs = Math.min(denial.retryAfterMs, source.synchronous ? NEVER : LONGEST_SHARED_PAUSE_MS)
      this.#denied = { waiter, until: clock.now() + pauseMs }
    }
  }

  /** Returns whether the store answered at once. If it did not, its answer advances the queue. */
  #request<Answer>(
    ask: () => Awaitable<Answer>,
    onAnswer: (answer: Answer) => void,
    onError: (error: unknown) => void,
  ): boolean {
    let pending = false
    const thenAdvance =
      <Value>(handle: (value: Value) => void) =>
      (value: Value): void => {
        handle(value)
        if (pending) this.#advance()
      }
    pending = isPending(guarded(() => andThen(ask(), thenAdvance(onAnswer)), thenAdvance(onError)))
    return !pending
  }

  /** Returns false if the call was refused instead. */
  #makeWait(from: Waiter): boolean {
    return this.#queue.makeWait(from, (waiter, refusal) => this.#drop(waiter, refusal))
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
    if (waiter.reservation) this.#shared.abandoned.add(this.#key, waiter.reservation)
    waiter.reject(reason)
  }

  #setTimer(at: number): void {
    if (at === this.#timer?.at) return
    this.#timer?.cancel()
    const fire = (): void => {
      this.#timer = undefined
      this.#advance()
    }
    this.#timer = at === NEVER ? undefined : { at, cancel: this.#shared.clock.at(at, fire) }
  }
}
