import { checkSubnet } from '../addresses/address.js'
import type { Admin, LimiterAdmin } from '../admin/admin.js'
import type { Listing } from '../admin/listing.js'
import { andThen } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import type { Plans } from '../policies/plans.js'
import type { AdminHost } from '../stores/admin-host.js'
import type { LocalLedger, SharedLedger } from '../stores/store.js'
import type { Observer } from './observers.js'

/** What only Spillway's own code says when it makes a limiter. */
export interface AdminSettings {
  /** How the middleware groups addresses, so that the command can turn one into its key. */
  readonly ipv6Subnet?: number | undefined
  /** The command's copy of a limiter must not pass for a running one. */
  readonly unlisted?: boolean
}

interface Limiter {
  readonly name: string
  readonly plans: Plans
  readonly dryRun: boolean
  readonly storeLedger: LocalLedger | SharedLedger
  readonly adminSettings: AdminSettings
}

export function adminOf(limiter: Limiter, store: AdminHost, overridesChanged: () => void): Admin {
  const { name, plans, dryRun, storeLedger } = limiter
  // A copy, since the caller may change its options later.
  const written: Pick<Listing, 'base' | 'plans'> = JSON.parse(JSON.stringify(plans.asWritten()))
  return store.newAdmin({
    name,
    plans,
    overridesChanged,
    storedBlockMs: (key) => andThen(storeLedger.peek(key, [], 1), ({ blockedMs }) => blockedMs),
    isListed: () => !limiter.adminSettings.unlisted,
    listing: () => ({ name, ...written, dryRun, ipv6Subnet: checkSubnet(limiter.adminSettings.ipv6Subnet) }),
  })
}

export function observerOf({ heavyKeys, blockedKeys }: Admin): Observer {
  return {
    decision({ key, cost, decision }) {
      const admitted = decision.allowed && !decision.wouldDeny
      heavyKeys.add(key, admitted ? cost : 0, admitted ? 0 : 1)
      if (decision.blockedMs > 0 && !decision.degraded) blockedKeys.add(key, decision.blockedMs)
    },
    settled({ key, estimate, cost }) {
      if (cost !== estimate) heavyKeys.add(key, cost - estimate, 0)
    },
  }
}

/** What `limiter.admin` is. Its functions work when taken off it. */
export function publicAdmin(admin: Admin | undefined): LimiterAdmin {
  const enabled = (): Admin => {
    if (admin) return admin
    throw new SpillwayError('SPILLWAY_ADMIN_OFF', 'This limiter has no admin: add "admin: true" to its options.')
  }
  return {
    override: async (numbers, options) => enabled().override(numbers, options),
    overrides: async () => enabled().overrides(),
    clearOverride: async (options) => enabled().clearOverride(options),
    top: async (options) => enabled().top(options),
    blocked: async () => enabled().blocked(),
    history: async (options) => enabled().history(options),
  }
}
