export type { Duration, Store } from '@spillway/core'
export { type DurableObjectStoreOptions, durableObjectStore } from './durable-object-store.js'
export type { ObjectNamespace } from './objects.js'
export { type ObjectStorage, SpillwayObject } from './spillway-object.js'
