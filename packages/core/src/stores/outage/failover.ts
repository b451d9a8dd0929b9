import type { Answer } from '../../accounting/remember.js'
import type { StoreResult } from '../../accounting/result.js'
import { type Awaitable, isPending } from '../../awaitable.js'
import { SpillwayError } from '../../errors.js'
import type { Rule } from '../../policies/policy.js'
import { warnOnce } from '../../warnings.js'
import type { Reservation } from '../reservation.js'
import type { Charge, Ledger, LedgerGroup, SharedLedger } from '../store.js'
import type { SharedState } from './shared-state.js'
import { StandIn } from './stand-in.js'

/** What to do while the store is down: carry on in this process, admit everything, or deny everything. */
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
  readonly state: SharedState
  readonly #shared: SharedLedger
  readonly #mode: StoreErrorMode
  readonly #standIn: StandIn | undefined
  readonly #watcher: OutageWatcher | undefined

  constructor(shared: SharedLedger, mode: StoreErrorMode, watcher?: OutageWatcher) {
    this.state = shared.state
    this.#shared = shared
    this.#mode = mode
    this.#standIn = mode === 'local' ? new StandIn(shared) : undefined
    this.#watcher = watcher
  }

  /** Whether the store is up for the key, and knows all that the key has used. */
  isInStep(key: string): boolean {
    return !this.#isCutOff(key) && !this.state.debts.has(this.#shared, key)
  }

  /** The ledgers that can be charged in one call with this key. Whoever does that must `hear` the answer. */
  groupOf(key: string): LedgerGroup | undefined {
    return this.isInStep(key) ? this.#shared.group : undefined
  }

  /** Call this as a call is sent, and give it back to `hear`. */
  mark(): number {
    return this.#standIn?.unconfirmed.serial ?? 0
  }

  hear(key: string, answer: Answer, mark: number): void {
    this.#standIn?.hear(key, answer, mark)
  }

  /** The store must know what this process admitted for the key before it answers for that key again. */
  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    const { state } = this
    if (this.#isCutOff(key)) return this.#consumeHere(key, rules, cost, slotId, !state.closed)
    const paying = state.debts.pay(this.#shared, key)
    let mark = this.mark()
    const answer = paying
      ? paying.then(() => {
          mark = this.mark()
          return this.#shared.consume(key, rules, cost, slotId)
        })
      : this.#shared.consume(key, rules, cost, slotId)
    // An answer that comes at once repeats one that was heard.
    if (!isPending(answer)) return answer
    state.callBegan()
    return answer.then(
      (result) => {
        state.callEnded(true)
        this.hear(key, { rules, result, charged: result.allowed ? cost : 0, slotId }, mark)
        return result
      },
      () => {
        state.callEnded(false)
        return this.#consumeHere(key, rules, cost, slotId, true)
      },
    )
  }

  /** Charges units that no call has asked for yet. It rejects if the store fails, since nobody needs a decision. */
  async chargeAhead(key: string, rules: readonly Rule[], units: number): Promise<StoreResult> {
    const mark = this.mark()
    const result = await this.state.track(Promise.resolve(this.#shared.consume(key, rules, units, '')))
    this.hear(key, { rules, result, charged: result.allowed ? units : 0, slotId: '' }, mark)
    return result
  }

  peek(key: string, rules: readonly Rule[], cost: number): Awaitable<StoreResult> {
    const peekHere = (): StoreResult => this.#here(rules, cost, (standIn) => standIn.peek(key, rules, cost))
    if (this.#isCutOff(key)) return peekHere()
    const peekThere = async (): Promise<StoreResult> => {
      const mark = this.mark()
      const result = await this.#shared.peek(key, rules, cost)
      this.hear(key, { rules, result, charged: 0, slotId: '' }, mark)
      return result
    }
    return (this.state.debts.pay(this.#shared, key)?.then(peekThere) ?? peekThere()).catch(peekHere)
  }

  settle(charge: Charge, cost: number): Awaitable<void> {
    const standIn = this.#standIn
    const send = (known: Charge): Promise<void> => this.#send(this.#shared.settle(known, cost))
    if (standIn === undefined) return charge.degraded ? undefined : send(charge)
    if (charge.degraded && cost < charge.cost) return standIn.refund(charge, cost, send)
    if (cost > charge.cost && this.#shared.outageOf(charge.key)) return standIn.chargeMore(charge, cost)
    const sent = send(charge)
    standIn.follow(charge, cost, sent)
    return sent
  }

  renew(reservation: Reservation, rule: Rule): Awaitable<boolean> {
    const heldHere = this.#standIn?.renew(reservation, rule) ?? false
    const owed = this.#standIn?.owedSlotOf(reservation)
    if (owed ? !owed.debt.isPaid : reservation.degraded) return heldHere || !reservation.degraded
    if (this.state.closed) return false
    return Promise.resolve(this.#shared.renew(reservation, rule)).catch(() => {
      if (!this.state.closed) this.#standIn?.noteUnrenewed(reservation, rule)
      return true
    })
  }

  release(reservation: Reservation, rule: Rule): Awaitable<void> {
    const isInStore = !reservation.degraded || reservation.owed?.slot?.sent
    const sent = isInStore ? this.#send(this.#shared.release(reservation, rule)) : undefined
    this.#standIn?.release(reservation, rule, sent)
    return this.#shared.outageOf(reservation.key) ? undefined : sent
  }

  async block(key: string, milliseconds: number): Promise<void> {
    await this.#order('block', key, () => this.#shared.block(key, milliseconds))
    this.#standIn?.ledgerFor(key).block(key, milliseconds)
  }

  /** If the store is down, the lockout holds in this process, and the store hears of it afterwards. */
  async penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    const { closed, debts } = this.state
    this.#standIn?.ledgerFor(key).penalize(key, rules, earners)
    try {
      await this.#order('block', key, () => this.#shared.penalize(key, rules, earners))
      // Only the store knows which length the key has reached.
      if (this.#standIn) await this.peek(key, [], 0)
    } catch {
      if (!closed) debts.add(this.#shared, key, (debt, now) => debt.lockOut(earners, now))
    }
  }

  async unblock(key: string): Promise<void> {
    await this.#order('unblock', key, () => this.#shared.unblock(key))
    this.#standIn?.ledgerFor(key).unblock(key)
  }

  async grant(key: string, rule: Rule, units: number): Promise<void> {
    await this.#order('grant', key, () => this.#shared.grant(key, rule, units))
    // Only the store knows the key's usage, and when its window ends.
    if (this.#standIn && (await this.peek(key, [rule], 0)).degraded) {
      this.#standIn.ledgerFor(key).grant(key, rule, units)
    }
  }

  async reset(key: string, rules: readonly Rule[]): Promise<void> {
    await this.#order('reset', key, () => this.#shared.reset(key, rules))
    this.state.debts.forgive(this.#shared, key)
    this.#standIn?.ledgerFor(key).reset(key, rules)
  }

  #isCutOff(key: string): boolean {
    return this.state.closed || this.#shared.outageOf(key) !== undefined
  }

  /** The ledger sends it again if it fails. */
  #send(sent: Awaitable<void>): Promise<void> {
    return Promise.resolve(this.state.track(Promise.resolve(sent))).catch(() => {})
  }

  #consumeHere(key: string, rules: readonly Rule[], cost: number, slotId: string, owes: boolean): StoreResult {
    return this.#here(rules, cost, (standIn) => standIn.consume(key, rules, cost, slotId, owes))
  }

  #here(rules: readonly Rule[], cost: number, ask: (standIn: StandIn) => StoreResult): StoreResult {
    this.#report()
    return this.#standIn ? ask(this.#standIn) : uncounted(rules, this.#mode === 'deny' && cost > 0 ? RETRY_AFTER_MS : 0)
  }

  /** The breaker knows of a limiter only during an outage, so a store keeps none alive. */
  #report(): void {
    const { state } = this
    const { outage, onRecovery } = state.breaker
    if (state.closed) {
      warnOnce(state, 'SPILLWAY_STORE_CLOSED', 'The rate limit store has been closed, so "onStoreError" decides.')
    } else if (outage && this.#watcher && !onRecovery.has(this.#watcher.up)) {
      onRecovery.add(this.#watcher.up)
      this.#watcher.down(outage)
    }
  }

  /** Carries out an order in the store. It goes ahead of a debt that cannot be paid, since a reset may mend the key. */
  async #order(name: string, key: string, order: () => Awaitable<void>): Promise<void> {
    const { state } = this
    const rechecking = state.catchUp()
    if (rechecking) await rechecking
    if (state.closed) throw new SpillwayError('SPILLWAY_STORE_DOWN', `The ${name} failed because the store is closed.`)
    state.callBegan()
    try {
      const paying = this.#isCutOff(key) ? undefined : state.debts.pay(this.#shared, key)
      if (paying) await paying.catch(() => {})
      const outage = this.#shared.outageOf(key)
      if (outage) throw outage
      await order()
      state.callEnded(true)
    } catch (cause) {
      state.callEnded(false)
      this.#report()
      throw new SpillwayError('SPILLWAY_STORE_DOWN', `The ${name} failed because the store is down: try again.`, {
        cause,
      })
    }
  }
}

/** The answer under `'allow'` and `'deny'`. */
function uncounted(rules: readonly Rule[], waitMs: number): StoreResult {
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
