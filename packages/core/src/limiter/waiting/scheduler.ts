import { LRUCache } from 'lru-cache'
import type { Awaitable } from '../../awaitable.js'
import { SpillwayError } from '../../errors.js'
import type { RuleSet } from '../../policies/rule-set.js'
import type { Reservation } from '../../stores/reservation.js'
import { type Decision, isCounted, reservationOf } from '../decision.js'
import { AbandonedReservations } from './abandoned-reservations.js'
import { KeyScheduler } from './key-scheduler.js'
import { RoundTrips } from './round-trips.js'
import { StartHistory } from './start-history.js'
import { SteadyClock } from './steady-clock.js'
import type { TimedReservation } from './timed-reservation.js'
import type { Totals } from './wait-queue.js'
import { type ScheduledCall, Waiter } from './waiter.js'

/** Where a scheduler gets its decisions. */
export interface DecisionSource {
  readonly dryRun: boolean
  /** Whether the store is in this process, and answers without a promise. */
  readonly synchronous: boolean
  consume(key: string, plan: RuleSet, cost: number, waits: true): Awaitable<Decision>
  /** What is left of the key's block; 0 if it has none. */
  blockedMs(key: string): Awaitable<number>
}

/** What the keys of one scheduler share. */
export interface Shared {
  readonly source: DecisionSource
  readonly clock: SteadyClock
  readonly totals: Totals
  readonly roundTrips: RoundTrips
  readonly abandoned: AbandonedReservations
  /** When the call may start, given when the key's earlier calls really started. */
  readyAt(key: string, reservation: TimedReservation, now: number): number
  started(key: string, reservation: TimedReservation, now: number): void
}

const MAX_HISTORIES = 10_000

/** Lets calls wait until a limiter admits them, in order for each key. */
export class Scheduler {
  readonly #shared: Shared
  readonly #keys = new Map<string, KeyScheduler>()
  readonly #histories = new LRUCache<string, StartHistory>({ maxSize: MAX_HISTORIES, sizeCalculation: () => 1 })
  readonly #refunds = new WeakMap<Reservation, (units: number) => void>()

  constructor(source: DecisionSource) {
    this.#shared = {
      source,
      clock: new SteadyClock(),
      totals: { calls: 0, waiting: 0 },
      roundTrips: new RoundTrips(),
      abandoned: new AbandonedReservations(),
      readyAt: (key, reservation, now) =>
        (counts(reservation) ? this.#histories.get(key)?.readyAt(reservation, now) : undefined) ?? reservation.dueAt,
      started: (key, reservation, now) => this.#started(key, reservation, now),
    }
  }

  /** Calls `start` at the very moment that the call may go on, and settles as it does. `start` rejects, and never throws. */
  schedule<Result>(call: ScheduledCall, start: (decision: Decision) => Awaitable<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      call.signal?.throwIfAborted()
      if (this.#shared.source.dryRun) return resolve(this.#startAtOnce(call, start))
      checkCanPass(call)
      this.#schedulerOf(call.key).add(new Waiter(call, (decision) => resolve(start(decision)), reject))
    })
  }

  /** Resolves when the call may go on, for a caller to whom the exact moment does not matter. */
  admit(call: ScheduledCall): Promise<Decision> {
    return this.schedule(call, (decision) => decision)
  }

  refunded(reservation: Reservation, units: number): void {
    this.#refunds.get(reservation)?.(units)
    this.wake(reservation.key)
  }

  reset(key: string): void {
    this.#shared.abandoned.forget(key)
    this.#histories.delete(key)
    this.wake(key)
  }

  /** Some of the key's allowance has been given back. */
  wake(key: string): void {
    this.#keys.get(key)?.wake()
  }

  async #startAtOnce<Result>(call: ScheduledCall, start: (decision: Decision) => Awaitable<Result>): Promise<Result> {
    const decision = await this.#shared.source.consume(call.key, call.plan, call.cost, true)
    if (call.signal?.aborted) await Promise.all([decision.settle(0), decision.release()])
    call.signal?.throwIfAborted()
    return start(decision)
  }

  #schedulerOf(key: string): KeyScheduler {
    const scheduler: KeyScheduler =
      this.#keys.get(key) ??
      new KeyScheduler(key, this.#shared, () => {
        // A late answer can reach one that has been replaced.
        if (this.#keys.get(key) !== scheduler) return
        this.#keys.delete(key)
        this.#shared.abandoned.cancelRefundable(key)
      })
    this.#keys.set(key, scheduler)
    return scheduler
  }

  #started(key: string, timed: TimedReservation, now: number): void {
    const reservation = reservationOf(timed.decision)
    if (reservation === undefined || !counts(timed)) return
    const history = this.#histories.get(key) ?? new StartHistory()
    this.#histories.set(key, history)
    this.#refunds.set(reservation, history.add(timed, now))
  }
}

function counts({ cost, decision }: TimedReservation): boolean {
  return cost > 0 && isCounted(decision)
}

function checkCanPass({ plan, cost }: ScheduledCall): void {
  const tooSmall = plan.rules.find((rule) => cost > rule.capacity)
  if (tooSmall === undefined) return
  const message = `A cost of ${cost} can never pass policy "${tooSmall.name}", which holds ${tooSmall.capacity}`
  throw new SpillwayError('SPILLWAY_NEVER_ADMITTED', `${message}: lower the cost, or raise the limit.`)
}
