export { addressKey } from './addresses/address.js'
export type { LimiterAdmin } from './admin/admin.js'
export type { BlockedKey } from './admin/blocked-keys.js'
export type { Change, ChangedState } from './admin/change.js'
export type { HeavyKey } from './admin/key-counts.js'
export type { Override, OverrideNumbers, OverrideOptions, OverrideScope } from './admin/override.js'
export type { Awaitable } from './awaitable.js'
export { type ErrorCode, SpillwayError } from './errors.js'
export type { Account, ApiKeyOptions } from './http/api-keys.js'
export type { AddressValue } from './http/callers.js'
export type { Count } from './http/count.js'
export type { PartOptions } from './http/gate-options.js'
export type { HeaderStyle } from './http/headers.js'
export type { KeyValue } from './http/keys.js'
export type { Decision, PolicyUsage, Standing } from './limiter/decision.js'
export {
  type ConsumeOptions,
  createLimiter,
  type GrantOptions,
  type Limiter,
  type PlanOptions,
  type RunOptions,
} from './limiter/limiter.js'
export type { LimiterOptions } from './limiter/limiter-options.js'
export type {
  CallEvent,
  DecisionEvent,
  Observer,
  SettledEvent,
  StoreDownEvent,
  StoreEvent,
} from './limiter/observers.js'
export type { CombinedDecision } from './limiter/parts/combined-decision.js'
export { consumeAll } from './limiter/parts/consume-all.js'
export type { Part } from './limiter/parts/part.js'
export { type CombinedStanding, peekAll } from './limiter/parts/peek-all.js'
export { runAll } from './limiter/parts/run-all.js'
export type { WaitOptions } from './limiter/waiting/run.js'
export type { ConnectionOptions } from './node/connections.js'
export { limitConnections, throttle } from './node-only.js'
export type { Alert, LimitAlert, LoadAlert, StoreAlert } from './observers/alert-sender.js'
export { type AlertOptions, alerts } from './observers/alerts.js'
export type { ChangeOptions } from './options/change-options.js'
export type { Duration } from './options/duration.js'
export {
  type BreakerOptions,
  createShedder,
  type LoadShedder,
  type LoadShedderOptions,
  type ShedderRunOptions,
} from './overload/create-shedder.js'
export type { ShedderOptions } from './overload/shedder.js'
export type { Plan, PlanChoice } from './policies/plans.js'
export type { AlgorithmName, Policy } from './policies/policy.js'
export type { ConcurrencyEvent, RouteEvent, ShedEvent, WaitedEvent } from './shedder-events.js'
export type { Clock } from './stores/clock.js'
export { type CustomStoreOptions, customStore, type StoreBackend } from './stores/custom/custom-store.js'
export { type MemoryStoreOptions, memoryStore } from './stores/memory/memory-store.js'
export type { StoreErrorMode } from './stores/outage/failover.js'
export type { Store } from './stores/store.js'
