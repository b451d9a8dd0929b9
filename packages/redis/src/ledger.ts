import { randomUUID } from 'node:crypto'
import type { Awaitable, Breaker, Clock, Ledger, Outcome, Rule } from '@spillway/core/internal'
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

  consume(key: string, rules: readonly Rule[], cost: number): Awaitable<Outcome> {
    const { connection, denials } = this.#shared
    const call = this.#call('consume', key, rules, cost)
    const recalled = denials.recall(call)
    if (recalled) return recalled
    const askedAt = performance.now()
    return connection.send(call).then((reply) => {
      const outcome = toOutcome(reply, rules.length)
      denials.note(call, askedAt, outcome)
      return outcome
    })
  }

  peek(key: string, rules: readonly Rule[]): Promise<Outcome> {
    return this.#shared.connection
      .send(this.#call('peek', key, rules, 0))
      .then((reply) => toOutcome(reply, rules.length))
  }

  async reset(key: string, rules: readonly Rule[]): Promise<void> {
    const { connection } = this.#shared
    // A first try may miss its deadline only because Redis's time was not yet known. Its reply tells the time.
    for (let tries = 0; tries < 2; tries++) {
      const deadline = connection.redisNow() + connection.timeout
      if (await this.#change(once(this.#call('reset', key, rules, deadline)))) return
    }
    throw new Error('the reset reached Redis too late')
  }

  /** Sends a call that outdates the key's denial, even one that is still on its way. Resolves to whether it was done. */
  async #change(call: Call): Promise<boolean> {
    const { connection, denials } = this.#shared
    denials.forget(call.stem)
    const [done] = await connection.send(call)
    denials.forget(call.stem)
    return Number(done) === 1
  }

  #call(operation: Call['operation'], key: string, rules: readonly Rule[], argumentsJson: Call['argumentsJson']): Call {
    const stem = this.#stemOf(key)
    const keys = rules.map((rule) => stem + rule.usageId)
    return { operation, stem, keys, rules, now: this.#shared.clock?.() ?? false, argumentsJson }
  }
}

/** Adds the marker that lua/once.lua needs. */
function once(call: Call): Call {
  return { ...call, keys: [...call.keys, `${call.stem}once:${randomUUID()}`] }
}
