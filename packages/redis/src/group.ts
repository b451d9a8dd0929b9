import { type LedgerCall, type LedgerGroup, ShardedStoreError, type StoreResult } from '@spillway/core/internal'
import type { Connection, Sequel } from './connection.js'
import type { Denials } from './denials.js'
import type { RedisLedger } from './ledger.js'
import { toResults } from './replies.js'

/** The ledgers of a store that has all its keys on one server. */
export class RedisGroup implements LedgerGroup {
  readonly #connection: Connection
  readonly #denials: Denials

  constructor(connection: Connection, denials: Denials) {
    this.#connection = connection
    this.#denials = denials
  }

  /** It may turn true at any time, and then stays so. */
  get sharded(): boolean {
    return this.#connection.sharded
  }

  async consumeAll(calls: readonly LedgerCall[]): Promise<readonly StoreResult[]> {
    if (calls.length === 0) return []
    const parts = calls as readonly (LedgerCall & { ledger: RedisLedger })[]
    const accounts = parts.map(({ ledger, key, rules, cost, slotId }) => ledger.consumeCall(key, rules, cost, slotId))
    const forgetDenials = (): void => {
      for (const { stem } of accounts) this.#denials.forget(stem)
    }
    const refundIfCharged: Sequel = (reply) => {
      const late = reply && toResults(reply, parts)
      if (!late?.every(({ allowed }) => allowed)) return
      for (const [index, part] of parts.entries()) part.ledger.refundLate(part, late[index])
    }

    forgetDenials()
    try {
      const reply = await this.#connection.send({ ...accounts[0], others: accounts.slice(1) }, refundIfCharged)
      // A denial that was on its way meanwhile is out of date too.
      forgetDenials()
      return toResults(reply, parts)
    } catch (error) {
      if (!(error instanceof ShardedStoreError)) for (const part of parts) part.ledger.releaseAbandoned(part)
      throw error
    }
  }
}
