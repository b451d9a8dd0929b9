import { LRUCache } from 'lru-cache'
import { type Awaitable, andThen } from '../../awaitable.js'
import { sharedByCopies } from '../../copies.js'
import type { Reservation } from '../../stores/reservation.js'
import { isCounted, reservationOf } from '../decide.js'
import type { Decision } from '../decision.js'
import { AbandonedTurns } from './abandoned-turns.js'
import { checkCanPass } from './never-admitted.js'
import { QueueRunner } from './queue-runner.js'
import { RoundTrips } from './round-trips.js'
import { StartHistory } from './start-history.js'
import { cancel, type Turn } from './turn.js'
import type { Totals } from './wait-queue.js'
import { type ScheduledCall, Waiter, type WaitTerms } from './waiter.js'
import type { DecisionSource, PartScheduler, WaitingPart } from './waiting-part.js'

/** A call that waits for one key of one limiter. */
export interface KeyCall extends WaitTerms, Omit<WaitingPart, 'scheduler'> {}

type OwnPart = WaitingPart & { readonly scheduler: Scheduler }

const MAX_HISTORIES = 10_000

const made = sharedByCopies('schedulers', () => ({ count: 0 }))

/**
 * Lets calls wait until a limiter admits them, and knows for each of its keys who waits and what has really started.
 * Calls for the same set of keys share a queue. One that spans limiters is kept by one of them, and woken by all.
 * They may come from different copies of the core, so none reads another's private fields.
 */
export class Scheduler implements PartScheduler {
  readonly source: DecisionSource
  readonly id: number = made.count++
  readonly #totals: Totals = { calls: 0, waiting: 0 }
  readonly #roundTrips = new RoundTrips()
  readonly #abandoned = new AbandonedTurns()
  /** The queues that this limiter keeps, by their set of keys. */
  readonly #kept = new Map<string, QueueRunner>()
  /** Every queue that waits for a key. The one that started a call longest ago is first. */
  readonly #waitingFor = new Map<string, Set<QueueRunner>>()
  readonly #histories = new LRUCache<string, StartHistory>({ maxSize: MAX_HISTORIES, sizeCalculation: () => 1 })
  readonly #refunds = new WeakMap<Reservation, (units: number) => void>()

  constructor(source: DecisionSource) {
    this.source = source
  }

  /** Calls `start` at the very moment that the call may go on, and settles as it does. `start` rejects, and never throws. */
  static scheduleAll<Result>(
    call: Omit<ScheduledCall, 'parts'> & { readonly parts: readonly OwnPart[] },
    start: (decisions: readonly Decision[]) => Awaitable<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      call.signal?.throwIfAborted()
      Scheduler.#runnerFor(call.parts).add(new Waiter(call, (decisions) => resolve(start(decisions)), reject))
    })
  }

  /** `scheduleAll` for one key of this limiter. */
  schedule<Result>(call: KeyCall, start: (decision: Decision) => Awaitable<Result>): Promise<Result> {
    if (this.source.loading) return this.source.loading.then(() => this.schedule(call, start))
    return new Promise((resolve) => {
      const { key, cost, signal } = call
      const plan = this.source.planFor(key, call.plan)
      signal?.throwIfAborted()
      if (this.source.dryRun) return resolve(this.#startAtOnce(call, start))
      checkCanPass({ plan, cost })
      const parts = [{ scheduler: this, key, plan, cost }]
      const charge: ScheduledCall['charge'] = ([part = parts[0]]) =>
        andThen(this.source.consume(key, part.plan, part.cost, true), (decision) => [decision])
      resolve(Scheduler.scheduleAll({ ...call, parts, charge }, ([decision]) => start(decision)))
    })
  }

  /** Resolves when the call may go on, for a caller to whom the exact moment does not matter. */
  admit(call: KeyCall): Promise<Decision> {
    return this.schedule(call, (decision) => decision)
  }

  refunded(reservation: Reservation, units: number): void {
    this.#refunds.get(reservation)?.(units)
    this.wake(reservation.key)
  }

  reset(key: string): void {
    this.#abandoned.forget(key)
    this.#histories.delete(key)
    this.wake(key)
  }

  /** Some of the key's allowance has been given back. */
  wake(key: string): void {
    for (const runner of this.#waitingFor.get(key) ?? []) runner.wake(this, key)
  }

  /** The overrides have changed. */
  replan(): void {
    for (const runners of this.#waitingFor.values()) for (const runner of runners) runner.replan()
  }

  abandon(key: string, turn: Turn): void {
    if (this.source.dryRun) cancel(turn)
    else this.#abandoned.add(key, turn)
  }

  /** An abandoned turn that suits the part, and is due at `from` or later. */
  takeAbandoned(part: WaitingPart, now: number, from: number): Turn | undefined {
    return this.#abandoned.take(part.key, part, now, from, Number.POSITIVE_INFINITY)
  }

  /** Swaps a turn for an earlier one that was abandoned, if there is one. */
  moveUp(key: string, own: Turn, now: number): Turn {
    const earlier = this.#abandoned.take(key, own, now, 0, own.dueAt)
    if (earlier) this.#abandoned.add(key, own)
    return earlier ?? own
  }

  /** When a turn may be used, given when the key's earlier calls really started. */
  readyAt(key: string, turn: Turn, now: number): number {
    return (counts(turn) ? this.#histories.get(key)?.readyAt(turn, now) : undefined) ?? turn.dueAt
  }

  started(key: string, turn: Turn, now: number, runner: QueueRunner): void {
    // Queues that share the key take it in turns to be woken first.
    const runners = this.#waitingFor.get(key)
    if (runners && runners.size > 1 && runners.delete(runner)) runners.add(runner)
    const reservation = reservationOf(turn.decision)
    if (reservation === undefined || !counts(turn) || this.source.dryRun) return
    const history = this.#histories.get(key) ?? new StartHistory()
    this.#histories.set(key, history)
    this.#refunds.set(reservation, history.add(turn, now))
  }

  async #startAtOnce<Result>(call: KeyCall, start: (decision: Decision) => Awaitable<Result>): Promise<Result> {
    const decision = await this.source.consume(call.key, call.plan, call.cost, true)
    if (call.signal?.aborted) await Promise.all([decision.settle(0), decision.release()])
    call.signal?.throwIfAborted()
    return start(decision)
  }

  static #runnerFor(parts: readonly OwnPart[]): QueueRunner {
    // A limiter on a shared store keeps the queue if there is one, since it knows how long a round trip takes.
    const schedulers = parts.map(({ scheduler }) => scheduler).sort((one, other) => one.id - other.id)
    const keeper = schedulers.find(({ source }) => !source.synchronous) ?? schedulers[0]
    return keeper.keep(parts)
  }

  /** The queue for the parts' set of keys. */
  keep(parts: readonly OwnPart[]): QueueRunner {
    const name = JSON.stringify(parts.map(({ scheduler, key }) => `${scheduler.id}:${key}`).sort())
    const existing = this.#kept.get(name)
    if (existing) return existing
    const runner: QueueRunner = new QueueRunner(this.source.synchronous, this.#roundTrips, this.#totals, () => {
      // A late answer can reach one that has been replaced.
      if (this.#kept.get(name) !== runner) return
      this.#kept.delete(name)
      for (const { scheduler, key } of parts) scheduler.stopWaking(key, runner)
    })
    this.#kept.set(name, runner)
    for (const { scheduler, key } of parts) scheduler.startWaking(key, runner)
    return runner
  }

  startWaking(key: string, runner: QueueRunner): void {
    this.#waitingFor.set(key, (this.#waitingFor.get(key) ?? new Set<QueueRunner>()).add(runner))
  }

  stopWaking(key: string, runner: QueueRunner): void {
    const runners = this.#waitingFor.get(key)
    runners?.delete(runner)
    if (runners?.size) return
    this.#waitingFor.delete(key)
    this.#abandoned.cancelRefundable(key)
  }
}

function counts({ cost, decision }: Turn): boolean {
  return cost > 0 && isCounted(decision)
}

/** Made on first use, and not by the engine, since most programs never make a call wait and their bundles can lack this code. */
export function schedulerOf(engine: DecisionSource & { scheduler: Scheduler | undefined }): Scheduler {
  engine.scheduler ??= new Scheduler(engine)
  return engine.scheduler
}
