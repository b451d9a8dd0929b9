import { checkSubnet } from '../addresses/address.js'
import { type Awaitable, andThen, guarded } from '../awaitable.js'
import { flag, oneOf, printableName } from '../options/checks.js'
import { type Plan, Plans } from '../policies/plans.js'
import { ALGORITHM_NAMES, type Policy, takesOption } from '../policies/policy.js'
import type { Entry, Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { idOf, inBatches, parseEntries } from './entries.js'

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

/** In a listing, a plan's policy with no window has one minute, whatever the base's is. */
function withWindows(plans: Listing['plans']): Listing['plans'] {
  const withWindow = (policy: Policy): Policy =>
    takesOption(oneOf('algorithm', policy.algorithm ?? 'token-bucket', ALGORITHM_NAMES), 'window')
      ? { window: '1m', ...policy }
      : policy
  const spellOut = (plan: Plan): Plan => (Array.isArray(plan) ? plan.map(withWindow) : withWindow(plan as Policy))
  return Object.fromEntries(Object.entries(plans).map(([name, plan]) => [name, spellOut(plan)]))
}

export async function publish(store: AdminStore, listings: readonly Listing[]): Promise<void> {
  const entries = listings.map((listing) => ({
    id: idOf(listing.name),
    text: JSON.stringify(listing),
    lifeMs: LISTED_MS,
  }))
  for (const batch of inBatches(entries)) await tableOf(store).write('background', batch)
}

/** The listings that the store had before this process published its own: those of the last deploy. */
export class EarlierListings {
  readAt: number = Number.NEGATIVE_INFINITY
  readonly #store: AdminStore
  #entries: readonly Entry[] | undefined

  constructor(store: AdminStore) {
    this.#store = store
    if (!store.shared) this.#entries = []
  }

  get isRead(): boolean {
    return this.#entries !== undefined
  }

  /** Does nothing once a read has been answered. It never rejects, since overrides apply without it too. */
  read(urgency: Urgency): Awaitable<void> {
    if (this.isRead) return
    const read = (): Awaitable<void> =>
      andThen(tableOf(this.#store).read(urgency), ({ entries }) => {
        if (this.isRead) return
        this.#entries = entries
        this.readAt = this.#store.now()
      })
    return guarded(read, () => {})
  }

  /** A list of one, or of none. */
  plansOf(limiterName: string): Plans[] {
    const id = idOf(limiterName)
    const entries = this.#entries?.filter((entry) => entry.id === id)
    const compile = ({ base, plans }: Listing): Plans => new Plans(limiterName, base, withWindows(plans))
    return parseEntries(entries, this, 'a limiter', compile)
  }
}

/** The policies are checked when a limiter is made of them. */
export async function readListings(store: AdminStore): Promise<SeenListing[]> {
  const { entries } = await tableOf(store).read('caller')
  const listings = parseEntries(entries, store, 'a limiter', (listing: Listing, { writtenAt }) => ({
    name: printableName('name', listing.name),
    base: listing.base,
    plans: withWindows(listing.plans),
    dryRun: flag('dryRun', listing.dryRun),
    ipv6Subnet: checkSubnet(listing.ipv6Subnet),
    ageMs: Math.max(0, store.now() - writtenAt),
  }))
  return listings.sort((one, other) => one.name.localeCompare(other.name))
}
