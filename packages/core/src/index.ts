export { addressKey } from './addresses/address.js'
export type { LimiterAdmin } from './admin/admin.js'
export type { BlockedKey } from './admin/blocked-keys.js'
export type { HeavyKey } from './admin/key-counts.js'
export type { Override } from './admin/override.js'
export { SpillwayError } from './errors.js'
export type { Account, ApiKeyOptions } from './http/api-keys.js'
export type { HeaderStyle } from './http/headers.js'
export type { Decision, PolicyUsage, Standing } from './limiter/decision.js'
export {
  type ConsumeOptions,
  createLimiter,
  type GrantOptions,
  type Limiter,
  type RunOptions,
} from './limiter/limiter.js'
export type { LimiterOptions } from './limiter/limiter-options.js'
export type {
  ConcurrencyEvent,
  DecisionEvent,
  Observer,
  SettledEvent,
  ShedEvent,
  StoreDownEvent,
  StoreEvent,
  WaitedEvent,
} from './limiter/observers.js'
export type { CombinedDecision } from './limiter/parts/combined-decision.js'
export { consumeAll } from './limiter/parts/consume-all.js'
export type { Part } from './limiter/parts/part.js'
export { runAll } from './limiter/parts/run-all.js'
export type { WaitOptions } from './limiter/waiting/run.js'
export { type ConnectionOptions, limitConnections } from './node/connections.js'
export { throttle } from './node/throttle.js'
export type { Alert } from './observers/alert-sender.js'
export { type AlertOptions, alerts } from './observers/alerts.js'
export type { Duration } from './options/duration.js'
export { createShedder, type LoadShedder, type ShedderRunOptions } from './overload/create-shedder.js'
export type { ShedderOptions } from './overload/shedder.js'
export type { Plan } from './policies/plans.js'
export type { AlgorithmName, Policy } from './policies/policy.js'
export { type MemoryStoreOptions, memoryStore } from './stores/memory/memory-store.js'
export type { Store } from './stores/store.js'
