import type { Awaitable } from '../awaitable.js'

/** All that `admin: true` needs of a store: small tables of text that expires. The store never looks into the text. */
export interface AdminBackend {
  /** Whether other processes can change the tables. If not, every answer comes without a promise. */
  readonly shared: boolean
  /** The store's time in milliseconds since 1970, as nearly as this process knows it. */
  now(): number
  /** Whether the node that has the table has an outage. */
  isDown(terms: TableTerms): boolean
  /** Answers each read, in one round trip, or rejects it within the store's `timeout`. */
  read(urgency: Urgency, reads: readonly TableRead[]): readonly Awaitable<TableContents>[]
  /** The same for changes, each of a different table. Each is atomic. */
  change(urgency: Urgency, changes: readonly TableChange[]): readonly Awaitable<ChangeResult>[]
}

export interface TableTerms {
  /** Lower-case letters, such as `'overrides'`. */
  readonly kind: string
  /** Whose table it is. Empty for one that covers the whole store. */
  readonly limiterName: string
  /** Entries that have ended do not count. */
  readonly maxEntries: number
  /** Past `maxEntries`: write nothing, or drop the entries that were written longest ago. */
  readonly whenFull: 'refuse' | 'evict'
  /** A shared store still shows an entry for `ms` after its end, if it is among the `count` latest to end. Default: never. */
  readonly keepsEnded?: { readonly ms: number; readonly count: number }
}

/**
 * Who waits for a call. A `'caller'` is a request or an operator, and its failure is an outage like any other. Work in the
 * `'background'` is dropped while the store is down or its client is closed, starts no outage and keeps no process alive.
 */
export type Urgency = 'caller' | 'background'

export interface TableRead {
  readonly terms: TableTerms
  /** The answer leaves out the entries if this is still the table's version, which must be cheap. */
  readonly knownVersion: string | undefined
}

export interface TableContents {
  /**
   * Each change gives the table a version that it never had, even if the store has lost its data. Expiry need not.
   * It is empty if the store has no such table.
   */
  readonly version: string
  readonly entries: readonly Entry[] | undefined
  /** Comes with the entries of a table that has `keepsEnded`, unless only the release c0ebefd has changed it. */
  readonly history?: History | undefined
}

/** Tells a table that has moved on from one that was lost, or that went back to an older snapshot. */
export interface History {
  /** New each time that the table starts from nothing. */
  readonly generation: string
  /** How many entries have been written in this generation. */
  readonly writes: number
}

export interface TableChange {
  readonly terms: TableTerms
  /** They replace entries by their ids. No id comes twice. */
  readonly entries: readonly NewEntry[]
  /** If the table has another version, nothing is written. */
  readonly ifVersion: string | undefined
}

export interface ChangeResult {
  readonly outcome: 'done' | 'full' | 'outdated'
  /** How many of the ids had an entry that had not ended. */
  readonly replaced: number
  /** The store's time, and the table just after the change, if it was done. */
  readonly time: number
  readonly version: string
  readonly history: History | undefined
}

export interface NewEntry {
  /** Up to 64 letters, digits, `-`, `_` and `:`. */
  readonly id: string
  /** JSON. */
  readonly text: string
  /** Whole milliseconds from `writtenAt`, or `Infinity`. With 0 it ends the entry that has this id. */
  readonly lifeMs: number
  /** Default: now. */
  readonly writtenAt?: number | undefined
}

/** The times are the store's. */
export interface Entry {
  readonly id: string
  readonly text: string
  readonly writtenAt: number
  readonly expiresAt: number
}
