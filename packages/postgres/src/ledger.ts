import type {
  Charge,
  Clock,
  LedgerCall,
  LedgerGroup,
  Reservation,
  Rule,
  SharedLedger,
  StoreResult,
} from '@spillway/core/internal'
import {
  Account,
  consumeAccounts,
  type Payment,
  type PaymentReceipt,
  type SharedState,
  storedKey,
  takePayment,
} from '@spillway/core/internal/shared-store'
import { CallError, type Sequel } from './call.js'
import type { Dispatcher } from './dispatcher.js'
import type { Row } from './row.js'

/** What the ledgers of one store share. */
export interface Shared {
  readonly dispatcher: Dispatcher
  readonly state: SharedState
  readonly group: LedgerGroup
}

type Consumption = Omit<LedgerCall, 'ledger'>

/** One limiter name's view of a PostgreSQL store. The core's `Account` does all the arithmetic. */
export class PostgresLedger implements SharedLedger {
  readonly shared = true
  readonly name: string
  readonly group: LedgerGroup
  readonly state: SharedState
  readonly #dispatcher: Dispatcher
  readonly #keyPrefix: string

  constructor({ dispatcher, state, group }: Shared, limiterName: string) {
    this.name = limiterName
    this.group = group
    this.state = state
    this.#dispatcher = dispatcher
    this.#keyPrefix = `${storedKey(limiterName).replaceAll(':', '%3A')}:`
  }

  /** The group of the ledgers that use `dispatcher`. */
  static group(dispatcher: Dispatcher, clock: Clock | undefined): LedgerGroup {
    return {
      consumeAll(calls) {
        const ledgers = calls.map(({ ledger }) => ledger as PostgresLedger)
        const charged = dispatcher.send<readonly StoreResult[]>({
          keys: calls.map(({ key }, index) => ledgers[index].#rowKey(key)),
          now: clock?.(),
          apply(rows, now) {
            const opened = calls.map((call, index) => ({ ...call, account: new Account(rows[index]), now }))
            consumeAccounts(opened)
            return opened.map(({ account }) => account)
          },
          sequel: {
            ranLate(results) {
              if (results.some(({ allowed }) => !allowed)) return
              for (const [index, call] of calls.entries()) ledgers[index].#refund(call, results[index])
            },
          },
        })
        return charged.catch((error) => {
          for (const [index, call] of calls.entries()) ledgers[index].#releaseAbandoned(call)
          throw error
        })
      },
    }
  }

  outageOf(): Error | undefined {
    return this.state.breaker.outage
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Promise<StoreResult> {
    const consume = (account: Account, now: number): StoreResult => {
      account.consume(rules, cost, slotId, now)
      return account
    }
    const ranLate = (result: StoreResult): void => this.#refund({ key, rules, cost, slotId }, result)
    const charged = this.#send(key, consume, { ranLate })
    if (slotId) charged.catch(() => this.#releaseAbandoned({ key, rules, cost, slotId }))
    return charged
  }

  peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    return this.#send(key, (account, now) => {
      account.peek(rules, cost, now)
      return account
    })
  }

  /** It must not run twice, so if it may have run, it runs again only on a row that nobody has written since. */
  settle(reservation: Charge, cost: number): Promise<void> {
    const { key, rules, cost: charged, receipts } = reservation
    let onlyAtRevision: number | undefined
    const settle = (account: Account, now: number, { revision }: Row): void => {
      if (revision === (onlyAtRevision ?? revision)) account.settle(rules, receipts, cost - charged, now)
    }
    const neverRan = (): void => this.#dispatcher.backlog.add(attempt)
    const mayHaveRun = (revision: number): void => {
      onlyAtRevision ??= revision
      neverRan()
    }
    const attempt = (): Promise<void> => this.#send(key, settle, { neverRan, mayHaveRun })
    if (!this.state.breaker.outage) return attempt()
    neverRan()
    return Promise.reject(this.state.breaker.outage)
  }

  pay(key: string, payment: Payment): Promise<PaymentReceipt> {
    return this.#send(key, (_account, now, row) => takePayment(row, payment, now))
  }

  renew({ key, slotId }: Reservation, rule: Rule): Promise<boolean> {
    const send = (): Promise<boolean> => this.#send(key, (account, now) => account.renew(rule, slotId, now))
    // A test's clock may leap past the lease during a lull.
    return this.state.clock ? send() : this.#dispatcher.lulls.between(send)
  }

  /** It is safe to repeat, so it is sent again whatever became of it. */
  release({ key, slotId }: Pick<Reservation, 'key' | 'slotId'>, rule: Rule): Promise<void> {
    const retryLater = (error: unknown): Promise<never> => {
      if (!(error instanceof CallError)) this.#dispatcher.backlog.add(attempt)
      return Promise.reject(error)
    }
    const attempt = (): Promise<void> =>
      this.#send(key, (account, now) => account.release(rule, slotId, now)).catch(retryLater)
    return this.state.breaker.outage ? retryLater(this.state.breaker.outage) : attempt()
  }

  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#send(key, (account, now) => account.grant(rule, units, now))
  }

  block(key: string, milliseconds: number): Promise<void> {
    return this.#send(key, (account, now) => account.block(milliseconds, now))
  }

  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    return this.#send(key, (account, now) => account.penalize(rules, earners, now))
  }

  unblock(key: string): Promise<void> {
    return this.#send(key, (account, now) => account.unblock(now))
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    return this.#send(key, (account) => account.reset(rules))
  }

  #rowKey(key: string): string {
    return this.#keyPrefix + storedKey(key)
  }

  #send<Result>(
    key: string,
    step: (account: Account, now: number, row: Row) => Result,
    sequel?: Sequel<Result>,
  ): Promise<Result> {
    return this.#dispatcher.send({
      keys: [this.#rowKey(key)],
      now: this.state.clock?.(),
      apply: (rows, now) => step(new Account(rows[0]), now, rows[0]),
      sequel,
    })
  }

  /** Takes back what a call was charged after it had been rejected. */
  #refund({ key, rules, cost }: Consumption, { allowed, ruleResults }: StoreResult): void {
    if (allowed && cost > 0) this.settle({ key, rules, cost, receipts: ruleResults }, 0).catch(() => {})
  }

  /** A call that was rejected may have taken a slot that nobody would give back. */
  #releaseAbandoned({ key, rules, slotId }: Consumption): void {
    const rule = rules.find(({ algorithm }) => algorithm.takesSlots)
    if (rule) this.release({ key, slotId }, rule).catch(() => {})
  }
}
