import { randomUUID } from 'node:crypto'
import type { AdminTable, NewEntry, TableContents, TableTerms, Urgency } from '@spillway/core/internal'
import type { Courier, Outcome } from './courier.js'

/** JSON has no number for Infinity, so that comes as text. */
type StoredEntry = [id: string, base64: string, writtenAt: number, expiresAt: number | string]

/** One of the core's admin tables. Here it is a list, since all of them are rows of one SQL table. */
export class PostgresList implements AdminTable {
  readonly #courier: Courier
  readonly #terms: TableTerms
  readonly #clock: (() => number) | undefined

  constructor(courier: Courier, terms: TableTerms, clock: (() => number) | undefined) {
    this.#courier = courier
    this.#terms = terms
    this.#clock = clock
  }

  async read(urgency: Urgency, knownVersion?: string): Promise<TableContents> {
    const values = this.#values(knownVersion)
    const answer = await this.#courier.read<{ version: string; entries: StoredEntry[] | null }>(urgency, values)
    const { version, entries } = answer ?? { version: '', entries: knownVersion === '' ? null : [] }
    return {
      version,
      entries: entries?.map(([id, base64, writtenAt, expiresAt]) => ({
        id,
        text: Buffer.from(base64, 'base64').toString(),
        writtenAt,
        expiresAt: Number(expiresAt),
      })),
    }
  }

  async write(urgency: Urgency, entries: readonly NewEntry[]): Promise<boolean> {
    // One statement cannot write a row twice.
    const latest = [...new Map(entries.map((entry) => [entry.id, entry])).values()]
    return (await this.#change(urgency, latest, '')) !== 'full'
  }

  async remove(id: string): Promise<boolean> {
    return (await this.#change('caller', [], id)) === 'removed'
  }

  #change(urgency: Urgency, entries: readonly NewEntry[], removedId: string): Promise<Outcome> {
    const values = this.#values(
      entries.map(({ id }) => id),
      // As bytes, since the database's encoding may lack a key's characters.
      entries.map(({ text }) => Buffer.from(text)),
      entries.map(({ lifeMs }) => lifeMs),
      removedId,
      this.#terms.whenFull === 'evict' || entries.length === 0,
      Buffer.from(randomUUID()),
    )
    return this.#courier.change(urgency, values, { creates: entries.length > 0 })
  }

  #values(...more: unknown[]): unknown[] {
    const { kind, limiterName, maxEntries } = this.#terms
    return [kind, limiterName, maxEntries, this.#clock?.(), ...more]
  }
}
