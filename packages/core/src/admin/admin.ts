import type { Awaitable } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import { checkOptionNames, wholeNumber } from '../options/checks.js'
import { duration } from '../options/duration.js'
import type { Plans } from '../policies/plans.js'
import type { AdminStore } from '../stores/admin-store.js'
import { type BlockedKey, BlockedKeys } from './blocked-keys.js'
import { HeavyKeys } from './heavy-keys.js'
import type { HeavyKey } from './key-counts.js'
import { type Listing, publish } from './listing.js'
import { LiveOverrides } from './live-overrides.js'
import {
  checkNumbers,
  checkReach,
  checkScope,
  type Override,
  type OverrideNumbers,
  type OverrideOptions,
  type OverrideScope,
  SCOPE_OPTIONS,
} from './override.js'
import { repeat } from './repeat.js'

/** Sees and changes a running limiter, in every process that shares its store. Each call rejects if the store is down. */
export interface LimiterAdmin {
  /**
   * Changes a policy's numbers for one key, one plan or everyone. Usage carries over.
   *
   * @example await limiter.admin.override({ limit: 500 }, { key: 'acme', for: '2h' })
   */
  override(numbers: OverrideNumbers, options?: OverrideOptions): Promise<void>
  /** The overrides in force, the oldest first. */
  overrides(): Promise<Override[]>
  /** Removes the override that was set with this `key`, `plan` and `policy`. Resolves to whether there was one. */
  clearOverride(scope?: OverrideScope): Promise<boolean>
  /** The heaviest keys of about the last five minutes, by cost. Default 20 of them. */
  top(options?: { count?: number | undefined }): Promise<HeavyKey[]>
  /** The keys that are blocked, the latest first. */
  blocked(): Promise<BlockedKey[]>
}

/** What an `Admin` needs of its limiter. */
export interface Administered {
  readonly name: string
  readonly plans: Plans
  /** Undefined if it must not publish itself. */
  listing(): Listing | undefined
  /** Rejects if the store is down. */
  storedBlockMs(key: string): Awaitable<number>
  overridesChanged(): void
}

const OVERRIDES_EVERY_MS = 1000
const BLOCKS_EVERY_MS = 500
const TOP_EVERY_MS = 5000
/** Often, in case the store has lost its data. */
const LISTING_EVERY_MS = 10_000
/** A Date cannot show a much later time. */
const LONGEST_OVERRIDE_MS = 100 * 365 * 86_400_000

/** The limiters of this process that have `admin`, by store. */
const adminsOn = new WeakMap<AdminStore, Set<WeakRef<Admin>>>()

/** The inside of `admin: true` for one limiter. */
export class Admin implements LimiterAdmin {
  readonly live: LiveOverrides
  readonly heavyKeys: HeavyKeys
  readonly blockedKeys: BlockedKeys
  readonly #store: AdminStore
  readonly #limiter: Administered

  constructor(store: AdminStore, limiter: Administered) {
    this.#store = store
    this.#limiter = limiter
    this.live = new LiveOverrides(store, limiter.name, () => limiter.overridesChanged())
    this.heavyKeys = new HeavyKeys(store, limiter.name)
    this.blockedKeys = new BlockedKeys(store, limiter.name, (key) => limiter.storedBlockMs(key))
    adminsOn.set(store, (adminsOn.get(store) ?? new Set<WeakRef<Admin>>()).add(new WeakRef(this)))
    if (store.shared) Admin.#keepInStep(this)
    store.beforeClose ??= Admin.#closer(store)
  }

  static #closer(store: AdminStore): () => Promise<unknown> {
    return () => {
      const admins = [...(adminsOn.get(store) ?? [])].flatMap((reference) => reference.deref() ?? [])
      return Promise.allSettled(
        admins.flatMap((admin) => [admin.blockedKeys.send('caller'), admin.heavyKeys.send('caller')]),
      )
    }
  }

  /** Static, so that no task holds the admin. */
  static #keepInStep(self: Admin): void {
    repeat(self.#store, self, OVERRIDES_EVERY_MS, (admin) => admin.live.read('background'))
    repeat(self.#store, self, BLOCKS_EVERY_MS, (admin) => admin.blockedKeys.send('background'))
    repeat(self.#store, self, TOP_EVERY_MS, (admin) => admin.heavyKeys.send('background'))
    repeat(self.#store, self, LISTING_EVERY_MS, (admin) => admin.#publish(), 0)
  }

  async override(numbers: OverrideNumbers, options: OverrideOptions = {}): Promise<void> {
    checkOptionNames(options, [...SCOPE_OPTIONS, 'for'])
    const checked = checkNumbers(numbers)
    const scope = checkScope(options)
    checkReach(this.#limiter.plans, scope, checked)
    const lifeMs =
      options.for === undefined ? Number.POSITIVE_INFINITY : Math.min(duration('for', options.for), LONGEST_OVERRIDE_MS)
    const override = await inStore('set the override', () => this.live.write(checked, scope, lifeMs))
    for (const { live } of this.#namesakes()) live.note(scope, override)
  }

  async overrides(): Promise<Override[]> {
    await inStore('list the overrides', () => this.live.read('caller'))
    return structuredClone(this.live.list).toSorted((one, other) => one.setAt.getTime() - other.setAt.getTime())
  }

  async clearOverride(options: OverrideScope = {}): Promise<boolean> {
    checkOptionNames(options, SCOPE_OPTIONS)
    const scope = checkScope(options)
    const removed = await inStore('clear the override', () => this.live.remove(scope))
    for (const { live } of this.#namesakes()) live.note(scope, undefined)
    return removed
  }

  async top(options: { count?: number | undefined } = {}): Promise<HeavyKey[]> {
    checkOptionNames(options, ['count'])
    const count = wholeNumber('count', options.count ?? 20, 1)
    return inStore('list the heavy keys', async () => {
      await Promise.all(this.#namesakes().map(({ heavyKeys }) => heavyKeys.send('caller')))
      return this.heavyKeys.top(count)
    })
  }

  blocked(): Promise<BlockedKey[]> {
    return inStore('list the blocked keys', async () => {
      await Promise.all(this.#namesakes().map(({ blockedKeys }) => blockedKeys.send('caller')))
      return this.blockedKeys.list()
    })
  }

  /** Brings the list up to date after a key was blocked or unblocked on someone's order. That stands even if this fails. */
  async blockChanged(key: string): Promise<void> {
    try {
      const blockedMs = await this.#limiter.storedBlockMs(key)
      if (blockedMs === 0) return await this.blockedKeys.remove(key)
      this.blockedKeys.add(key, blockedMs)
      await this.blockedKeys.send('caller')
    } catch {
      // The key's next denial lists it, and `list` leaves out one that is not blocked.
    }
  }

  /** The same for a block that traffic earned. It goes out with the next batch, since a flood earns many at once. */
  async blockEarned(key: string): Promise<void> {
    try {
      const blockedMs = await this.#limiter.storedBlockMs(key)
      if (blockedMs > 0) this.blockedKeys.add(key, blockedMs)
    } catch {
      // The key's next denial lists it.
    }
  }

  async #publish(): Promise<void> {
    const listing = this.#limiter.listing()
    if (listing) await publish(this.#store, listing)
  }

  /** Those in this process that share its usage, itself included. */
  #namesakes(): Admin[] {
    const references = adminsOn.get(this.#store) ?? new Set()
    for (const reference of references) if (!reference.deref()) references.delete(reference)
    const admins = [...references].flatMap((reference) => reference.deref() ?? [])
    return admins.filter((admin) => admin.#limiter.name === this.#limiter.name)
  }
}

async function inStore<Result>(what: string, action: () => Awaitable<Result>): Promise<Result> {
  try {
    return await action()
  } catch (cause) {
    if (cause instanceof SpillwayError) throw cause
    throw new SpillwayError('SPILLWAY_STORE_DOWN', `Could not ${what}, because the store is down: try again.`, {
      cause,
    })
  }
}
