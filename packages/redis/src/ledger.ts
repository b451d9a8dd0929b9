import { randomUUID } from 'node:crypto'
import type { Store } from '@spillway/core'
import type { Awaitable, Breaker, Clock, Reservation, Rule, SharedLedger, StoreResult } from '@spillway/core/internal'
import type { Call } from './calls.js'
import { CallError, type Connection, type Sequel } from './connection.js'
import { deliver, isDone } from './delivery.js'
import type { Denials } from './denials.js'
import { type Reply, toResult } from './replies.js'

/** What the ledgers of one store share. */
export interface Shared {
  readonly breaker: Breaker
  readonly fallback: Store
  readonly connectionOf: (stem: string) => Connection
  readonly denials: Denials
  readonly clock: Clock | undefined
}

const BLOCK = 'block'
/** The end of the key that lua/algorithms/refunds.lua needs. */
const REFUNDS = ':refunds'

/** One limiter name's view of a Redis store. */
export class RedisLedger implements SharedLedger {
  readonly shared = true
  readonly group: undefined
  readonly breaker: Breaker
  readonly fallback: Store
  readonly #shared: Shared
  readonly #stemOf: (key: string) => string

  constructor(shared: Shared, stemOf: (key: string) => string) {
    this.breaker = shared.breaker
    this.fallback = shared.fallback
    this.#shared = shared
    this.#stemOf = stemOf
  }

  outageOf(key: string): Error | undefined {
    return this.breaker.outage && this.#connectionOf(key).outage
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    const { connectionOf, denials } = this.#shared
    const call = this.#call('consume', key, rules, [BLOCK], slotId ? `${cost},${slotJson({ slotId, cost })}` : cost)
    const recalled = denials.recall(call)
    if (recalled) return recalled
    const askedAt = performance.now()
    const refundIfCharged: Sequel = (reply) => {
      const late = reply && toResult(reply, rules.length)
      if (late?.allowed && cost > 0) this.settle({ key, rules, cost, receipts: late.ruleResults }, 0).catch(() => {})
    }
    return connectionOf(call.stem)
      .send(call, refundIfCharged)
      .then(
        (reply) => {
          const result = toResult(reply, rules.length)
          denials.note(call, askedAt, result)
          return result
        },
        (error) => {
          // The call may yet run, and take a slot that nobody would give back.
          const rule = rules.find(({ lease }) => lease > 0)
          if (rule) this.release({ key, slotId, cost }, rule).catch(() => {})
          throw error
        },
      )
  }

  async peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    return toResult(await this.#connectionOf(key).send(this.#call('peek', key, rules, [BLOCK], cost)), rules.length)
  }

  settle(
    { key, rules, cost: charged, receipts }: Pick<Reservation, 'key' | 'rules' | 'cost' | 'receipts'>,
    cost: number,
  ): Promise<void> {
    const connection = this.#connectionOf(key)
    const once = marker()
    const terms = `${charged},${cost},${JSON.stringify(receipts, ['generation', 'time', 'used'])}`
    return deliver(connection, (deadline, sequel) =>
      this.#change(this.#call('settle', key, rules, [once], `${terms},${deadline}`), sequel),
    )
  }

  async renew(reservation: Reservation, rule: Rule): Promise<boolean> {
    return isDone(await this.#change(this.#call('renew', reservation.key, [rule], [], slotJson(reservation))))
  }

  /** It is safe to repeat, so it is sent even during an outage, and again afterwards if need be. */
  async release(reservation: Pick<Reservation, 'key' | 'slotId' | 'cost'>, rule: Rule): Promise<void> {
    try {
      await this.#change(this.#call('release', reservation.key, [rule], [], slotJson(reservation)))
    } catch (error) {
      if (!(error instanceof CallError))
        this.#connectionOf(reservation.key).backlog.add(() => this.release(reservation, rule))
      throw error
    }
  }

  async block(key: string, milliseconds: number): Promise<void> {
    await this.#change(this.#call('block', key, [], [BLOCK], milliseconds))
  }

  async reset(key: string, rules: readonly Rule[]): Promise<void> {
    // A first try may miss its deadline only because Redis's time was not yet known. Its reply tells the time.
    for (let tries = 0; tries < 2; tries++) {
      const { clock, timeout } = this.#connectionOf(key)
      const call = this.#call('reset', key, rules, [BLOCK, marker()], clock.earliest() + timeout)
      if (isDone(await this.#change(call))) return
    }
    throw new Error('the reset reached Redis too late')
  }

  #connectionOf(key: string): Connection {
    return this.#shared.connectionOf(this.#stemOf(key))
  }

  /** Sends a call that outdates the key's denial, even one that is still on its way. */
  async #change(call: Call, sequel?: Sequel): Promise<Reply> {
    const { connectionOf, denials } = this.#shared
    denials.forget(call.stem)
    const reply = await connectionOf(call.stem).send(call, sequel)
    denials.forget(call.stem)
    return reply
  }

  /** The call's keys are those of its rules, then the refunds of each sliding window, and then one for each of `more`. */
  #call(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    more: readonly string[],
    argumentsJson: Call['argumentsJson'],
  ): Call {
    const stem = this.#stemOf(key)
    const keys = rules.map((rule) => stem + rule.usageId)
    for (const rule of rules) if (rule.algorithmName === 'sliding-window') keys.push(stem + rule.usageId + REFUNDS)
    for (const suffix of more) keys.push(stem + suffix)
    return { operation, stem, keys, rules, now: this.#shared.clock?.() ?? false, argumentsJson }
  }
}

/** A slot as lua/algorithms/holds.lua stores it. */
function slotJson({ slotId, cost }: Pick<Reservation, 'slotId' | 'cost'>): string {
  return `"${slotId}:${cost}"`
}

/** The end of the key that lua/once.lua needs. */
function marker(): string {
  return `once:${randomUUID()}`
}
