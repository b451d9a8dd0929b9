import type { StoreResult } from '../accounting/result.js'
import type { Admin } from '../admin/admin.js'
import { type Awaitable, andThen } from '../awaitable.js'
import { remedyFor } from '../copies.js'
import { invalidOption } from '../errors.js'
import { checkOptionNames, flag, oneOf, printableName } from '../options/checks.js'
import { platform } from '../platform.js'
import { type PlanChoice, Plans, type PolicyFilter } from '../policies/plans.js'
import type { Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import { bareMemoryStore } from '../stores/memory/memory-store.js'
import { warnIfNotShared } from '../stores/memory/not-shared.js'
import { type Failover, type OutageWatcher, STORE_ERROR_MODES } from '../stores/outage/failover.js'
import type { Prefetcher } from '../stores/prefetch/prefetcher.js'
import { Reservation, type ReservationOwner } from '../stores/reservation.js'
import {
  type Ledger,
  type LedgerGroup,
  type LocalLedger,
  openAdmin,
  openLedger,
  type SharedLedger,
  type Store,
} from '../stores/store.js'
import { type AdminSettings, adminOf, observerOf } from './administration.js'
import { decide } from './decide.js'
import type { Decision, Standing } from './decision.js'
import { basePlan, LIMITER_OPTIONS, type LimiterOptions } from './limiter-options.js'
import { Observers } from './observers.js'
import type { Scheduler } from './waiting/scheduler.js'
import type { DecisionSource } from './waiting/waiting-part.js'

/** The inside of a limiter. It takes checked arguments, and makes a promise only if its store does. */
export class Engine implements ReservationOwner, DecisionSource {
  readonly name: string
  readonly plans: Plans
  readonly dryRun: boolean
  readonly synchronous: boolean
  readonly store: Store
  /** The store's own ledger, which may fail. */
  readonly storeLedger: LocalLedger | SharedLedger
  /** The same behind `onStoreError`, so that it always decides. */
  readonly ledger: Ledger
  /** The layers of `ledger` on a shared store. */
  readonly failover: Failover | undefined
  readonly prefetcher: Prefetcher | undefined
  readonly admin: Admin | undefined
  adminSettings: AdminSettings = {}
  /** From the first call that may wait: see `schedulerOf`. */
  scheduler: Scheduler | undefined
  readonly #observers: Observers | undefined

  constructor(options: LimiterOptions, filter?: PolicyFilter, ownStore: () => Store = bareMemoryStore) {
    checkOptionNames(options, LIMITER_OPTIONS)
    const { name = 'default', store = ownStore(), onStoreError = 'local', dryRun = false } = options
    if (typeof store?.[openLedger] !== 'function')
      throw invalidOption(
        'store',
        store,
        remedyFor(store, 'make one with memoryStore(), redisStore() or postgresStore()'),
      )
    if (options.store !== undefined && options.name === undefined) {
      throw invalidOption(
        'name',
        undefined,
        "limiters of one name on one store share usage, so give one, such as 'api'",
      )
    }
    this.name = printableName('name', name)
    this.plans = new Plans(this.name, basePlan(options), options.plans, filter)
    this.dryRun = flag('dryRun', dryRun)
    const observers = Observers.of(options.observers)
    const hasAdmin = flag('admin', options.admin ?? false)
    const prefetches = flag('prefetch', options.prefetch ?? false)
    const mode = oneOf('onStoreError', onStoreError, STORE_ERROR_MODES)
    const ledger = store[openLedger](this.name)
    this.store = store
    this.storeLedger = ledger
    this.synchronous = !ledger.shared
    const adminStore = hasAdmin ? store[openAdmin]?.() : undefined
    this.admin = adminStore && adminOf(this, adminStore, () => this.scheduler?.replan())
    this.#observers = this.admin ? Observers.of([observerOf(this.admin), ...(options.observers ?? [])]) : observers
    if (ledger.shared) {
      this.failover = ledger.state.newFailover(ledger, mode, this.#outageWatcher())
      if (prefetches && ledger.whyNoPrefetch) throw invalidOption('prefetch', true, ledger.whyNoPrefetch)
      this.prefetcher = prefetches ? ledger.state.newPrefetcher(this.failover) : undefined
      this.ledger = this.prefetcher ?? this.failover
    } else {
      warnIfNotShared(store, this.name)
      this.ledger = ledger
    }
  }

  /** The limiters that can be charged in one atomic call with this key. There are none while its store is down. */
  groupOf(key: string): LedgerGroup | undefined {
    return this.failover ? this.failover.groupOf(key) : this.storeLedger.group
  }

  get clock(): (() => number) | undefined {
    const ledger = this.storeLedger
    return ledger.shared ? (ledger.state.clock ?? ledger.state.debts.now) : ledger.clock
  }

  get closed(): boolean {
    return this.failover?.state.closed ?? false
  }

  /** While a process that is new, or was frozen, waits for its overrides or for news of an outage. It never rejects. */
  get loading(): Promise<void> | undefined {
    return this.failover?.state.catchUp() ?? this.admin?.live.loading()
  }

  /** The plan with the overrides that are now in force for the key. It may have been through here before. */
  planFor(key: string, plan: RuleSet): RuleSet {
    return this.admin === undefined ? plan : plan.formOf(this.admin.live.apply(key, plan))
  }

  /** A call that `waits` will try again, so turning it away is no denial: no block, no event. */
  consume(key: string, chosen: RuleSet, cost: number, waits = false): Awaitable<Decision> {
    if (this.loading) return this.#consumeOnceLoaded(key, chosen, cost, waits)
    const plan = this.planFor(key, waits ? chosen.lenient : chosen)
    const slotId = slotIdFor(plan)
    const result = this.ledger.consume(key, plan.rules, cost, slotId)
    if (this.synchronous) return this.#decide(key, plan, cost, slotId, waits, result as StoreResult)
    return this.#decideLater(key, plan, cost, slotId, waits, result)
  }

  peek(key: string, plan: RuleSet): Awaitable<Standing> {
    const { loading } = this
    if (loading) return loading.then(() => this.peek(key, plan))
    const { rules } = this.planFor(key, plan)
    return andThen(this.ledger.peek(key, rules, 1), (result) => ({ ...decide(this, rules, result) }))
  }

  blockedMs(key: string): Awaitable<number> {
    return andThen(this.ledger.peek(key, [], 1), (result) => result.blockedMs)
  }

  block(key: string, milliseconds: number): Awaitable<void> {
    return andThen(this.ledger.block(key, milliseconds), () => this.admin?.blockChanged(key))
  }

  /** Blocks a key on nobody's order, so there is nobody to tell if the store is down. */
  penalize(key: string, { rules }: RuleSet, earners: readonly Rule[]): Awaitable<void> {
    return andThen(this.ledger.penalize(key, rules, earners), () => this.admin?.blockEarned(key))
  }

  unblock(key: string): Awaitable<void> {
    return andThen(this.ledger.unblock(key), () => {
      this.scheduler?.wake(key)
      return this.admin?.blockChanged(key)
    })
  }

  grant(key: string, rule: Rule, units: number): Awaitable<void> {
    return andThen(this.ledger.grant(key, rule, units), () => this.scheduler?.wake(key))
  }

  neverAdmitting(key: string, plan: RuleSet, cost: number): Awaitable<Rule | undefined> {
    const { rules } = this.planFor(key, plan)
    return andThen(this.ledger.peek(key, rules, cost), ({ ruleResults }) =>
      rules.find((_, index) => ruleResults[index].waitMs === Number.POSITIVE_INFINITY),
    )
  }

  reset(key: string, plan: PlanChoice): Awaitable<void> {
    return andThen(this.ledger.reset(key, this.plans.everyUsage(plan)), () => {
      this.scheduler?.reset(key)
      return this.admin?.blockChanged(key)
    })
  }

  /** `slotId` is undefined if nothing was charged. */
  decisionFrom(key: string, plan: RuleSet, cost: number, slotId: string | undefined, result: StoreResult): Decision {
    const reservation = slotId === undefined ? undefined : new Reservation(this, key, plan, cost, slotId, result)
    return decide(this, plan.rules, result, reservation)
  }

  report(key: string, plan: RuleSet, cost: number, decision: Decision): void {
    this.#observers?.tell('decision', { limiter: this.name, key, plan: plan.label, cost, decision })
  }

  settled({ key, plan, cost: estimate }: Reservation, cost: number): void {
    this.#observers?.tell('settled', { limiter: this.name, key, plan: plan.label, estimate, cost })
  }

  refunded(reservation: Reservation, units: number): void {
    this.scheduler?.refunded(reservation, units)
  }

  released({ key }: Reservation): void {
    this.scheduler?.wake(key)
  }

  // These two are apart from `consume`, which would otherwise allocate their closures' variables on every call.
  #consumeOnceLoaded(key: string, plan: RuleSet, cost: number, waits: boolean): Awaitable<Decision> {
    return andThen(this.loading, () => this.consume(key, plan, cost, waits))
  }

  #decideLater(
    key: string,
    plan: RuleSet,
    cost: number,
    slotId: string,
    waits: boolean,
    result: Awaitable<StoreResult>,
  ): Awaitable<Decision> {
    return andThen(result, (answer) => this.#decide(key, plan, cost, slotId, waits, answer))
  }

  #decide(key: string, plan: RuleSet, cost: number, slotId: string, waits: boolean, result: StoreResult): Decision {
    const decision = this.decisionFrom(key, plan, cost, result.allowed ? slotId : undefined, result)
    if (this.#observers && (decision.allowed || !waits)) this.report(key, plan, cost, decision)
    return decision
  }

  #outageWatcher(): OutageWatcher | undefined {
    const observers = this.#observers
    return (
      observers && {
        down: (error) => observers.tell('storeDown', { limiter: this.name, error }),
        up: () => observers.tell('storeUp', { limiter: this.name }),
      }
    )
  }
}

export function slotIdFor(plan: RuleSet): string {
  return plan.concurrency ? platform.randomUUID() : ''
}
