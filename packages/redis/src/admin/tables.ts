import { randomUUID } from 'node:crypto'
import type {
  AdminBackend,
  ChangeResult,
  Entry,
  History,
  TableChange,
  TableContents,
  TableRead,
  TableTerms,
  Urgency,
} from '@spillway/core/internal'
import { tableStemOf } from '../keys.js'
import { type AdminSettings, Courier, isAnswer } from './courier.js'

/** Fewer reads do not repay the survey that finds out whether one server has all the keys. */
const WORTH_MIXING = 4
const OUTCOMES = ['done', 'full', 'outdated'] as const
/** An entry's place in the order of writing, when it was written, when it expires, and its text. */
const STORED_ENTRY = /^(\d+) (-?\d[\d.e+-]*) (inf|-?\d[\d.e+-]*) (.*)$/s
const STORED_HISTORY = /^0 0 0 (\S+) (\d+) \d+$/

/** The near side of lua/admin.lua. */
export class RedisTables implements AdminBackend {
  readonly shared = true
  readonly #settings: AdminSettings
  readonly #courier: Courier

  constructor(settings: AdminSettings) {
    this.#settings = settings
    this.#courier = new Courier(settings)
  }

  now(): number {
    return this.#settings.clock?.() ?? this.#courier.serverClock.likely()
  }

  isDown(terms: TableTerms): boolean {
    return this.#settings.connectionOf(this.#keyOf(terms)).outage !== undefined
  }

  /** Each table has a hash tag of its own. Where a script may not mix them, each gets a script, and all go out at once. */
  read(urgency: Urgency, reads: readonly TableRead[]): Promise<TableContents>[] {
    const alone = async (read: TableRead): Promise<TableContents> => (await this.#read(urgency, [read]))[0]
    const key = this.#keyOf(reads[0].terms)
    if (reads.length < WORTH_MIXING || !this.#settings.connectionOf(key).mayMixKeys(key)) return reads.map(alone)

    const together = this.#read(urgency, reads).catch((error) => {
      // One damaged table must not hide the others.
      if (!isAnswer(String(error?.message))) throw error
    })
    return reads.map(async (read, index) => (await together)?.[index] ?? alone(read))
  }

  change(urgency: Urgency, changes: readonly TableChange[]): Promise<ChangeResult>[] {
    return changes.map((change) => this.#change(urgency, change))
  }

  async #read(urgency: Urgency, reads: readonly TableRead[]): Promise<TableContents[]> {
    const keys = reads.map(({ terms }) => this.#keyOf(terms))
    const request = { operation: 'read', knownVersions: reads.map(({ knownVersion }) => knownVersion ?? false) }
    const [time, ...answers] = await this.#courier.send(urgency, keys, request)
    const now = this.#settings.clock?.() ?? Number(time)
    return reads.map(({ terms }, index) => {
      const [version, fields] = [String(answers[2 * index]), String(answers[2 * index + 1])]
      if (fields === '') return { version, entries: undefined }
      return { version, ...contentsOf(JSON.parse(fields), now, terms.keepsEnded?.ms ?? 0) }
    })
  }

  async #change(urgency: Urgency, { terms, entries, ifVersion }: TableChange): Promise<ChangeResult> {
    const keys = ['entries', 'order', 'expiries', 'probe'].map((part) => this.#keyOf(terms, part))
    const { maxEntries, whenFull, keepsEnded } = terms
    const now = this.#settings.clock?.()
    const [time, outcome, replaced, version, history] = await this.#courier.send(urgency, keys, {
      operation: 'change',
      // JSON has no number for Infinity.
      entries: entries.map((entry) => (Number.isFinite(entry.lifeMs) ? entry : { ...entry, lifeMs: undefined })),
      maxEntries,
      whenFull,
      keepsEnded,
      ifVersion,
      nonce: randomUUID(),
      now,
    })
    return {
      outcome: OUTCOMES[Number(outcome)],
      replaced: Number(replaced),
      time: now ?? Number(time),
      version: String(version),
      history: historyOf(String(history)),
    }
  }

  #keyOf({ kind, limiterName }: TableTerms, part = 'entries'): string {
    return tableStemOf(this.#settings.prefix, kind, limiterName) + part
  }
}

/** The entries are in the order of their writing. `fields` has each field of the hash, followed by its value. */
function contentsOf(fields: readonly string[], now: number, keptMs: number): Omit<TableContents, 'version'> {
  const found: [position: number, entry: Entry][] = []
  let history: History | undefined
  for (let index = 0; index < fields.length; index += 2) {
    const id = fields[index]
    if (id === '#history') history = historyOf(fields[index + 1])
    if (id === '#history' || id === '#version') continue
    // What something else wrote gets no text, so its reader ignores it with a warning.
    const [, position = 0, writtenAt = now, end = 'inf', text = ''] = STORED_ENTRY.exec(fields[index + 1]) ?? []
    const expiresAt = end === 'inf' ? Number.POSITIVE_INFINITY : Number(end)
    if (expiresAt + keptMs > now) found.push([Number(position), { id, text, writtenAt: Number(writtenAt), expiresAt }])
  }
  return { entries: found.sort(([one], [other]) => one - other).map(([, entry]) => entry), history }
}

function historyOf(stored: string): History | undefined {
  const [, generation, writes] = STORED_HISTORY.exec(stored) ?? []
  return generation === undefined ? undefined : { generation, writes: Number(writes) }
}
