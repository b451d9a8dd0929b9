import { type LedgerCall, type LedgerGroup, ShardedStoreError, type StoreResult } from '@spillway/core/internal'
import { refundLate, releaseAbandoned } from '@spillway/core/internal/shared-store'
import type { Call } from './calls.js'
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
    const recalled = this.#recall(accounts)
    if (recalled) return recalled
    const refundIfCharged: Sequel = (reply) => reply && refundLate(parts, toResults(reply, accounts))

    for (const { stem } of accounts) this.#denials.forget(stem)
    const askedAt = performance.now()
    try {
      const reply = await this.#connection.send(joined(accounts), refundIfCharged)
      const results = toResults(reply, accounts)
      for (let index = 0; index < accounts.length; index++) this.#denials.note(accounts[index], askedAt, results[index])
      return results
    } catch (error) {
      if (!(error instanceof ShardedStoreError)) releaseAbandoned(parts)
      throw error
    }
  }

  /** A denial is repeated only while the answer of every key stands, since the decision shows them all. */
  #recall(accounts: readonly Call[]): StoreResult[] | undefined {
    const results: StoreResult[] = []
    for (const account of accounts) {
      const result = this.#denials.recall(account, true)
      if (result === undefined) return undefined
      results.push(result)
    }
    return results.every(({ allowed }) => allowed) ? undefined : results
  }
}

/** Spelled out, since V8 is slow to add a field to a spread. */
function joined(accounts: readonly Call[]): Call {
  const { operation, stem, keys, rules, now, cost, more } = accounts[0]
  return { operation, stem, keys, rules, now, cost, more, others: accounts.slice(1) }
}
