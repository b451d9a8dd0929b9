import type { StoreResult } from '../../accounting/result.js'
import { type Awaitable, guarded, isPending } from '../../awaitable.js'
import { SpillwayError } from '../../errors.js'
import type { Rule } from '../../policies/policy.js'
import type { Reservation } from '../reservation.js'
import { type Ledger, openLedger, type SharedLedger } from '../store.js'

/** What to do while the store is down: limit in this process, admit everything, or deny everything. */
export type StoreErrorMode = 'local' | 'allow' | 'deny'

export const STORE_ERROR_MODES: readonly StoreErrorMode[] = ['local', 'allow', 'deny']

/** A guess, for `'deny'`. */
const RETRY_AFTER_MS = 1000

/** Hears of each outage that a limiter runs into. */
export interface OutageWatcher {
  readonly down: (error: Error) => void
  readonly up: () => void
}

/** Stands in front of a ledger that can fail, so that a decision is always made. */
export class Failover implements Ledger {
  protected readonly shared: SharedLedger
  readonly #local: Ledger
  readonly #mode: StoreErrorMode
  readonly #watcher: OutageWatcher | undefined

  constructor(shared: SharedLedger, limiterName: string, mode: StoreErrorMode, watcher?: OutageWatcher) {
    this.shared = shared
    this.#local = shared.state.fallback[openLedger](limiterName)
    this.#mode = mode
    this.#watcher = watcher
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    return this.#ask(key, rules, cost, (ledger) => ledger.consume(key, rules, cost, slotId))
  }

  peek(key: string, rules: readonly Rule[], cost: number): Awaitable<StoreResult> {
    return this.#ask(key, rules, cost, (ledger) => ledger.peek(key, rules, cost))
  }

  settle(reservation: Reservation, cost: number): Awaitable<void> {
    // Usage that the store missed can still count here, but a refund is for the ledger that made the charge.
    const locally = (): Awaitable<void> =>
      this.#mode === 'local' && (reservation.degraded || cost > reservation.cost)
        ? this.#local.settle(reservation, cost)
        : undefined
    if (reservation.degraded) return locally()
    return guarded(() => this.shared.settle(reservation, cost), locally)
  }

  // Slots are tended even during an outage: that is safe to repeat, and a short outage then costs no slot.
  renew(reservation: Reservation, rule: Rule): Awaitable<boolean> {
    return guarded(
      () => this.#keeperOf(reservation).renew(reservation, rule),
      () => true,
    )
  }

  release(reservation: Reservation, rule: Rule): Awaitable<void> {
    const released = guarded(
      () => this.#keeperOf(reservation).release(reservation, rule),
      () => undefined,
    )
    return this.shared.outageOf(reservation.key) ? undefined : released
  }

  block(key: string, milliseconds: number): Promise<void> {
    return this.#command('block', key, (ledger) => ledger.block(key, milliseconds))
  }

  /** Blocks the key in this process if the store is down. */
  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    const order = (ledger: Ledger): Awaitable<void> => ledger.penalize(key, rules, earners)
    return this.#command('block', key, order).catch(() => order(this.#local))
  }

  unblock(key: string): Promise<void> {
    return this.#command('unblock', key, (ledger) => ledger.unblock(key))
  }

  /** Not repeated here, where the window would end at another time and an outage starts a new count anyway. */
  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#command('grant', key, (ledger) =>
      ledger === this.shared ? ledger.grant(key, rule, units) : undefined,
    )
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    return this.#command('reset', key, (ledger) => ledger.reset(key, rules))
  }

  #keeperOf({ degraded }: Reservation): Ledger {
    return degraded ? this.#local : this.shared
  }

  #ask(
    key: string,
    rules: readonly Rule[],
    cost: number,
    question: (ledger: Ledger) => Awaitable<StoreResult>,
  ): Awaitable<StoreResult> {
    if (this.shared.outageOf(key)) return this.#degraded(rules, cost, question)
    const result = question(this.shared)
    return isPending(result) ? result.then(undefined, () => this.#degraded(rules, cost, question)) : result
  }

  #degraded(rules: readonly Rule[], cost: number, question: (ledger: Ledger) => Awaitable<StoreResult>): StoreResult {
    this.#reportOutage()
    if (this.#mode === 'local') {
      // A copy, since the memory ledger reuses its result and this one may be read later.
      const { ruleResults, allowed, blockedMs } = question(this.#local) as StoreResult
      return { ruleResults: rules.map((_, index) => ({ ...ruleResults[index] })), allowed, blockedMs, degraded: true }
    }
    const waitMs = this.#mode === 'deny' && cost > 0 ? RETRY_AFTER_MS : 0
    const ruleResults = rules.map((rule) => ({
      waitMs,
      delayMs: 0,
      usedUnits: 0,
      remaining: waitMs ? 0 : rule.capacity,
      resetMs: waitMs,
      refillMs: waitMs,
      generation: 0,
      time: 0,
      used: 0,
    }))
    return { ruleResults, allowed: waitMs === 0 || rules.length === 0, blockedMs: 0, degraded: true, uncounted: true }
  }

  /** The breaker knows of a limiter only during an outage, so a store keeps none alive. */
  #reportOutage(): void {
    const { outage, onRecovery } = this.shared.state.breaker
    if (!outage || !this.#watcher || onRecovery.has(this.#watcher.up)) return
    onRecovery.add(this.#watcher.up)
    this.#watcher.down(outage)
  }

  /** Carries out an order in the shared store, and then here too, so that it holds during a later outage. */
  async #command(name: string, key: string, order: (ledger: Ledger) => Awaitable<void>): Promise<void> {
    try {
      const outage = this.shared.outageOf(key)
      if (outage) throw outage
      await order(this.shared)
    } catch (cause) {
      this.#reportOutage()
      throw new SpillwayError('SPILLWAY_STORE_DOWN', `The ${name} failed because the store is down: try again.`, {
        cause,
      })
    }
    order(this.#local)
  }
}
