import { checkSubnet } from '../addresses/address.js'
import { flag, printableName } from '../options/checks.js'
import type { Plan } from '../policies/plans.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { idOf, parseEntries } from './entries.js'

/** What a limiter publishes about itself, so that the command needs none of the app's code. */
export interface Listing {
  readonly name: string
  readonly base: Plan
  readonly plans: Readonly<Record<string, Plan>>
  readonly dryRun: boolean
  readonly ipv6Subnet: number
}

export interface SeenListing extends Listing {
  /** How long ago a running process last published it. */
  readonly ageMs: number
}

const MAX_LIMITERS = 10_000
const LISTED_MS = 86_400_000

function tableOf(store: AdminStore): AdminTable {
  return store.table({ kind: 'limiters', limiterName: '', maxEntries: MAX_LIMITERS, whenFull: 'evict' })
}

export async function publish(store: AdminStore, listing: Listing): Promise<void> {
  await tableOf(store).write('background', [
    { id: idOf(listing.name), text: JSON.stringify(listing), lifeMs: LISTED_MS },
  ])
}

/** The policies are checked when a limiter is made of them. */
export async function readListings(store: AdminStore): Promise<SeenListing[]> {
  const { entries } = await tableOf(store).read('caller')
  const listings = parseEntries(entries, store, 'a limiter', (listing: Listing, { writtenAt }) => ({
    name: printableName('name', listing.name),
    base: listing.base,
    plans: listing.plans,
    dryRun: flag('dryRun', listing.dryRun),
    ipv6Subnet: checkSubnet(listing.ipv6Subnet),
    ageMs: Math.max(0, store.now() - writtenAt),
  }))
  return listings.sort((one, other) => one.name.localeCompare(other.name))
}
