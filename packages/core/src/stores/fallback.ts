import { invalidOption } from '../errors.js'
import type { Clock } from './clock.js'
import { memoryStore } from './memory/memory-store.js'
import { openLedger, type Store } from './store.js'

/** A shared store's `fallback` option, checked: where its limiters count during an outage. */
export function fallbackStore(option: Store | undefined, clock: Clock | undefined): Store {
  if (option === undefined) return memoryStore({ clock })
  if (typeof option?.[openLedger] === 'function' && !option[openLedger]('').shared) return option
  throw invalidOption('fallback', option, 'make one with memoryStore()')
}
