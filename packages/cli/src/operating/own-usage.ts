// A customer's own plan exists only in the app. The store has its usage, and the numbers that this was last saved with.
import { type Limiter, type Policy, SpillwayError } from '@spillway/core'
import { engineOf, type Rule, type SharedLedger, type StoredTerms } from '@spillway/core/internal'

/** A reset covers these even if no process has published them, as those of 0.1.0 do not. */
const PERIODS = ['day', 'week', 'month', 'year']

/** A key's usage of a kind that customers' own plans charge. */
export interface OwnUsage extends StoredTerms {
  readonly usageId: string
  /** As much of its policy as the store knows. */
  readonly policy: Policy
  /** What customers' own plans call policies of its kind. */
  readonly names: readonly string[]
}

export interface OwnKinds {
  readonly policies: readonly Policy[]
  /** One for each of `policies`. */
  readonly rules: readonly Rule[]
  /** Whether the service has met more than the store keeps. */
  readonly isFull: boolean
}

/** The kinds of usage that the service has met in customers' own plans. */
export async function readOwnKinds(limiter: Limiter): Promise<OwnKinds> {
  const { admin, plans } = engineOf(limiter)
  const kinds = admin?.live.ownPolicies.kinds
  await fromStore(async () => kinds?.read('caller'))
  const policies = distinct(kinds?.list ?? [])
  return { policies, rules: plans.resolve(policies).rules, isFull: kinds?.isFull ?? false }
}

export async function readOwnUsages(limiter: Limiter, { policies, rules }: OwnKinds, key: string): Promise<OwnUsage[]> {
  if (rules.length === 0) return []
  const { admin, storeLedger } = engineOf(limiter)
  const stored = await fromStore(async () => (storeLedger as SharedLedger).storedTerms?.(key, rules))
  const named = admin?.live.ownPolicies.names.list ?? []
  return rules.flatMap(({ usageId, calendar }, index) => {
    const terms = stored?.[index]
    if (terms === undefined) return []
    const { limit, capacity, lifeMs } = terms
    const policy: Policy = {
      ...policies[index],
      limit,
      ...(capacity !== limit && { burst: capacity }),
      // If the period ends during a grant, the next one must still end on the customer's day.
      ...(calendar && { anchor: new Date(Math.round((Date.now() + lifeMs) / 1000) * 1000) }),
    }
    const names = new Set(named.filter((own) => own.usageId === usageId).map(({ name }) => name))
    return { ...terms, usageId, policy, names: [...names] }
  })
}

/** The usages as a plan. A policy has a name if only one can be its own, or if `typedName` can. */
export function planOf(usages: readonly OwnUsage[], typedName: string | undefined): Policy[] {
  const taken = new Set<string | undefined>()
  return usages.map(({ policy, names }) => {
    const typed = names.find((name) => name.toLowerCase() === typedName?.trim().toLowerCase())
    // A default name, such as "500-per-month", may be that of a customer with another limit.
    const name = typed ?? (names.length === 1 && !/^\d+-(per-|concurrent)/.test(names[0]) ? names[0] : undefined)
    if (taken.has(name)) return policy
    taken.add(name)
    return { ...policy, name }
  })
}

/** A plan whose reset forgets all that customers' own plans may have stored. */
export function planToForget({ policies }: OwnKinds): Policy[] {
  const periods = PERIODS.map((window): Policy => ({ algorithm: 'fixed-window', window }))
  // With `blockFor`, a policy has tallies beside its usage.
  return distinct([...policies, ...periods]).map((policy) => ({ ...policy, blockFor: '1m' }))
}

function distinct(policies: readonly Policy[]): Policy[] {
  return [...new Map(policies.map((policy) => [JSON.stringify(policy), policy])).values()]
}

function fromStore<Result>(read: () => Promise<Result>): Promise<Result> {
  return read().catch((cause) => {
    throw new SpillwayError('SPILLWAY_STORE_DOWN', "it did not give the key's usage", { cause })
  })
}
