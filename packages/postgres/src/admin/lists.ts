import { randomUUID } from 'node:crypto'
import type {
  AdminBackend,
  ChangeResult,
  History,
  TableChange,
  TableContents,
  TableRead,
  Urgency,
} from '@spillway/core/internal'
import { type AdminSettings, Courier } from './courier.js'

/** JSON has no number for Infinity, so that comes as text. */
type StoredEntry = [id: string, base64: string, writtenAt: number, expiresAt: number | string]
type StoredHistory = [generation: number | null, writes: number | null]
type ReadList = [version: string, entries: StoredEntry[] | null, ...StoredHistory]
type ChangedList = [outcome: ChangeResult['outcome'] | 'again', replaced: number, ...StoredHistory]

/** The core's admin tables. Here they are lists, since all of them are rows of one SQL table. One statement serves many. */
export class PostgresLists implements AdminBackend {
  readonly shared = true
  readonly #courier: Courier
  readonly #clock: (() => number) | undefined

  constructor(settings: AdminSettings) {
    this.#courier = new Courier(settings)
    this.#clock = settings.clock
  }

  now(): number {
    return this.#clock?.() ?? this.#courier.now()
  }

  isDown(): boolean {
    return this.#courier.outage !== undefined
  }

  read(urgency: Urgency, reads: readonly TableRead[]): Promise<TableContents>[] {
    const values = valuesOf(
      reads,
      reads.map(({ knownVersion }) => knownVersion),
      this.#clock?.(),
    )
    const answer = this.#courier.read<{ lists: ReadList[] }>(urgency, values)
    return reads.map(async ({ knownVersion }, index) => {
      const missing: ReadList = ['', knownVersion === '' ? null : [], null, null]
      const [version, stored, ...history] = (await answer)?.lists[index] ?? missing
      if (stored === null) return { version, entries: undefined }
      const entries = stored.map(([id, base64, writtenAt, expiresAt]) => ({
        id,
        text: Buffer.from(base64, 'base64').toString(),
        writtenAt,
        expiresAt: Number(expiresAt),
      }))
      return { version, entries, history: historyOf(history) }
    })
  }

  change(urgency: Urgency, changes: readonly TableChange[]): Promise<ChangeResult>[] {
    const results = new Map<TableChange, ChangeResult>()
    // Removing an entry takes no table, unless the removal must leave a trace.
    const creates = changes.some(({ terms, entries }) => terms.keepsEnded || entries.some(({ lifeMs }) => lifeMs > 0))
    const done = this.#courier.persist(urgency, async () => {
      const left = changes.filter((change) => !results.has(change))
      const version = randomUUID()
      const now = this.#clock?.()
      const values = [...changeValuesOf(left, now), Buffer.from(version)]
      const answer = await this.#courier.change<{ time: number; lists: ChangedList[] }>(urgency, values, { creates })
      for (const [index, change] of left.entries()) {
        const [outcome, replaced, ...history]: ChangedList = answer?.lists[index] ?? ['done', 0, null, null]
        const time = now ?? answer?.time ?? this.now()
        if (outcome !== 'again') results.set(change, { outcome, replaced, time, version, history: historyOf(history) })
      }
      return results.size === changes.length
    })
    return changes.map(async (change) => {
      await done.catch((error) => results.has(change) || Promise.reject(error))
      return results.get(change) as ChangeResult
    })
  }
}

/** What both statements start with. */
function valuesOf(
  lists: readonly (TableRead | TableChange)[],
  versions: readonly (string | undefined)[],
  now: number | undefined,
): unknown[] {
  const terms = lists.map((list) => list.terms)
  return [
    terms.map(({ kind }) => kind),
    terms.map(({ limiterName }) => limiterName),
    terms.map(({ maxEntries }) => maxEntries),
    terms.map(({ whenFull }) => whenFull === 'evict'),
    terms.map(({ keepsEnded }) => keepsEnded?.ms ?? 0),
    terms.map(({ keepsEnded }) => keepsEnded?.count ?? 0),
    versions,
    now,
  ]
}

function changeValuesOf(changes: readonly TableChange[], now: number | undefined): unknown[] {
  const entries = changes.flatMap(({ entries }, index) => entries.map((entry) => ({ ...entry, list: index + 1 })))
  return [
    ...valuesOf(
      changes,
      changes.map(({ ifVersion }) => ifVersion),
      now,
    ),
    entries.map(({ list }) => list),
    entries.map(({ id }) => id),
    // As bytes, since the database's encoding may lack a key's characters.
    entries.map(({ text }) => Buffer.from(text)),
    entries.map(({ lifeMs }) => lifeMs),
    entries.map(({ writtenAt }) => writtenAt),
  ]
}

function historyOf([generation, writes]: StoredHistory): History | undefined {
  return generation ? { generation: String(generation), writes: Number(writes) } : undefined
}
