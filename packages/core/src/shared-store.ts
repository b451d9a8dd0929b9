// What only shared stores need from the core, so that a program without one does not load it. Like internal.ts, it is
// not covered by the compatibility promise.

export { Accountant } from './accounting/accountant.js'
export { type Payment, type PaymentReceipt, takePayment } from './accounting/payment.js'
export type { Records } from './accounting/records.js'
export { Usage } from './accounting/usage.js'
export { WarmUp, warmUpRule } from './accounting/warm-up.js'
export { Gaps, sleptMs } from './elapsed.js'
export { calendarFromJSON } from './policies/periods.js'
export { algorithmNamed } from './policies/policy.js'
export * from './stores/outage/amends.js'
export type { Backlog } from './stores/outage/backlog.js'
export { SharedState } from './stores/outage/shared-state.js'
export { CONNECTION_MS, IDLE_CONNECTION_MS, Watchdog } from './stores/outage/watchdog.js'
export type { Dispatcher } from './stores/rows/dispatcher.js'
export { FORMAT, Row } from './stores/rows/row.js'
export type * from './stores/rows/row-database.js'
export { ServerClock } from './stores/server-clock.js'
export { storedKey } from './stores/stored-key.js'
export { after } from './timer.js'

/** Loads the row store, which a program on Redis does without. */
export function loadRows(): typeof import('./stores/rows/row-store.js') {
  return require('./stores/rows/row-store.js')
}
