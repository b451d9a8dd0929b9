import type { Awaitable } from '../awaitable.js'
import type { Rule } from '../policies/policy.js'
import { inBackground, LONGEST_TIMEOUT, type Timer } from '../timer.js'
import type { Reservation } from './reservation.js'
import type { Ledger } from './store.js'

/** Two renewals may fail before a lease lapses. */
const RENEWALS_PER_LEASE = 3

/** Keeps a reservation's slot alive for as long as this process wants it. */
export class Lease {
  readonly release: () => Awaitable<void>
  readonly #renewal: Timer

  constructor(ledger: Ledger, reservation: Reservation, rule: Rule) {
    const renew = async (): Promise<void> => {
      if (!(await ledger.renew(reservation, rule))) this.stopRenewing()
    }
    this.#renewal = inBackground(setInterval(renew, Math.min(rule.lease / RENEWALS_PER_LEASE, LONGEST_TIMEOUT)))
    this.release = () => {
      this.stopRenewing()
      return ledger.release(reservation, rule)
    }
  }

  /** Lets the slot lapse, unless it is released first. */
  stopRenewing(): void {
    clearInterval(this.#renewal)
  }
}
