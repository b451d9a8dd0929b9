import { pick, refuse } from '../options/checks.js'
import type { PolicyFilter } from '../policies/plans.js'
import type { AdminSettings } from './administration.js'
import { Engine } from './engine.js'
import { engineOf, type Limiter } from './limiter.js'
import { LIMITER_OPTIONS, type LimiterOptions } from './limiter-options.js'

/** The options of a new limiter, or one that exists. */
export interface LimiterSource extends LimiterOptions {
  /** A limiter that you made, instead of its options: to share it, or to `peek` and `reset`. */
  limiter?: Limiter | undefined
}

export const LIMITER_SOURCE_OPTIONS: readonly string[] = [...LIMITER_OPTIONS, 'limiter']

export function engineFrom(source: LimiterSource & Pick<AdminSettings, 'ipv6Subnet'>, filter?: PolicyFilter): Engine {
  const { limiter, ipv6Subnet } = source
  if (limiter !== undefined) {
    refuse(source, LIMITER_OPTIONS, 'it cannot stand beside "limiter"; give it to createLimiter() instead')
  }
  const engine = limiter === undefined ? new Engine(pick(source, LIMITER_OPTIONS), filter) : engineOf(limiter)
  if (ipv6Subnet !== undefined) engine.adminSettings = { ipv6Subnet }
  return engine
}
