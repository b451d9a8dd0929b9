import { randomUUID } from 'node:crypto'
import type { AdminTable, Entry, NewEntry, TableContents, TableTerms, Urgency } from '@spillway/core/internal'
import { tableStemOf } from '../keys.js'
import type { AdminSettings, Courier } from './courier.js'

const VERSION_FIELD = '#version'
/** An entry's place in the order of writing, when it was written, when it expires, and its text. */
const STORED_ENTRY = /^(\d+) (-?\d[\d.e+-]*) (inf|-?\d[\d.e+-]*) (.*)$/s

/** The near side of lua/admin.lua. */
export class RedisTable implements AdminTable {
  readonly #courier: Courier
  readonly #clock: (() => number) | undefined
  readonly #terms: TableTerms
  readonly #keys: string[]

  constructor(courier: Courier, { prefix, clock }: AdminSettings, terms: TableTerms) {
    this.#courier = courier
    this.#clock = clock
    this.#terms = terms
    const stem = tableStemOf(prefix, terms.kind, terms.limiterName)
    this.#keys = ['entries', 'order', 'expiries', 'probe'].map((name) => stem + name)
  }

  async read(urgency: Urgency, knownVersion?: string): Promise<TableContents> {
    const request = { operation: 'read', knownVersion }
    const [time, version, fields] = await this.#courier.send(urgency, this.#keys, request)
    const entries = fields ? unexpired(JSON.parse(String(fields)), this.#clock?.() ?? Number(time)) : undefined
    return { version: String(version), entries }
  }

  write(urgency: Urgency, written: readonly NewEntry[]): Promise<boolean> {
    const { maxEntries, whenFull } = this.#terms
    const entries = written.map(({ id, text, lifeMs }) =>
      Number.isFinite(lifeMs) ? { id, text, lifeMs } : { id, text },
    )
    return this.#change(urgency, { operation: 'write', entries, maxEntries, whenFull })
  }

  remove(id: string): Promise<boolean> {
    return this.#change('caller', { operation: 'remove', id })
  }

  async #change(urgency: Urgency, change: object): Promise<boolean> {
    const request = { ...change, nonce: randomUUID(), now: this.#clock?.() }
    const [, changed] = await this.#courier.send(urgency, this.#keys, request)
    return Number(changed) === 1
  }
}

/** In the order of their writing. `fields` has each field of the hash, followed by its value. */
function unexpired(fields: readonly string[], now: number): Entry[] {
  const found: [position: number, entry: Entry][] = []
  for (let index = 0; index < fields.length; index += 2) {
    const id = fields[index]
    if (id === VERSION_FIELD) continue
    // What something else wrote gets no text, so its reader ignores it with a warning.
    const [, position = 0, writtenAt = now, end = 'inf', text = ''] = STORED_ENTRY.exec(fields[index + 1]) ?? []
    const expiresAt = end === 'inf' ? Number.POSITIVE_INFINITY : Number(end)
    if (expiresAt > now) found.push([Number(position), { id, text, writtenAt: Number(writtenAt), expiresAt }])
  }
  return found.sort(([one], [other]) => one - other).map(([, entry]) => entry)
}
