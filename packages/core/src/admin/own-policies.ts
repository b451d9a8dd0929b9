import { type Awaitable, guarded } from '../awaitable.js'
import { flag, printableName } from '../options/checks.js'
import { compilePolicy, type Policy, type Rule } from '../policies/policy.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { Urgency } from '../stores/admin-backend.js'
import type { AdminStore } from '../stores/admin-store.js'
import { MetList } from './met-list.js'

/** A policy of some customer's own plan. */
export interface OwnPolicy {
  readonly name: string
  readonly usageId: string
  /** Whether it was its plan's only policy. */
  readonly alone: boolean
}

/** The options that decide which usage a policy charges. Customers differ in limits and anchors, but share a few of these. */
export type UsageKind = Pick<Policy, 'algorithm' | 'window' | 'align'>

const DAY_MS = 86_400_000

/** The policies of customers' own plans that calls have brought to any process. */
export class OwnPolicies {
  /** An override for a key may name one. */
  readonly names: MetList<OwnPolicy>
  /** Where the command looks for a key's usage. Each outlasts a yearly window. */
  readonly kinds: MetList<UsageKind>
  readonly #shared: boolean
  #isSendingKinds = false

  constructor(store: AdminStore, limiterName: string) {
    this.names = new MetList(store, {
      kind: 'policies',
      limiterName,
      maxEntries: 1000,
      lifeMs: 35 * DAY_MS,
      check: checkPolicy,
    })
    this.kinds = new MetList(store, {
      kind: 'usages',
      limiterName,
      maxEntries: 100,
      lifeMs: 400 * DAY_MS,
      check: ({ algorithm, window, align }) => kindOf(compilePolicy({ algorithm, window, align }, '')),
    })
    this.#shared = store.shared
  }

  meet({ rules }: RuleSet): void {
    for (const rule of rules) {
      this.names.meet({ name: rule.name, usageId: rule.usageId, alone: rules.length === 1 })
      this.kinds.meet(kindOf(rule))
    }
    // Only a shared store has a timer that sends them.
    if (!this.#shared) this.names.send('background').catch(() => {})
    else if (!this.#isSendingKinds) void this.#sendKinds()
  }

  /** Has all of them sent again, since the store may have lost them. */
  renew(): void {
    this.names.renew()
    this.kinds.renew()
  }

  async send(urgency: Urgency): Promise<void> {
    await Promise.all([this.names.send(urgency), this.kinds.send(urgency)])
  }

  /** Adds the names that other processes have met. It never rejects, since an override must not fail for want of that. */
  read(urgency: Urgency): Awaitable<void> {
    return guarded(
      () => this.names.read(urgency),
      () => {},
    )
  }

  /** A new kind goes out with the call that brought it, so that the command can find its usage from the start. */
  async #sendKinds(): Promise<void> {
    this.#isSendingKinds = true
    // If this fails, the timer sends them.
    await this.kinds.send('background').catch(() => {})
    this.#isSendingKinds = false
  }
}

function kindOf({ algorithmName: algorithm, algorithm: { takesSlots }, calendar, window, align }: Rule): UsageKind {
  if (takesSlots) return { algorithm }
  return calendar ? { algorithm, window: calendar.period } : { algorithm, window, ...(align && { align }) }
}

function checkPolicy({ name, usageId, alone }: OwnPolicy): OwnPolicy {
  return { name: printableName('name', name), usageId: printableName('usageId', usageId), alone: flag('alone', alone) }
}
