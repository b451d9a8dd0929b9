import { randomUUID } from 'node:crypto'
import type {
  Awaitable,
  Charge,
  LedgerCall,
  LedgerGroup,
  Reservation,
  Rule,
  SharedLedger,
  StoreResult,
} from '@spillway/core/internal'
import type { Payment, PaymentReceipt, SharedState } from '@spillway/core/internal/shared-store'
import type { Call } from './calls.js'
import { CallError, type Connection, type Sequel } from './connection.js'
import { deliver, isDone } from './delivery.js'
import type { Denials } from './denials.js'
import type { RedisGroup } from './group.js'
import { NO_RULES, packedPlan } from './plans.js'
import { type Reply, toResult } from './replies.js'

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
const NO_NUMBERS: readonly number[] = []

type Consumption = Omit<LedgerCall, 'ledger'>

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
    const refundIfCharged: Sequel = (reply) => {
      const late = reply && toResult(reply, rules)
      if (late?.allowed) this.refundLate({ key, rules, cost, slotId }, late)
    }
    return connectionOf(call.stem)
      .send(call, refundIfCharged)
      .then(
        (reply) => {
          const result = toResult(reply, rules)
          denials.note(call, askedAt, result)
          return result
        },
        (error) => {
          this.releaseAbandoned({ key, rules, cost, slotId })
          throw error
        },
      )
  }

  consumeCall(key: string, rules: readonly Rule[], cost: number, slotId: string): Call {
    const slot = slotId && slotOf({ slotId, cost })
    if (!packedPlan(rules).hasLockouts) return this.#call('consume', key, rules, [BLOCK], { cost, slot })
    // The number is an id above 0, by which the script knows a second copy of the call that started a lockout.
    return this.#call('consume', key, rules, [LOCKOUTS, BLOCK], { cost, slot, numbers: [1 - Math.random()] })
  }

  /** Takes back what a call was charged after it had been rejected. */
  refundLate({ key, rules, cost }: Consumption, { ruleResults }: StoreResult): void {
    if (cost > 0) this.settle({ key, rules, cost, receipts: ruleResults }, 0).catch(() => {})
  }

  /** A call that was rejected may yet run, and take a slot that nobody would give back. */
  releaseAbandoned({ key, rules, cost, slotId }: Consumption): void {
    const rule = rules.find(({ algorithm }) => algorithm.takesSlots)
    if (rule) this.release({ key, slotId, cost }, rule).catch(() => {})
  }

  async peek(key: string, rules: readonly Rule[], cost: number): Promise<StoreResult> {
    return toResult(await this.#connectionOf(key).send(this.#call('peek', key, rules, [BLOCK], { cost })), rules)
  }

  settle({ key, rules, cost: charged, receipts }: Charge, cost: number): Promise<void> {
    const connection = this.#connectionOf(key)
    const once = marker()
    const receipted = receipts.slice(0, rules.length).flatMap(({ generation, time, used }) => [generation, time, used])
    return deliver(connection, (deadline, sequel) =>
      this.#change(
        this.#call('settle', key, rules, [once], { cost: cost - charged, numbers: [deadline, ...receipted] }),
        sequel,
      ),
    )
  }

  async pay(key: string, payment: Payment): Promise<PaymentReceipt> {
    const { payer, serial, ageMs, markerMs, usages, earners, lockoutsAgoMs } = payment
    const numbers = [ageMs, markerMs, usages.length, lockoutsAgoMs.length, ...lockoutsAgoMs]
    for (const { charges } of usages) {
      numbers.push(charges.length, ...charges.flatMap(({ units, agoMs, lifeMs }) => [units, agoMs, lifeMs]))
    }
    const rules = [...usages.map(({ rule }) => rule), ...earners]
    const more = [LOCKOUTS, BLOCK, `once:${payer}-${serial}`]
    return (await this.#change(this.#call('pay', key, rules, more, { numbers }))).map(Number)
  }

  async renew(reservation: Reservation, rule: Rule): Promise<boolean> {
    return isDone(await this.#change(this.#call('renew', reservation.key, [rule], [], { slot: slotOf(reservation) })))
  }

  /** It is safe to repeat, so it is sent even during an outage, and again afterwards if need be. */
  async release(reservation: Pick<Reservation, 'key' | 'slotId' | 'cost'>, rule: Rule): Promise<void> {
    try {
      await this.#change(this.#call('release', reservation.key, [rule], [], { slot: slotOf(reservation) }))
    } catch (error) {
      if (!(error instanceof CallError))
        this.#connectionOf(reservation.key).backlog.add(() => this.release(reservation, rule))
      throw error
    }
  }

  async block(key: string, milliseconds: number): Promise<void> {
    await this.#change(this.#call('block', key, NO_RULES, [BLOCK, LOCKOUTS], { numbers: [milliseconds] }))
  }

  async penalize(key: string, rules: readonly Rule[], earners: readonly Rule[]): Promise<void> {
    if (packedPlan(rules).hasLockouts) return this.#changeOnce('penalize', key, earners)
    const longest = Math.max(...earners.map(({ blockFor }) => blockFor))
    await this.#change(this.#call('block', key, NO_RULES, [BLOCK], { numbers: [longest] }))
  }

  async grant(key: string, rule: Rule, units: number): Promise<void> {
    const connection = this.#connectionOf(key)
    const { clock, timeout, disconnections } = connection
    // A first try may be late only because Redis's time was not yet known. But after a disconnection the late one may
    // be a client's copy of one that ran, and a second try would grant twice.
    for (let tries = 0; tries < 2 && disconnections === connection.disconnections; tries++) {
      const call = this.#call('grant', key, [rule], [marker()], { numbers: [clock.earliest() + timeout, units] })
      if (isDone(await this.#change(call))) return
    }
    throw new Error('the grant reached Redis too late')
  }

  unblock(key: string): Promise<void> {
    return this.#changeOnce('unblock', key, NO_RULES)
  }

  reset(key: string, rules: readonly Rule[]): Promise<void> {
    // Another plan may have left a warm-up on a bucket that has none in this one.
    const warmUps = rules.filter(({ algorithm }) => algorithm.delayMs).map(({ usageId }) => `${usageId}:warm`)
    return this.#changeOnce('reset', key, rules, warmUps)
  }

  /** Sends an operation on the key's block that must not run twice, or late. */
  async #changeOnce(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    more: readonly string[] = [],
  ): Promise<void> {
    // A first try may miss its deadline only because Redis's time was not yet known. Its reply tells the time.
    for (let tries = 0; tries < 2; tries++) {
      const { clock, timeout } = this.#connectionOf(key)
      const call = this.#call(operation, key, rules, [...more, LOCKOUTS, BLOCK, marker()], {
        numbers: [clock.earliest() + timeout],
      })
      if (isDone(await this.#change(call))) return
    }
    throw new Error(`the ${operation} reached Redis too late`)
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

  /** The call's keys are those of its plan, and then one for each of `more`. */
  #call(
    operation: Call['operation'],
    key: string,
    rules: readonly Rule[],
    more: readonly string[],
    { cost = 0, slot = '', numbers = NO_NUMBERS }: Partial<Pick<Call, 'cost' | 'slot' | 'numbers'>>,
  ): Call {
    const stem = this.#stemOf(key)
    const { keyEndings } = packedPlan(rules)
    // Sized at once, since a first `push` makes room for 17.
    const keys = new Array<string>(keyEndings.length + more.length)
    let count = 0
    for (const ending of keyEndings) keys[count++] = stem + ending
    for (const ending of more) keys[count++] = stem + ending
    return { operation, stem, keys, rules, now: this.state.clock?.() ?? false, cost, slot, numbers }
  }
}

/** A slot as lua/modules/slots.lua stores it. */
function slotOf({ slotId, cost }: Pick<Reservation, 'slotId' | 'cost'>): string {
  return `${slotId}:${cost}`
}

/** The end of the key that `once` in lua/operations.lua needs. */
function marker(): string {
  return `once:${randomUUID()}`
}
