import { randomUUID } from 'node:crypto'
import type { Awaitable, Booking, Breaker, Clock, Ledger, Outcome, Rule } from '@spillway/core/internal'
import type { Call } from './calls.js'
import type { Connection } from './connection.js'
import type { Denials } from './denials.js'
import { toOutcome } from './replies.js'

/** What the ledgers of one store share. */
export interface Shared {
  readonly breaker: Breaker
  readonly connection: Connection
  readonly denials: Denials
  readonly clock: Clock | undefined
}

const BLOCK = 'block'
/** The end of the key that lua/algorithms/refunds.lua needs. */
const REFUNDS = ':refunds'
/** How much later than the timeout a settlement may still reach Redis. Its marker lives that long. */
const SETTLEMENT_GRACE_MS = 5000

/** One limiter name's view of a Redis store. */
export class RedisLedger implements Ledger {
  readonly breaker: Breaker
  readonly #shared: Shared
  readonly #stemOf: (key: string) => string

  constructor(shared: Shared, stemOf: (key: string) => string) {
    this.breaker = shared.breaker
    this.#shared = shared
    this.#stemOf = stemOf
  }

  consume(key: string, rules: readonly Rule[], cost: number, hold: string): Awaitable<Outcome> {
    const { connection, denials } = this.#shared
    const call = this.#call('consume', key, rules, [BLOCK], hold ? `${cost},${holdJson({ hold, cost })}` : cost)
    const recalled = denials.recall(call)
    if (recalled) return recalled
    const askedAt = performance.now()
    return connection.send(call).then(
      (reply) => {
        const outcome = toOutcome(reply, rules.length)
        denials.note(call, askedAt, outcome)
        return outcome
      },
      (error) => {
        // The call may yet run, and take a slot that nobody would give back.
        const rule = rules.find(({ lease }) => lease > 0)
        if (rule) this.release({ key, hold, cost }, rule).catch(() => {})
        throw error
      },
    )
  }

  async peek(key: string, rules: readonly Rule[]): Promise<Outcome> {
    return toOutcome(await this.#shared.connection.send(this.#call('peek', key, rules, [BLOCK], 0)), rules.length)
  }

  async settle({ key, rules, cost: charged, receipts }: Booking, cost: number): Promise<void> {
    const terms = `${charged},${cost},${JSON.stringify(receipts)},${this.#deadline() + SETTLEMENT_GRACE_MS}`
    await this.#change(this.#call('settle', key, rules, [marker()], terms))
  }

  renew(booking: Booking, rule: Rule): Promise<boolean> {
    return this.#change(this.#call('renew', booking.key, [rule], [], holdJson(booking)))
  }

  async release(booking: Pick<Booking, 'key' | 'hold' | 'cost'>, rule: Rule): Promise<void> {
    await this.#change(this.#call('release', booking.key, [rule], [], holdJson(booking)))
  }

  async block(key: string, milliseconds: number): Promise<void> {
    await this.#change(this.#call('block', key, [], [BLOCK], milliseconds))
  }

  async reset(key: string, rules: readonly Rule[]): Promise<void> {
    // A first try may miss its deadline only because Redis's time was not yet known. Its reply tells the time.
    for (let tries = 0; tries < 2; tries++) {
      if (await this.#change(this.#call('reset', key, rules, [BLOCK, marker()], this.#deadline()))) return
    }
    throw new Error('the reset reached Redis too late')
  }

  #deadline(): number {
    const { connection } = this.#shared
    return connection.redisNow() + connection.timeout
  }

  /** Sends a call that outdates the key's denial, even one that is still on its way. Resolves to whether it was done. */
  async #change(call: Call): Promise<boolean> {
    const { connection, denials } = this.#shared
    denials.forget(call.stem)
    const [done] = await connection.send(call)
    denials.forget(call.stem)
    return Number(done) === 1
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

/** A hold as lua/algorithms/holds.lua stores it. */
function holdJson({ hold, cost }: Pick<Booking, 'hold' | 'cost'>): string {
  return `"${hold}:${cost}"`
}

/** The end of the key that lua/once.lua needs. */
function marker(): string {
  return `once:${randomUUID()}`
}
