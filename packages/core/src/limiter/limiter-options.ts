import { invalidOption } from '../errors.js'
import { pick, refuse } from '../options/checks.js'
import type { Plan } from '../policies/plans.js'
import { POLICY_OPTIONS, type Policy } from '../policies/policy.js'
import type { StoreErrorMode } from '../stores/outage/failover.js'
import type { Store } from '../stores/store.js'
import type { Observer } from './observers.js'

/** One policy inline, or a list in `policies`. */
export interface LimiterOptions extends Policy {
  /** Limiters of one name on one store share usage. Required when `store` is given; else `'default'`. */
  name?: string | undefined
  /** Several policies, all-or-nothing, instead of one inline. */
  policies?: readonly Policy[] | undefined
  /** Limits by name, each used instead of the base policies. */
  plans?: Readonly<Record<string, Plan>> | undefined
  /** Default: a memory store of the limiter's own. */
  store?: Store | undefined
  /** While the store is down: limit in this process (the default), admit everything, or deny everything. */
  onStoreError?: StoreErrorMode | undefined
  /** Charge and report as usual, but never deny, delay or send headers. */
  dryRun?: boolean | undefined
  /** Told of each decision and outage: `alerts`, `prometheus`, `openTelemetry`, or your own. */
  observers?: readonly Observer[] | undefined
  /** Lets operators see and change the limiter while it runs, through `limiter.admin` and the `spillway` command. */
  admin?: boolean | undefined
  /** With a shared store: charge a busy key a batch ahead, and spend that in this process. `remaining` is then an estimate. */
  prefetch?: boolean | undefined
}

export const INLINE_POLICY_OPTIONS: readonly string[] = POLICY_OPTIONS.filter((option) => option !== 'name')
export const LIMITER_OPTIONS: readonly string[] = [
  ...POLICY_OPTIONS,
  'policies',
  'plans',
  'store',
  'onStoreError',
  'dryRun',
  'observers',
  'admin',
  'prefetch',
]

/** The policy that was given inline, or the list in `policies`. */
export function basePlan(options: LimiterOptions): Plan {
  const { policies } = options
  if (policies === undefined) return pick(options, INLINE_POLICY_OPTIONS)
  if (!Array.isArray(policies)) throw invalidOption('policies', policies, 'give a list, such as [{ limit: 10 }]')
  refuse(options, INLINE_POLICY_OPTIONS, 'it cannot stand beside "policies"; move it into that list')
  return policies
}
