import { LRUCache } from 'lru-cache'
import { type Awaitable, andThen } from '../awaitable.js'
import type { Urgency } from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { idOf, inBatches, parseEntries } from './entries.js'

export interface MetTerms<Value> {
  readonly kind: string
  readonly limiterName: string
  readonly maxEntries: number
  /** How long the store keeps a value after a process last sent it. */
  readonly lifeMs: number
  /** Throws on what something else has written to the store. */
  readonly check: (stored: Value) => Value
}

/** The latest values that calls have brought to this process, and those that other processes have told the store of. */
export class MetList<Value extends object> {
  readonly #table: AdminTable
  readonly #terms: MetTerms<Value>
  /** By their JSON. */
  readonly #met: LRUCache<string, Value>
  readonly #unsent = new Set<string>()
  #stored: readonly Value[] = []
  #version: string | undefined

  constructor(store: AdminStore, terms: MetTerms<Value>) {
    const { kind, limiterName, maxEntries } = terms
    this.#table = store.table({ kind, limiterName, maxEntries, whenFull: 'evict' })
    this.#terms = terms
    this.#met = new LRUCache({
      maxSize: maxEntries,
      sizeCalculation: () => 1,
      dispose: (_value, text) => this.#unsent.delete(text),
    })
  }

  get list(): Value[] {
    return [...this.#met.values(), ...this.#stored]
  }

  /** Whether the store may have dropped some. */
  get isFull(): boolean {
    return this.#stored.length >= this.#terms.maxEntries
  }

  meet(value: Value): void {
    const text = JSON.stringify(value)
    if (this.#met.get(text)) return
    this.#met.set(text, value)
    this.#unsent.add(text)
  }

  /** Has all of them sent again, since the store may have lost them. */
  renew(): void {
    for (const text of this.#met.keys()) this.#unsent.add(text)
  }

  async send(urgency: Urgency): Promise<void> {
    for (const texts of inBatches([...this.#unsent])) {
      await this.#table.write(
        urgency,
        texts.map((text) => ({ id: idOf(text), text, lifeMs: this.#terms.lifeMs })),
      )
      for (const text of texts) this.#unsent.delete(text)
    }
  }

  /** Adds what other processes have met. */
  read(urgency: Urgency): Awaitable<void> {
    const { limiterName, check } = this.#terms
    return andThen(this.#table.read(urgency, this.#version), ({ version, entries }) => {
      if (entries === undefined) return
      this.#version = version
      this.#stored = parseEntries(entries, this, `a customer's policy for limiter "${limiterName}"`, check)
    })
  }
}
