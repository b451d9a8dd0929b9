// What a Worker and its objects send each other. During a deploy they may be of different releases, so only add to it.
import type { Charge, Rule, StoreResult } from '@spillway/core/internal'
import {
  algorithmNamed,
  calendarFromJSON,
  type Payment,
  type PaymentReceipt,
} from '@spillway/core/internal/shared-store'

type Rules = readonly Rule[]

export interface Settlement extends Pick<Charge, 'rules' | 'receipts'> {
  /** The same for each try. */
  readonly id: string
  readonly change: number
  /** Set on a further try: no earlier one can have run longer ago than this. */
  readonly triedAgoMs: number | undefined
}

/** What an object can do for its key. */
export interface Steps {
  consume(rules: Rules, cost: number, slotId: string): StoreResult
  peek(rules: Rules, cost: number): StoreResult
  settle(settlement: Settlement): void
  pay(payment: Payment): PaymentReceipt
  renew(rule: Rule, slotId: string): boolean
  release(rule: Rule, slotId: string): void
  grant(rule: Rule, units: number): void
  block(milliseconds: number): void
  penalize(rules: Rules, earners: Rules): void
  unblock(): void
  reset(rules: Rules): void
}

export type Call<Name extends keyof Steps = keyof Steps> = readonly [name: Name, ...args: Parameters<Steps[Name]>]

/** `refusal` says why this key cannot be served. */
export type Reply = { readonly result?: unknown; readonly refusal?: string }

/** JSON, in which a rule's algorithm is its name and Infinity survives. */
export function encode<Name extends keyof Steps>(message: Call<Name> | Reply): string {
  return JSON.stringify(message, function (this: Rule, field, value) {
    if (field === 'algorithm') return this.algorithmName
    return value === Number.POSITIVE_INFINITY ? { infinite: true } : value
  })
}

export function decode<Message extends Call | Reply>(text: string): Message {
  return JSON.parse(text, (field, value) => {
    if (field === 'algorithm') return algorithmNamed(value)
    if (field === 'calendar') return calendarFromJSON(value)
    return value?.infinite ? Number.POSITIVE_INFINITY : value
  })
}
