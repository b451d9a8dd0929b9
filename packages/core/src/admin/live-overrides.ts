import { type Awaitable, allOf, andThen } from '../awaitable.js'
import { SpillwayError, show } from '../errors.js'
import type { Plans } from '../policies/plans.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { Entry, NewEntry, Urgency } from '../stores/admin-backend.js'
import type { AdminStore } from '../stores/admin-store.js'
import { inBackground, LONGEST_TIMEOUT, type Timer } from '../timer.js'
import { warn } from '../warnings.js'
import type { Administered } from './admin.js'
import { parseEntries } from './entries.js'
import { FirstRead } from './first-read.js'
import { inferUsages } from './infer-usages.js'
import {
  checkScope,
  type Override,
  type OverrideNumbers,
  type OverrideScope,
  type StoredOverride,
  scopeId,
  shownOverride,
  textOf,
  toOverride,
} from './override.js'
import { OverrideSet } from './override-set.js'
import { OwnPolicies } from './own-policies.js'
import { hasEnded, rewritten, TableCopy, type Written, wasCleared } from './table-copy.js'
import { checkReach, isInactive, type Known, leftOf, reachesOwnPlans, targetsOf } from './targets.js'
import type { Upkeep } from './upkeep.js'

const MAX_OVERRIDES = 10_000

/** A limiter's overrides in this process, made from its copy of their table. */
export class LiveOverrides {
  readonly ownPolicies: OwnPolicies
  readonly #store: AdminStore
  readonly #upkeep: Upkeep
  readonly #limiter: Administered
  readonly #copy: TableCopy
  readonly #firstRead: FirstRead
  #set = new OverrideSet([])
  /** Entries that should be otherwise than the last read found them. */
  #revised: Entry[] = []
  /** Whether the set was made with the listing that the store had when this process started. */
  #isInformed = false
  #isStale = false
  #mending = false
  /** The ids of the inactive overrides that a warning has counted. */
  #reported = new Set<string>()
  #lapseTimer: Timer | undefined

  constructor(store: AdminStore, upkeep: Upkeep, limiter: Administered) {
    const { name: limiterName, plans } = limiter
    this.#store = store
    this.#upkeep = upkeep
    this.#limiter = limiter
    this.#copy = new TableCopy(store, { kind: 'overrides', limiterName, maxEntries: MAX_OVERRIDES, whenFull: 'refuse' })
    this.#firstRead = new FirstRead(this.#copy.table, store.shared, () => this.read('caller'))
    this.ownPolicies = new OwnPolicies(store, limiterName)
    plans.onCustomPlan = (plan) => {
      if (limiter.isListed()) this.ownPolicies.meet(plan)
    }
  }

  /** What a call must wait for. The first call reads for all the store's limiters that have not yet. It never rejects. */
  loading(): Promise<void> | undefined {
    if (this.#firstRead.isDue) for (const { live } of this.#upkeep.admins) live.loadIfDue()
    this.#upkeep.keepRunning()
    return this.#firstRead.waiting
  }

  loadIfDue(): void {
    this.#firstRead.startIfDue()
  }

  /** Whether each override in the store says what it was set for, as far as this process can tell that. */
  get isMended(): boolean {
    return this.#isInformed && this.#revised.length === 0
  }

  apply(key: string, plan: RuleSet): RuleSet {
    return this.#current().apply(key, plan)
  }

  read(urgency: Urgency): Awaitable<void> {
    const { earlierListings } = this.#upkeep
    const answered = this.#firstRead.began()
    const copied = andThen(this.#copy.read(urgency), (changed) => {
      this.#isStale ||= changed
    })
    return andThen(allOf([copied, earlierListings.read(urgency)]), () => {
      const isFirst = answered()
      // After a gap, a wrong guess at the store's time may have dropped an override that is still in force.
      if (isFirst || this.#isStale || this.#isInformed !== earlierListings.isRead) this.#rebuild()
      if (this.#copy.needsMending || this.#revised.length > 0) void this.#mend()
      if (isFirst) this.#upkeep.publishSoon()
    })
  }

  /** The oldest first. */
  async list(): Promise<Override[]> {
    const known = await this.#refresh()
    const overrides = this.#current().list.sort((one, other) => one.entry.writtenAt - other.entry.writtenAt)
    return overrides.map((override) => shownOverride(override, isInactive(override, known)))
  }

  /** Resolves to the override that it replaced. */
  async set(numbers: OverrideNumbers, scope: OverrideScope, lifeMs: number): Promise<StoredOverride | undefined> {
    // Any other mistake is refused even if the store is down.
    if (!reachesOwnPlans(scope) || scope.policy === undefined) checkReach(scope, numbers, this.#known())
    const known = await this.#refresh()
    checkReach(scope, numbers, known)
    const entry = { id: scopeId(scope), text: textOf({ ...scope, ...numbers, ...targetsOf(scope, known) }), lifeMs }
    const was = this.#overrideOf(scope, 'set', known)
    await this.#write([entry, ...this.#displacedBy(scope, 'set', known)])
    return was
  }

  /** The store notes the clearing even if it has no such override, since it may just have lost that. */
  async clear(scope: OverrideScope): Promise<{ existed: boolean; was: StoredOverride | undefined }> {
    const known = await this.#refresh()
    const was = this.#overrideOf(scope, 'clear', known)
    const isListed = was !== undefined && was.policy === scope.policy
    const renamed = isListed ? [] : this.#displacedBy(scope, 'clear', known)
    const { result } = await this.#write([clearing(scope), ...renamed])
    return { existed: was !== undefined || result.replaced > 0, was }
  }

  stopTimer(): void {
    clearTimeout(this.#lapseTimer)
  }

  #known(): Known {
    const { name, plans } = this.#limiter
    return { limiterName: name, plans, own: this.ownPolicies.names.list }
  }

  async #refresh(): Promise<Known> {
    this.#upkeep.keepRunning()
    await Promise.all([this.read('caller'), this.ownPolicies.read('caller')])
    return this.#known()
  }

  /** The override with this scope, by its policy's name then or now. */
  #overrideOf(scope: OverrideScope, action: 'set' | 'clear', known: Known): StoredOverride | undefined {
    const beside = this.#current().beside(scope)
    return (
      beside.find(({ policy }) => policy === scope.policy) ??
      beside.find((override) => leftOf(override, scope, action, known) !== override)
    )
  }

  /** The changes to overrides that were set for the same policy under another name. */
  #displacedBy(scope: OverrideScope, action: 'set' | 'clear', known: Known): NewEntry[] {
    return this.#current()
      .beside(scope)
      .flatMap((override) => {
        const left = override.policy === scope.policy ? override : leftOf(override, scope, action, known)
        if (left === override) return []
        return left ? rewritten({ ...override.entry, text: textOf(left) }) : clearing(override)
      })
  }

  /** Limiters of this name in this process take the change on at once. */
  async #write(entries: readonly NewEntry[]): Promise<Written> {
    const { name } = this.#limiter
    const written = await this.#copy.write(entries)
    if (written.result.outcome === 'full') {
      const message = `Limiter "${name}" has ${MAX_OVERRIDES} overrides already: clear some, or use a plan.`
      throw new SpillwayError('SPILLWAY_TOO_MANY_OVERRIDES', message)
    }
    for (const admin of this.#upkeep.admins) if (admin.name === name) admin.live.note(written)
    return written
  }

  note(written: Written): void {
    this.#copy.note(written)
    for (const entry of written.entries) {
      const stored = JSON.parse(entry.text)
      this.#set.replace(stored, wasCleared(entry) ? undefined : toOverride(stored, entry))
    }
    this.#changed()
  }

  #rebuild(): void {
    const now = this.#store.now()
    const what = `an override for limiter "${this.#limiter.name}"`
    const inForce = this.#copy.entries.filter((entry) => !hasEnded(entry, now))
    const stored = parseEntries(inForce, this, what, toOverride)
    this.#isInformed = this.#upkeep.earlierListings.isRead
    this.#isStale = false
    this.#revised = []
    this.#set = new OverrideSet(this.#withUsages(stored))
    if (this.#copy.lost.length > 0) {
      this.#applyChangesSinceLoss()
      this.ownPolicies.renew()
      this.#upkeep.renewListings()
    }
    this.#changed()
    void this.#warnOfInactive()
  }

  #withUsages(overrides: StoredOverride[]): StoredOverride[] {
    if (overrides.every(({ usages }) => usages)) return overrides
    const { name, plans } = this.#limiter
    const { earlierListings } = this.#upkeep
    const earlier: Plans[] = earlierListings.plansOf(name)
    return overrides.map((override) => {
      if (override.usages) return override
      // One that came later was set during a rolling deploy, by a process with either.
      const candidates = override.entry.writtenAt <= earlierListings.readAt ? [...earlier, plans] : [plans, ...earlier]
      const usages = inferUsages(override, candidates, plans)
      if (usages === undefined) return override
      if (this.#isInformed) this.#revised.push({ ...override.entry, text: textOf({ ...override, usages }) })
      return { ...override, usages }
    })
  }

  /** Whoever set or cleared a policy's override just after the loss could not see one that it had under another name. */
  #applyChangesSinceLoss(): void {
    const known = this.#known()
    const lost = new Set(this.#copy.lost)
    const found = this.#copy.entries.filter((entry) => !lost.has(entry))
    const what = `an override for limiter "${known.limiterName}"`
    const changes = parseEntries(found, this, what, (scope: OverrideScope, entry) => ({ ...checkScope(scope), entry }))
    for (const { entry, ...scope } of changes) {
      for (const override of this.#set.beside(scope)) {
        if (!lost.has(override.entry) || override.entry.writtenAt > entry.writtenAt) continue
        const left = leftOf(override, scope, wasCleared(entry) ? 'clear' : 'set', known)
        if (left === override) continue
        const { writtenAt, expiresAt } = override.entry
        this.#set.replace(override, left)
        this.#revised.push({
          ...override.entry,
          text: textOf(left ?? override),
          expiresAt: left ? expiresAt : writtenAt,
        })
      }
    }
  }

  async #mend(): Promise<void> {
    if (this.#mending || this.#store.closing) return
    this.#mending = true
    try {
      await this.#copy.mend(this.#revised)
      await this.read('background')
    } catch {
      // The next read finds it still to do.
    } finally {
      this.#mending = false
    }
  }

  async #warnOfInactive(): Promise<void> {
    // Without a record, a key's override that names an unknown policy is as likely for a customer's own plan.
    const isCertain = (override: StoredOverride): boolean =>
      override.usages !== undefined || override.policy === undefined || !reachesOwnPlans(override)
    const inactive = (known: Known): StoredOverride[] =>
      this.#set.list.filter((override) => isCertain(override) && isInactive(override, known))
    let orphans = inactive(this.#known())
    if (orphans.some((override) => reachesOwnPlans(override) && !this.#reported.has(override.entry.id))) {
      await this.ownPolicies.read('background')
      orphans = inactive(this.#known())
    }
    const fresh = orphans.find(({ entry }) => !this.#reported.has(entry.id))
    this.#reported = new Set(orphans.map(({ entry }) => entry.id))
    if (fresh === undefined) return
    const { name } = this.#limiter
    const scope = Object.entries(checkScope(fresh)).flatMap(([part, value]) =>
      value === undefined ? [] : `${part} ${show(value)}`,
    )
    const others = orphans.length > 1 ? ` The same goes for ${orphans.length - 1} more.` : ''
    warn(
      'SPILLWAY_INACTIVE_OVERRIDE',
      `Limiter "${name}" no longer has the policy that its override for ${scope.join(', ') || 'everyone'} was set for, ` +
        `so that does nothing.${others} Set it again or clear it: "spillway overrides" lists them.`,
    )
  }

  #current(): OverrideSet {
    const { lapsesAt } = this.#set
    if (lapsesAt !== Number.POSITIVE_INFINITY && lapsesAt <= this.#store.now()) this.#dropLapsed()
    return this.#set
  }

  #dropLapsed(): void {
    const now = this.#store.now()
    this.#set = new OverrideSet(this.#set.list.filter(({ entry }) => entry.expiresAt > now))
    this.#changed()
  }

  #changed(): void {
    this.stopTimer()
    // A call that is waiting would not look again.
    const lapsesIn = Math.max(0, this.#set.lapsesAt - this.#store.now())
    if (Number.isFinite(lapsesIn) && !this.#store.closing) {
      this.#lapseTimer = LiveOverrides.#lapseLater(new WeakRef(this), lapsesIn)
    }
    // Later, since the caller may be in the middle of a decision.
    queueMicrotask(this.#limiter.overridesChanged)
  }

  /** Static, so that the timer does not hold a limiter that was dropped. */
  static #lapseLater(reference: WeakRef<LiveOverrides>, milliseconds: number): Timer {
    const lapse = (): void => {
      const live = reference.deref()
      if (live) live.#dropLapsed()
    }
    return inBackground(setTimeout(lapse, Math.min(milliseconds + 1, LONGEST_TIMEOUT)))
  }
}

function clearing({ key, plan, policy }: OverrideScope): NewEntry {
  const scope = { key, plan, policy }
  return { id: scopeId(scope), text: JSON.stringify(scope), lifeMs: 0 }
}
