import type { Observer } from '@spillway/core'

/** Logs what each call really cost. A call that failed was refunded, and settles at 0. */
export const billing: Observer = {
  settled({ key, cost }): void {
    if (cost > 0) console.log(JSON.stringify({ type: 'bill', org: key, tokens: cost }))
  },
}
