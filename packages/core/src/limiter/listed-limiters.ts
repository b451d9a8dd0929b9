import type { Listing, SeenListing } from '../admin/listing.js'
import { openAdmin, type Store } from '../stores/store.js'
import { createLimiter, engineOf, type Limiter } from './limiter.js'

/** The limiters that have published themselves to the store, by name. Rejects with the store's own error. */
export function listedLimiters(store: Store): Promise<SeenListing[]> {
  const { readListings }: typeof import('../admin/listing.js') = require('../admin/listing.js')
  const admin = store[openAdmin]?.()
  return admin ? readListings(admin) : Promise.resolve([])
}

/** A copy of a limiter that runs elsewhere, for the command. While the store is down it counts nothing by itself. */
export function limiterOf({ name, base, plans }: Listing, store: Store): Limiter {
  const policies = Array.isArray(base) ? { policies: base } : base
  const limiter = createLimiter({ ...policies, name, plans, store, admin: true, onStoreError: 'deny' })
  engineOf(limiter).adminSettings = { unlisted: true }
  return limiter
}
