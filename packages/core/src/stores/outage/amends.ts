// What every shared ledger does about a call that failed.
import type { StoreResult } from '../../accounting/result.js'
import type { Rule } from '../../policies/policy.js'
import type { Reservation } from '../reservation.js'
import type { Charge, LedgerCall } from '../store.js'
import type { Backlog } from './backlog.js'

/** One server of a shared store. */
interface Node {
  readonly outage: Error | undefined
  readonly backlog: Backlog
}

/** The failure of one call, which trying again would not mend. */
export class CallError extends Error {}

export type Slot = Pick<Reservation, 'key' | 'slotId' | 'cost'>

/** A `consume` on a shared ledger. */
export interface SharedCall extends Omit<LedgerCall, 'ledger'> {
  readonly ledger: {
    settle(charge: Charge, cost: number): Promise<void>
    release(slot: Slot, rule: Rule): Promise<void>
  }
}

/** Takes back what calls, which were sent as one, were charged after they had been rejected. */
export function refundLate(calls: readonly SharedCall[], results: readonly StoreResult[]): void {
  if (results.some(({ allowed }) => !allowed)) return
  for (const [index, { ledger, key, rules, cost }] of calls.entries()) {
    if (cost > 0) ledger.settle({ key, rules, cost, receipts: results[index].ruleResults }, 0).catch(() => {})
  }
}

/** A call that was rejected may have run, or may yet, and taken a slot that nobody would give back. */
export function releaseAbandoned(calls: readonly SharedCall[]): void {
  for (const call of calls) {
    const rule = call.rules.find(({ algorithm }) => algorithm.takesSlots)
    if (rule) call.ledger.release(call, rule).catch(() => {})
  }
}

/** Makes an attempt at a call that is safe to repeat. It joins the backlog after any failure but a `CallError`. */
export function resending(send: () => Promise<unknown>, nodeOf: () => Node): Attempt {
  return async function attempt() {
    try {
      await send()
    } catch (error) {
      if (!(error instanceof CallError)) nodeOf().backlog.add(attempt)
      throw error
    }
  }
}

type Attempt = () => Promise<void>

/** During an outage it leaves the attempt to the backlog, and rejects. */
export function attemptUnlessDown({ outage, backlog }: Node, attempt: Attempt): Promise<void> {
  if (!outage) return attempt()
  backlog.add(attempt)
  return Promise.reject(outage)
}
