import type { Awaitable } from '../awaitable.js'

/** All that `admin: true` needs of a store: small tables of text that expires. The store never looks into the text. */
export interface AdminBackend {
  /** Whether other processes can change the tables. If not, every answer comes without a promise. */
  readonly shared: boolean
  /** The store's time in milliseconds since 1970, as nearly as this process knows it. */
  now(): number
  table(terms: TableTerms): AdminTable
}

/** A store's backend as its limiters use it. */
export class AdminStore {
  readonly shared: boolean
  readonly now: () => number
  /** Sends what the limiters have not sent yet. Set when the first of them is made. */
  beforeClose: (() => Promise<unknown>) | undefined
  readonly #backend: AdminBackend
  #closing: Promise<void> | undefined
  #closed = false

  constructor(backend: AdminBackend) {
    this.#backend = backend
    this.shared = backend.shared
    this.now = () => backend.now()
  }

  /** True from the call of `close` on. */
  get closing(): boolean {
    return this.#closing !== undefined
  }

  table(terms: TableTerms): AdminTable {
    const table = this.#backend.table(terms)
    const open = (): AdminTable => {
      if (this.#closed) throw new Error('the store is closed')
      return table
    }
    return {
      read: (urgency, knownVersion) => open().read(urgency, knownVersion),
      write: (urgency, entries) => open().write(urgency, entries),
      remove: (id) => open().remove(id),
    }
  }

  /** Sends the unsent blocked keys and heavy keys, and ends all work in the background. It never rejects. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled([this.beforeClose?.()]).then(() => {
      this.#closed = true
    })
    return this.#closing
  }
}

export interface TableTerms {
  /** Lower-case letters, such as `'overrides'`. */
  readonly kind: string
  /** Whose table it is. Empty for one that covers the whole store. */
  readonly limiterName: string
  readonly maxEntries: number
  /** Past `maxEntries`: write nothing, or drop the entries that were written longest ago. */
  readonly whenFull: 'refuse' | 'evict'
}

/**
 * Who waits for a call. A `'caller'` is a request or an operator, and its failure is an outage like any other. Work in the
 * `'background'` is dropped while the store is down or its client is closed, starts no outage and keeps no process alive.
 */
export type Urgency = 'caller' | 'background'

/** Each call is atomic, and is answered or rejected within the store's `timeout`. An expired entry is never seen. */
export interface AdminTable {
  /** Leaves out the entries if the table's version is still `knownVersion`, which must be cheap. */
  read(urgency: Urgency, knownVersion?: string): Awaitable<TableContents>
  /** Replaces entries by their ids, and leaves the others. Answers false if the table is full and refuses. */
  write(urgency: Urgency, entries: readonly NewEntry[]): Awaitable<boolean>
  /** Answers whether there was such an entry. */
  remove(id: string): Awaitable<boolean>
}

export interface TableContents {
  /** Each write or removal gives the table a version that it never had, even if the store has lost its data. Expiry need not. */
  readonly version: string
  readonly entries: readonly Entry[] | undefined
}

export interface NewEntry {
  /** Up to 64 letters, digits, `-`, `_` and `:`. */
  readonly id: string
  /** JSON. */
  readonly text: string
  /** Whole milliseconds above 0, or `Infinity`. */
  readonly lifeMs: number
}

/** The times are the store's. */
export interface Entry {
  readonly id: string
  readonly text: string
  readonly writtenAt: number
  readonly expiresAt: number
}
