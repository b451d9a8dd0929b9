import type { Awaitable } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import { CHANGE_OPTIONS, type ChangeOptions, checkChangeOptions, isSigned } from '../options/change-options.js'
import { checkOptionNames, wholeNumber } from '../options/checks.js'
import { duration } from '../options/duration.js'
import type { Plans } from '../policies/plans.js'
import type { AdminStore } from '../stores/admin-store.js'
import { type BlockedKey, BlockedKeys } from './blocked-keys.js'
import type { Change, ChangedState } from './change.js'
import { ChangeLog, MAX_CHANGES } from './change-log.js'
import { HeavyKeys } from './heavy-keys.js'
import type { HeavyKey } from './key-counts.js'
import type { Listing } from './listing.js'
import { LiveOverrides } from './live-overrides.js'
import {
  checkNumbers,
  checkScope,
  type Override,
  type OverrideNumbers,
  type OverrideOptions,
  type OverrideScope,
  SCOPE_OPTIONS,
  type StoredOverride,
} from './override.js'
import { Upkeep } from './upkeep.js'

/** Sees and changes a running limiter, in every process that shares its store. Each call rejects if the store is down. */
export interface LimiterAdmin {
  /**
   * Changes a policy's numbers for one key, one plan or everyone. Usage carries over.
   *
   * @example await limiter.admin.override({ limit: 500 }, { key: 'acme', for: '2h' })
   */
  override(numbers: OverrideNumbers, options?: OverrideOptions): Promise<void>
  /** The overrides, the oldest first. One that a deploy has left without its policy has `inactive: true`. */
  overrides(): Promise<Override[]>
  /** Removes the override with this `key`, `plan` and `policy`, by the policy's name then or now. Resolves to whether there was one. */
  clearOverride(options?: OverrideScope & ChangeOptions): Promise<boolean>
  /** The heaviest keys of about the last five minutes, by cost. Default 20 of them. */
  top(options?: { count?: number | undefined }): Promise<HeavyKey[]>
  /** The keys that are blocked, the latest first. */
  blocked(): Promise<BlockedKey[]>
  /** Every override and grant, and each other change that has `by` or `reason`, the latest first: the last 1,000, for 90 days. */
  history(options?: { count?: number | undefined }): Promise<Change[]>
}

/** What an `Admin` needs of its limiter. */
export interface Administered {
  readonly name: string
  readonly plans: Plans
  /** False if it must not publish itself. */
  isListed(): boolean
  listing(): Listing
  /** Rejects if the store is down. */
  storedBlockMs(key: string): Awaitable<number>
  readonly overridesChanged: () => void
}

/** A Date cannot show a much later time. */
const LONGEST_OVERRIDE_MS = 100 * 365 * 86_400_000

/** The inside of `admin: true` for one limiter. */
export class Admin implements LimiterAdmin {
  readonly name: string
  readonly live: LiveOverrides
  readonly heavyKeys: HeavyKeys
  readonly blockedKeys: BlockedKeys
  readonly changes: ChangeLog
  readonly #upkeep: Upkeep
  readonly #limiter: Administered

  constructor(store: AdminStore, limiter: Administered) {
    this.name = limiter.name
    this.#upkeep = Upkeep.of(store)
    this.#limiter = limiter
    this.live = new LiveOverrides(store, this.#upkeep, limiter)
    this.heavyKeys = new HeavyKeys(store, limiter.name)
    this.blockedKeys = new BlockedKeys(store, limiter.name, (key) => limiter.storedBlockMs(key))
    this.changes = new ChangeLog(store, limiter.name)
    this.#upkeep.add(this)
  }

  get isListed(): boolean {
    return this.#limiter.isListed()
  }

  listing(): Listing {
    return this.#limiter.listing()
  }

  async override(numbers: OverrideNumbers, options: OverrideOptions = {}): Promise<void> {
    checkOptionNames(options, [...SCOPE_OPTIONS, 'for', ...CHANGE_OPTIONS])
    const signature = checkChangeOptions(options)
    const checked = checkNumbers(numbers)
    const scope = checkScope(options)
    const lifeMs =
      options.for === undefined ? Number.POSITIVE_INFINITY : Math.min(duration('for', options.for), LONGEST_OVERRIDE_MS)
    const was = await inStore('set the override', () => this.live.set(checked, scope, lifeMs))
    const now = stateOf({ ...scope, ...checked }, lifeMs)
    await this.changes.record({ action: 'override', key: scope.key, ...signature, was: storedStateOf(was), now })
  }

  overrides(): Promise<Override[]> {
    return inStore('list the overrides', () => this.live.list())
  }

  async clearOverride(options: OverrideScope & ChangeOptions = {}): Promise<boolean> {
    checkOptionNames(options, [...SCOPE_OPTIONS, ...CHANGE_OPTIONS])
    const signature = checkChangeOptions(options)
    const scope = checkScope(options)
    const { existed, was } = await inStore('clear the override', () => this.live.clear(scope))
    if (isSigned(signature)) {
      const change = { key: scope.key, ...signature, was: storedStateOf(was), now: null }
      await this.changes.record({ action: 'clearOverride', ...change })
    }
    return existed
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

  async history(options: { count?: number | undefined } = {}): Promise<Change[]> {
    checkOptionNames(options, ['count'])
    const count = wholeNumber('count', options.count ?? MAX_CHANGES, 1)
    return inStore('read the history', async () => {
      await Promise.all(this.#namesakes().map(({ changes }) => changes.send('caller')))
      return this.changes.list(count)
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

  /** Those in this process that share its usage, itself included. */
  #namesakes(): Admin[] {
    return this.#upkeep.admins.filter(({ name }) => name === this.name)
  }
}

function stateOf({ plan, policy, limit, burst }: OverrideScope & OverrideNumbers, lifeMs: number): ChangedState {
  return { plan, policy, limit, burst, forMs: Number.isFinite(lifeMs) ? lifeMs : undefined }
}

function storedStateOf(override: StoredOverride | undefined): ChangedState | null {
  return override ? stateOf(override, Math.round(override.entry.expiresAt - override.entry.writtenAt)) : null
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
