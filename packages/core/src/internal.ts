// What Spillway's own adapters and stores need from the core. None of it is covered by the compatibility promise,
// which is why those packages require the exact same version of this one.

export type { Awaitable } from './awaitable.js'
export { invalidOption } from './errors.js'
export { BANDWIDTH_OPTIONS, Bandwidth, type BandwidthOptions } from './http/bandwidth.js'
export type { Framework } from './http/framework.js'
export { GATE_OPTIONS, Gate, type GateOptions, type Inheritance, type Verdict } from './http/gate.js'
export { PROBLEM_CONTENT_TYPE } from './http/problem.js'
export { clientLeft } from './http/response-end.js'
export { handlerFinished, tookSlots } from './http/slots.js'
export { INLINE_POLICY_OPTIONS, LIMITER_OPTIONS } from './limiter/engine.js'
export { checkOptionNames, flag, oneOf, pick } from './options/checks.js'
export { duration } from './options/duration.js'
export type { Rule } from './policies/policy.js'
export { Breaker } from './stores/breaker.js'
export { type Clock, checkedClock } from './stores/clock.js'
export { type Booking, type Ledger, type Outcome, openLedger, type Reading } from './stores/store.js'
export { warnOnce } from './warnings.js'
