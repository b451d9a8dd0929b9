import { pick, refuse } from '../options/checks.js'
import type { PolicyFilter } from '../policies/plans.js'
import { Engine, LIMITER_OPTIONS, type LimiterOptions } from './engine.js'
import { engineOf, type Limiter } from './limiter.js'

/** The options of a new limiter, or one that exists. */
export interface LimiterSource extends LimiterOptions {
  /** A limiter that you made, instead of its options: to share it, or to `peek` and `reset`. */
  limiter?: Limiter | undefined
}

export const LIMITER_SOURCE_OPTIONS: readonly string[] = [...LIMITER_OPTIONS, 'limiter']

export function engineFrom(source: LimiterSource, filter?: PolicyFilter): Engine {
  if (source.limiter === undefined) return new Engine(pick(source, LIMITER_OPTIONS), filter)
  refuse(source, LIMITER_OPTIONS, 'it cannot stand beside "limiter"; give it to createLimiter() instead')
  return engineOf(source.limiter)
}
