import type { Rule, StoreResult } from '@spillway/core/internal'
import { FORMAT, Row } from '@spillway/core/internal/rows'
import { Accountant, takePayment } from '@spillway/core/internal/shared-store'
import type { Call, Settlement, Steps } from './protocol.js'

/** All that an object stores. docs/formats.md describes it. */
export interface Stored {
  readonly format: number
  readonly records: string
  readonly settled: readonly (readonly [id: string, at: number])[]
}

const MOST_SETTLED = 32

/** One key's usage at one moment, from when it is read until it is written back. */
export class KeyUsage {
  readonly #row: Row
  readonly #now: number
  #settled: Stored['settled']

  constructor(stored: Stored | undefined, now: number) {
    if (stored && stored.format !== FORMAT) throw new Error(`it has format ${stored.format}; upgrade Spillway`)
    // Nobody else writes an object's storage, so the row needs no key and no revision.
    this.#row = new Row('', 0, stored?.records)
    this.#now = now
    this.#settled = stored?.settled ?? []
  }

  get changed(): boolean {
    return this.#row.changed
  }

  /** What still counts, and for how long. */
  contents(): { stored: Stored; lifeMs: number } {
    const { records, lifeMs } = this.#row.contents(this.#now, false)
    return { stored: { format: FORMAT, records, settled: this.#settled }, lifeMs }
  }

  run([name, ...args]: Call): unknown {
    const now = this.#now
    const accountant = new Accountant(this.#row)
    const steps: Steps = {
      consume(rules, cost, slotId) {
        accountant.consume(rules, cost, slotId, now)
        return resultOf(accountant, rules)
      },
      peek(rules, cost) {
        accountant.peek(rules, cost, now)
        return resultOf(accountant, rules)
      },
      settle: (settlement) => this.#settleOnce(accountant, settlement),
      pay: (payment) => takePayment(this.#row, payment, now),
      renew: (rule, slotId) => accountant.renew(rule, slotId, now),
      release: (rule, slotId) => accountant.release(rule, slotId, now),
      grant: (rule, units) => accountant.grant(rule, units, now),
      block: (milliseconds) => accountant.block(milliseconds, now),
      penalize: (rules, earners) => accountant.penalize(rules, earners, now),
      unblock: () => accountant.unblock(now),
      reset: (rules) => accountant.reset(rules),
    }
    return Reflect.apply(steps[name], undefined, args)
  }

  /** A further try is also dropped if an earlier one may have been pushed off the list. */
  #settleOnce(accountant: Accountant, { id, rules, receipts, change, triedAgoMs }: Settlement): void {
    const settled = this.#settled
    if (settled.some(([known]) => known === id)) return
    if (triedAgoMs !== undefined && settled.length === MOST_SETTLED && settled[0][1] >= this.#now - triedAgoMs) return
    accountant.settle(rules, receipts, change, this.#now)
    this.#settled = [...settled, [id, this.#now] as const].slice(-MOST_SETTLED)
  }
}

function resultOf({ allowed, blockedMs, ruleResults }: Accountant, rules: readonly Rule[]): StoreResult {
  const answers = rules.map(({ algorithm }, index) => {
    const { waitMs, delayMs, usedUnits, remaining, resetMs, refillMs, generation, time, used } = ruleResults[index]
    // A log or a list of slots may be long, and the caller has no use for it.
    const detail = algorithm.fromJSON ? undefined : ruleResults[index].detail
    return { waitMs, delayMs, usedUnits, remaining, resetMs, refillMs, generation, time, used, detail }
  })
  return { allowed, blockedMs, degraded: false, ruleResults: answers }
}
