import type { Duration, Store } from '@spillway/core'
import { checkOptionNames, invalidOption } from '@spillway/core/internal'
import { SharedState } from '@spillway/core/internal/shared-store'
import { ObjectLedger } from './ledger.js'
import { checkNamespace, type ObjectNamespace, Objects } from './objects.js'

export interface DurableObjectStoreOptions {
  /** The binding of `SpillwayObject`, or a function that returns it. A function is first called during a request. */
  namespace: ObjectNamespace | (() => ObjectNamespace)
  /** How long a call waits for its object before `onStoreError` decides it. Default: `'1s'`. */
  timeout?: Duration | undefined
  /** The `memoryStore` for an outage. Default: a new one. */
  fallback?: Store | undefined
}

/**
 * Keeps each key's usage in a Durable Object of its own. The Worker must also export `SpillwayObject`.
 *
 * @example
 * const store = durableObjectStore({ namespace: () => env.SPILLWAY })
 */
export function durableObjectStore(options: DurableObjectStoreOptions): Store {
  checkOptionNames(options, ['namespace', 'timeout', 'fallback'])
  const { namespace } = options
  if (typeof namespace !== 'function') checkNamespace(namespace)
  const state = new SharedState(options, 1000)
  const objects = new Objects(typeof namespace === 'function' ? namespace : () => namespace, state)
  return state.newStore(
    (limiterName) => new ObjectLedger(objects, state, limiterName),
    () => {
      throw invalidOption('admin', true, 'a Durable Object store has no table for all keys; remove "admin"')
    },
  )
}
