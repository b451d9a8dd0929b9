import type { Charge, Rule, SharedLedger, StoreResult } from '@spillway/core/internal'
import {
  attemptUnlessDown,
  type Payment,
  type PaymentReceipt,
  refundLate,
  releaseAbandoned,
  resending,
  type SharedState,
  type Slot,
  storedKey,
} from '@spillway/core/internal/shared-store'
import type { Objects } from './objects.js'

/** One limiter name's view of the objects. */
export class ObjectLedger implements SharedLedger {
  readonly shared = true
  readonly group = undefined
  readonly whyNoPrefetch = 'on Workers, a batch would end with the request that asked for it; remove "prefetch"'
  readonly name: string
  readonly state: SharedState
  readonly #objects: Objects
  readonly #prefix: string

  constructor(objects: Objects, state: SharedState, limiterName: string) {
    this.name = limiterName
    this.state = state
    this.#objects = objects
    this.#prefix = `${storedKey(limiterName).replaceAll(':', '%3A')}:`
  }

  outageOf(): Error | undefined {
    return this.#objects.outage
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Promise<StoreResult> {
    const calls = [{ ledger: this, key, rules, cost, slotId }]
    const charged = this.#objects.send(this.#objectOf(key), ['consume', rules, cost, slotId], (result) => {
      refundLate(calls, [result])
      // Calls to an object may overtake each other, so the first release may have come too soon.
      releaseAbandoned(calls)
    })
    if (slotId) charged.catch(() => releaseAbandoned(calls))
    return charged
  }

  peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    return this.#objects.send(this.#objectOf(key), ['peek', rules, cost])
  }

  settle({ key, rules, receipts, cost: charged }: Charge, cost: number): Promise<void> {
    const settlement = {
      id: crypto.randomUUID(),
      rules,
      receipts: receipts.map(({ generation, time, used }) => ({ generation, time, used })),
      change: cost - charged,
    }
    let firstTriedAt: number | undefined
    return this.#deliver(() => {
      const triedAgoMs = firstTriedAt === undefined ? undefined : Date.now() - firstTriedAt + this.state.timeout
      firstTriedAt ??= Date.now()
      return this.#objects.send(this.#objectOf(key), ['settle', { ...settlement, triedAgoMs }])
    })
  }

  pay(key: string, payment: Payment): Promise<PaymentReceipt> {
    return this.#objects.send(this.#objectOf(key), ['pay', payment])
  }

  renew({ key, slotId }: Slot, rule: Rule): Promise<boolean> {
    return this.#objects.send(this.#objectOf(key), ['renew', rule, slotId])
  }

  release({ key, slotId }: Slot, rule: Rule): Promise<void> {
    return this.#deliver(() => this.#objects.send(this.#objectOf(key), ['release', rule, slotId]))
  }

  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#objects.send(this.#objectOf(key), ['grant', rule, units])
  }

  block(key: string, milliseconds: number): Promise<void> {
    return this.#objects.send(this.#objectOf(key), ['block', milliseconds])
  }

  penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    return this.#objects.send(this.#objectOf(key), ['penalize', rules, earners])
  }

  unblock(key: string): Promise<void> {
    return this.#objects.send(this.#objectOf(key), ['unblock'])
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    return this.#objects.send(this.#objectOf(key), ['reset', rules])
  }

  #objectOf(key: string): string {
    return this.#prefix + storedKey(key)
  }

  /** Sends a call that is safe to repeat, and again later if that fails. */
  #deliver(send: () => Promise<void>): Promise<void> {
    const attempt = resending(send, () => this.#objects)
    return attemptUnlessDown(this.#objects, attempt)
  }
}
