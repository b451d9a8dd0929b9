import { Accountant, consumeTogether } from '../../accounting/accountant.js'
import { type Payment, type PaymentReceipt, takePayment } from '../../accounting/payment.js'
import type { StoredTerms, StoreResult } from '../../accounting/result.js'
import type { Rule } from '../../policies/policy.js'
import type { Clock } from '../clock.js'
import { attemptUnlessDown, refundLate, releaseAbandoned, resending, type Slot } from '../outage/amends.js'
import type { SharedState } from '../outage/shared-state.js'
import type { Charge, LedgerCall, LedgerGroup, SharedLedger } from '../store.js'
import { storedKey } from '../stored-key.js'
import type { Sequel } from './call.js'
import type { Dispatcher } from './dispatcher.js'
import type { Row } from './row.js'

/** One limiter name's view of a row store. `Accountant` does all the arithmetic. */
export class RowLedger implements SharedLedger {
  readonly shared = true
  readonly name: string
  readonly group: LedgerGroup | undefined
  readonly state: SharedState
  readonly #dispatcher: Dispatcher
  readonly #keyPrefix: string

  constructor(dispatcher: Dispatcher, state: SharedState, group: LedgerGroup | undefined, limiterName: string) {
    this.name = limiterName
    this.group = group
    this.state = state
    this.#dispatcher = dispatcher
    this.#keyPrefix = `${storedKey(limiterName).replaceAll(':', '%3A')}:`
  }

  /** The group of the ledgers that use `dispatcher`. */
  static group(dispatcher: Dispatcher, clock: Clock | undefined): LedgerGroup {
    return {
      consumeAll(calls: readonly (LedgerCall & { ledger: RowLedger })[]) {
        const charged = dispatcher.send<readonly StoreResult[]>({
          keys: calls.map(({ ledger, key }) => ledger.#rowKey(key)),
          now: clock?.(),
          apply(rows, now) {
            const opened = calls.map((call, index) => ({ ...call, accountant: new Accountant(rows[index]), now }))
            consumeTogether(opened)
            return opened.map(({ accountant }) => accountant)
          },
          sequel: { ranLate: (results) => refundLate(calls, results) },
        })
        return charged.catch((error) => {
          releaseAbandoned(calls)
          throw error
        })
      },
    }
  }

  outageOf(): Error | undefined {
    return this.#dispatcher.outage
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Promise<StoreResult> {
    const consume = (accountant: Accountant, now: number): StoreResult => {
      accountant.consume(rules, cost, slotId, now)
      return accountant
    }
    const ranLate = (result: StoreResult): void => refundLate([{ ledger: this, key, rules, cost, slotId }], [result])
    const charged = this.#send(key, consume, { ranLate })
    if (slotId) charged.catch(() => releaseAbandoned([{ ledger: this, key, rules, cost, slotId }]))
    return charged
  }

  peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    return this.#send(key, (accountant, now) => {
      accountant.peek(rules, cost, now)
      return accountant
    })
  }

  storedTerms(key: string, rules: readonly Rule[]): Promise<(StoredTerms | undefined)[]> {
    return this.#send(key, (accountant, now) => accountant.storedTerms(rules, now))
  }

  /** It must not run twice, so if it may have run, it runs again only on a row that nobody has written since. */
  settle(reservation: Charge, cost: number): Promise<void> {
    const { key, rules, cost: charged, receipts } = reservation
    let onlyAtRevision: number | undefined
    const settle = (accountant: Accountant, now: number, { revision }: Row): void => {
      if (revision === (onlyAtRevision ?? revision)) accountant.settle(rules, receipts, cost - charged, now)
    }
    const neverRan = (): void => this.#dispatcher.backlog.add(attempt)
    const mayHaveRun = (revision: number): void => {
      onlyAtRevision ??= revision
      neverRan()
    }
    const attempt = (): Promise<void> => this.#send(key, settle, { neverRan, mayHaveRun })
    return attemptUnlessDown(this.#dispatcher, attempt)
  }

  pay(key: string, payment: Payment): Promise<PaymentReceipt> {
    return this.#send(key, (_accountant, now, row) => takePayment(row, payment, now))
  }

  renew({ key, slotId }: Slot, rule: Rule): Promise<boolean> {
    const send = (): Promise<boolean> => this.#send(key, (accountant, now) => accountant.renew(rule, slotId, now))
    // A test's clock may leap past the lease during a lull.
    return this.state.clock ? send() : this.#dispatcher.lulls.between(send)
  }

  /** It is safe to repeat, so it is sent again whatever became of it. */
  release({ key, slotId }: Slot, rule: Rule): Promise<void> {
    const send = (): Promise<void> => this.#send(key, (accountant, now) => accountant.release(rule, slotId, now))
    const attempt = resending(send, () => this.#dispatcher)
    return attemptUnlessDown(this.#dispatcher, attempt)
  }

  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#send(key, (accountant, now) => accountant.grant(rule, units, now))
  }

  block(key: string, milliseconds: number): Promise<void> {
    return this.#send(key, (accountant, now) => accountant.block(milliseconds, now))
  }

  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    return this.#send(key, (accountant, now) => accountant.penalize(rules, earners, now))
  }

  unblock(key: string): Promise<void> {
    return this.#send(key, (accountant, now) => accountant.unblock(now))
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    return this.#send(key, (accountant) => accountant.reset(rules))
  }

  #rowKey(key: string): string {
    return this.#keyPrefix + storedKey(key)
  }

  #send<Result>(
    key: string,
    step: (accountant: Accountant, now: number, row: Row) => Result,
    sequel?: Sequel<Result>,
  ): Promise<Result> {
    return this.#dispatcher.send({
      keys: [this.#rowKey(key)],
      now: this.state.clock?.(),
      apply: (rows, now) => step(new Accountant(rows[0]), now, rows[0]),
      sequel,
    })
  }
}
