// What Spillway's own adapters and stores need from the core. None of it is covered by the compatibility promise,
// which is why those packages require the exact same version of this one.

export type { StoredTerms, StoreResult } from './accounting/result.js'
export { checkSubnet, toAddressKey } from './addresses/address.js'
export { compileAllowList } from './addresses/allow-list.js'
export type { SeenListing } from './admin/listing.js'
export type { Awaitable } from './awaitable.js'
export { invalidOption } from './errors.js'
export { createGate } from './http/create-gate.js'
export type { Framework } from './http/framework.js'
export type { GateOptions } from './http/gate-options.js'
export { Meter } from './http/meter.js'
export { countedOn, notesOn } from './http/notes.js'
export { PROBLEM_CONTENT_TYPE } from './http/problem.js'
export { SCOPED_OPTIONS, ScopedLimit } from './http/scoped-limit.js'
export { SHED_OPTIONS, ShedGate, type ShedOptions } from './http/shed-gate.js'
export type { Verdict } from './http/verdict.js'
export { ruleToGrant } from './limiter/grant.js'
export { engineOf } from './limiter/limiter.js'
export { limiterOf, listedLimiters } from './limiter/listed-limiters.js'
export type { BandwidthOptions } from './node/bandwidth.js'
export { expressFramework } from './node/express.js'
export { fastifyFramework } from './node/fastify.js'
export { handlerError, type NodeFramework, nodeFramework } from './node/framework.js'
export { clientLeft } from './node/response-end.js'
export { handlerFinished, tookSlots } from './node/slots.js'
export { BANDWIDTH_OPTIONS, Bandwidth, nodeServer } from './node-only.js'
export { checkOptionNames, flag, oneOf, pick } from './options/checks.js'
export { duration, durationText } from './options/duration.js'
export { LoadControl } from './overload/load-control.js'
export type { Rule } from './policies/policy.js'
export type {
  AdminBackend,
  ChangeResult,
  Entry,
  History,
  TableChange,
  TableContents,
  TableRead,
  TableTerms,
  Urgency,
} from './stores/admin-backend.js'
export type { Breaker } from './stores/outage/breaker.js'
export { ShardedStoreError } from './stores/sharded-store-error.js'
export type { Charge, LedgerCall, LedgerGroup } from './stores/store.js'
export { openAdmin, openLedger, type SharedLedger } from './stores/store.js'
export { warnOnce } from './warnings.js'
