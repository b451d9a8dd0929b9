// What only shared stores need from the core, so that a program without one does not load it. Like internal.ts, it is
// not covered by the compatibility promise.

export { Account, consumeAccounts } from './accounting/account.js'
export { type Payment, type PaymentReceipt, takePayment } from './accounting/payment.js'
export type { Records } from './accounting/records.js'
export { Usage } from './accounting/usage.js'
export { WarmUp, warmUpRule } from './accounting/warm-up.js'
export { AdminStore } from './stores/admin-store.js'
export type { Backlog } from './stores/outage/backlog.js'
export { SharedState } from './stores/outage/shared-state.js'
export { Watchdog } from './stores/outage/watchdog.js'
export { ServerClock } from './stores/server-clock.js'
export { storedKey } from './stores/stored-key.js'
