import { LRUCache } from 'lru-cache'
import { type Awaitable, andThen, guarded } from '../awaitable.js'
import { flag, printableName } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import type { Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { idOf, inBatches, parseEntries } from './entries.js'

/** A policy of some customer's own plan. */
export interface OwnPolicy {
  readonly name: string
  readonly usageId: string
  /** Whether it was its plan's only policy. */
  readonly alone: boolean
}

const MAX_POLICIES = 1000
const LISTED_MS = 35 * 86_400_000

/** The policies of customers' own plans that calls have brought to any process. An override for a key may name one. */
export class OwnPolicies {
  readonly #table: AdminTable
  readonly #limiterName: string
  /** By their JSON. */
  readonly #met = new LRUCache<string, OwnPolicy>({
    maxSize: MAX_POLICIES,
    sizeCalculation: () => 1,
    dispose: (_policy, text) => this.#unsent.delete(text),
  })
  readonly #unsent = new Set<string>()
  #stored: readonly OwnPolicy[] = []
  #version: string | undefined

  constructor(store: AdminStore, limiterName: string) {
    this.#table = store.table({ kind: 'policies', limiterName, maxEntries: MAX_POLICIES, whenFull: 'evict' })
    this.#limiterName = limiterName
  }

  get list(): OwnPolicy[] {
    return [...this.#met.values(), ...this.#stored]
  }

  meet({ rules }: RuleSet): void {
    for (const { name, usageId } of rules) {
      const policy: OwnPolicy = { name, usageId, alone: rules.length === 1 }
      const text = JSON.stringify(policy)
      if (this.#met.get(text)) continue
      this.#met.set(text, policy)
      this.#unsent.add(text)
    }
  }

  /** Has all of them sent again, since the store may have lost them. */
  renew(): void {
    for (const text of this.#met.keys()) this.#unsent.add(text)
  }

  async send(urgency: Urgency): Promise<void> {
    for (const texts of inBatches([...this.#unsent])) {
      await this.#table.write(
        urgency,
        texts.map((text) => ({ id: idOf(text), text, lifeMs: LISTED_MS })),
      )
      for (const text of texts) this.#unsent.delete(text)
    }
  }

  /** Adds what other processes have met. It never rejects, since an override must not fail for want of that. */
  read(urgency: Urgency): Awaitable<void> {
    const read = (): Awaitable<void> =>
      andThen(this.#table.read(urgency, this.#version), ({ version, entries }) => {
        if (entries === undefined) return
        this.#version = version
        this.#stored = parseEntries(
          entries,
          this,
          `a customer's policy for limiter "${this.#limiterName}"`,
          checkPolicy,
        )
      })
    return guarded(read, () => {})
  }
}

function checkPolicy({ name, usageId, alone }: OwnPolicy): OwnPolicy {
  return { name: printableName('name', name), usageId: printableName('usageId', usageId), alone: flag('alone', alone) }
}
