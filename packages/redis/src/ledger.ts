import { randomUUID } from 'node:crypto'
import type {
  Awaitable,
  Charge,
  LedgerGroup,
  Rule,
  SharedLedger,
  StoredTerms,
  StoreResult,
} from '@spillway/core/internal'
import {
  type Payment,
  type PaymentReceipt,
  refundLate,
  releaseAbandoned,
  resending,
  type SharedState,
  type Slot,
} from '@spillway/core/internal/shared-store'
import type { Call } from './calls.js'
import type { Connection, Sequel } from './connection.js'
import { deliver, isDone } from './delivery.js'
import type { Denials } from './denials.js'
import type { RedisGroup } from './group.js'
import { NO_RULES, packedPlan } from './plans.js'
import { type Reply, toResults } from './replies.js'

/** What the ledgers of one store share. */
export interface Shared {
  readonly state: SharedState
  readonly connectionOf: (stem: string) => Connection
  readonly denials: Denials
  /** A cluster has none. */
  readonly group: RedisGroup | undefined
}

const BLOCK = 'block'
const LOCKOUTS = 'lockouts'
const ONLY_BLOCK = [BLOCK]
const PEEKS = { peeks: true }

/** One limiter name's view of a Redis store. */
export class RedisLedger implements SharedLedger {
  readonly shared = true
  readonly name: string
  readonly state: SharedState
  readonly #shared: Shared
  readonly #stemOf: (key: string) => string

  constructor(shared: Shared, name: string, stemOf: (key: string) => string) {
    this.name = name
    this.state = shared.state
    this.#shared = shared
    this.#stemOf = stemOf
  }

  get group(): LedgerGroup | undefined {
    const { group } = this.#shared
    return group?.sharded ? undefined : group
  }

  outageOf(key: string): Error | undefined {
    return this.state.breaker.outage && this.#connectionOf(key).outage
  }

  consume(key: string, rules: readonly Rule[], cost: number, slotId: string): Awaitable<StoreResult> {
    const { connectionOf, denials } = this.#shared
    const call = this.consumeCall(key, rules, cost, slotId)
    const recalled = denials.recall(call)
    if (recalled) return recalled
    const askedAt = performance.now()
    const refundIfCharged: Sequel = (reply) =>
      reply && refundLate([{ ledger: this, key, rules, cost, slotId }], toResults(reply, [call]))
    return connectionOf(call.stem)
      .send(call, refundIfCharged)
      .then(
        (reply) => {
          const [result] = toResults(reply, [call])
          denials.note(call, askedAt, result)
          return result
        },
        (error) => {
          releaseAbandoned([{ ledger: this, key, rules, cost, slotId }])
          throw error
        },
      )
  }

  consumeCall(key: string, rules: readonly Rule[], cost: number, slotId: string): Call {
    const slot = slotId === '' ? undefined : { slot: slotOf({ slotId, cost }) }
    if (!packedPlan(rules).hasLockouts) return this.#call('consume', key, rules, ONLY_BLOCK, cost, slot)
    // By the id, which is above 0, the script knows a second copy of the call that started a lockout.
    const more = { ...slot, lockoutsKey: keyCountOf(rules) + 1, id: 1 - Math.random() }
    return this.#call('consume', key, rules, [LOCKOUTS, BLOCK], cost, more)
  }

  async peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    const call = this.#call('peek', key, rules, ONLY_BLOCK, cost, PEEKS)
    return toResults(await this.#connectionOf(key).send(call), [call])[0]
  }

  async storedTerms(key: string, rules: readonly Rule[]): Promise<(StoredTerms | undefined)[]> {
    const [answers] = await this.#connectionOf(key).send(
      this.#call('storedTerms', key, rules, ONLY_BLOCK, 0, undefined),
    )
    return (answers as Reply).map((answer) => {
      const [limit, capacity, lifeMs] = String(answer).split(' ').map(Number)
      return lifeMs > 0 ? { limit, capacity, lifeMs } : undefined
    })
  }

  settle({ key, rules, cost: charged, receipts }: Charge, cost: number): Promise<void> {
    const once = marker()
    const more = {
      markerKey: keyCountOf(rules) + 1,
      receipts: receipts.slice(0, rules.length).map(({ generation, time, used }) => ({ generation, time, used })),
    }
    return deliver(this.#connectionOf(key), (deadline, sequel) =>
      this.#change(this.#call('settle', key, rules, [once], cost - charged, { ...more, deadline }), sequel),
    )
  }

  async pay(key: string, { payer, serial, usages, earners, ...times }: Payment): Promise<PaymentReceipt> {
    const rules = usages.map(({ rule }) => rule)
    const more = { ...times, charges: usages.map(({ charges }) => charges), earners: earners.map(blockTermsOf) }
    const [receipt] = await this.#change(this.#markedCall('pay', key, rules, [`once:${payer}-${serial}`], more))
    return (receipt as Reply).map(Number)
  }

  async renew(slot: Slot, rule: Rule): Promise<boolean> {
    return isDone(await this.#change(this.#call('renew', slot.key, [rule], [], 0, { slot: slotOf(slot) })))
  }

  /** It is safe to repeat, so it is sent even during an outage, and again afterwards if need be. */
  release(slot: Slot, rule: Rule): Promise<void> {
    const send = (): Promise<Reply> =>
      this.#change(this.#call('release', slot.key, [rule], [], 0, { slot: slotOf(slot) }))
    return resending(send, () => this.#connectionOf(slot.key))()
  }

  async block(key: string, milliseconds: number): Promise<void> {
    await this.#change(this.#call('block', key, NO_RULES, [LOCKOUTS, BLOCK], 0, { milliseconds, lockoutsKey: 1 }))
  }

  async penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    if (packedPlan(rules).hasLockouts) {
      return this.#changeOnce('penalize', key, NO_RULES, { earners: earners.map(blockTermsOf) })
    }
    const milliseconds = Math.max(...earners.map(({ blockFor }) => blockFor))
    await this.#change(this.#call('block', key, NO_RULES, ONLY_BLOCK, 0, { milliseconds }))
  }

  grant(key: string, rule: Rule, units: number): Promise<void> {
    return this.#changeOnce('grant', key, [rule], { units })
  }

  unblock(key: string): Promise<void> {
    return this.#changeOnce('unblock', key, NO_RULES, {})
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    // Another plan may have left a warm-up on a bucket that has none in this one.
    const warmUps = rules.filter(({ algorithm }) => algorithm.isBucket).map(({ usageId }) => `${usageId}:warm`)
    return this.#changeOnce('reset', key, rules, {}, warmUps)
  }

  /** Sends an operation that must not run twice, or late. */
  async #changeOnce(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    more: object,
    furtherKeys: readonly string[] = [],
  ): Promise<void> {
    const connection = this.#connectionOf(key)
    const { disconnections } = connection
    // A first try may be late only because Redis's time was not yet known. But after a disconnection the late one may
    // be a client's copy of one that ran.
    for (let tries = 0; tries < 2 && disconnections === connection.disconnections; tries++) {
      const { clock, timeout } = this.#connectionOf(key)
      const timed = { ...more, deadline: clock.earliest() + timeout }
      if (isDone(await this.#change(this.#markedCall(operation, key, rules, [marker(), ...furtherKeys], timed)))) return
    }
    throw new Error(`the ${operation} reached Redis too late`)
  }

  /** `endings` starts with the marker's. The key's count of lockouts and its block follow them. */
  #markedCall(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    endings: string[],
    more: object,
  ): Call {
    const places = { markerKey: keyCountOf(rules) + 1, lockoutsKey: keyCountOf(rules) + endings.length + 1 }
    return this.#call(operation, key, rules, [...endings, LOCKOUTS, BLOCK], 0, { ...more, ...places })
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

  /** The call's keys are those of its plan, and then one for each of `endings`. */
  #call(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    endings: readonly string[],
    cost: number,
    more: object | undefined,
  ): Call {
    const stem = this.#stemOf(key)
    const { keyEndings } = packedPlan(rules)
    // Sized at once, since a first `push` makes room for 17.
    const keys = new Array<string>(keyEndings.length + endings.length)
    let count = 0
    for (const ending of keyEndings) keys[count++] = stem + ending
    for (const ending of endings) keys[count++] = stem + ending
    return { operation, stem, keys, rules, now: this.state.clock?.() ?? false, cost, more }
  }
}

function keyCountOf(rules: readonly Rule[]): number {
  return packedPlan(rules).keyEndings.length
}

function blockTermsOf({ blockFor, lockouts }: Rule): object {
  return { blockFor, lockouts }
}

/** A slot as lua/modules/algorithms/slots.lua stores it. */
function slotOf({ slotId, cost }: Omit<Slot, 'key'>): string {
  return `${slotId}:${cost}`
}

/** The end of the key that `once` in lua/modules/operations.lua needs. */
function marker(): string {
  return `once:${randomUUID()}`
}
