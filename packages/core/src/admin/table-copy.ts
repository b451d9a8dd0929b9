import { type Awaitable, andThen } from '../awaitable.js'
import type {
  ChangeResult,
  Entry,
  History,
  NewEntry,
  TableContents,
  TableTerms,
  Urgency,
} from '../stores/admin-backend.js'
import type { AdminStore, AdminTable } from '../stores/admin-store.js'
import { inBatches } from './entries.js'

/** An entry that was cleared or has lapsed stays as proof, so that no process puts back an older one with its id. */
const KEEPS_ENDED = { ms: 7 * 86_400_000, count: 1000 }

/** A change that the store has made. */
export interface Written {
  readonly entries: readonly Entry[]
  readonly result: ChangeResult
  /** The table's version just before, if that is known. */
  readonly ifVersion: string | undefined
}

interface Held {
  readonly entry: Entry
  /** The table's, when it was last known to have the entry. */
  readonly history: History | undefined
  /** Reads up to this one began before this process wrote the entry. */
  readonly unseenUpTo: number
}

/**
 * This process's copy of a table. It rereads the table and never applies a message, so no change is lost with a
 * connection. If a read fails, the copy stays. So do the entries that the store has lost, until they are put back.
 */
export class TableCopy {
  readonly table: AdminTable
  readonly #store: AdminStore
  #held = new Map<string, Held>()
  /** Undefined if the copy may differ from every version that the table has had. */
  #version: string | undefined
  /** What the last read found, which is all that `mend` may rely on. */
  #found = { version: '', lacksHistory: false, lost: [] as Entry[] }
  #readAt = Number.POSITIVE_INFINITY
  #reads = 0
  #latestRead = 0
  #writing = 0
  #notes = 0

  constructor(store: AdminStore, terms: TableTerms) {
    this.#store = store
    this.table = store.table({ ...terms, keepsEnded: KEEPS_ENDED })
  }

  /** Those that have ended too. */
  get entries(): Entry[] {
    return Array.from(this.#held.values(), ({ entry }) => entry)
  }

  /** Those of `entries` that the store had lost at the last read. */
  get lost(): readonly Entry[] {
    return this.#found.lost
  }

  get needsMending(): boolean {
    return this.#found.lost.length > 0 || this.#found.lacksHistory
  }

  /** Answers whether the copy may have changed. */
  read(urgency: Urgency): Awaitable<boolean> {
    const read = ++this.#reads
    return andThen(this.table.read(urgency, this.#version), (contents) => {
      // An answer can overtake that of an earlier read.
      if (read < this.#latestRead) return false
      this.#latestRead = read
      const changed = contents.entries !== undefined && contents.version !== this.#version
      if (changed) this.#adopt(contents, read)
      this.#readAt = this.#store.now()
      return changed
    })
  }

  /** The copy stays as it is until it is told to `note` the change. */
  async write(entries: readonly NewEntry[]): Promise<Written> {
    // A change on top of the known version keeps the copy current. Rereading after each would make many of them slow.
    let ifVersion = this.#writing++ === 0 ? this.#version : undefined
    try {
      let result = await this.table.change('caller', entries, ifVersion)
      if (result.outcome === 'outdated') {
        ifVersion = undefined
        result = await this.table.change('caller', entries)
      }
      const timed = entries.map(({ id, text, lifeMs, writtenAt = result.time }) => ({
        id,
        text,
        writtenAt,
        expiresAt: writtenAt + lifeMs,
      }))
      return { entries: timed, result, ifVersion }
    } finally {
      this.#writing--
    }
  }

  note({ entries, result, ifVersion }: Written): void {
    for (const entry of entries) this.#held.set(entry.id, { entry, history: result.history, unseenUpTo: this.#reads })
    this.#version = ifVersion !== undefined && ifVersion === this.#version ? result.version : undefined
    if (++this.#notes % KEEPS_ENDED.count === 0) this.#dropOldEnded()
  }

  /**
   * Puts back what the store has lost, and writes `revised` in place of the entries with their ids. All keep their
   * times. It stops if anyone has changed the table since the last read, so it overwrites nothing that it has not seen.
   */
  async mend(revised: readonly Entry[]): Promise<void> {
    let { version, lost } = this.#found
    const entries = new Map([...lost, ...revised].map((entry) => [entry.id, rewritten(entry)]))
    // A change with no entries starts the table's history.
    for (const batch of entries.size > 0 ? inBatches([...entries.values()]) : [[]]) {
      const result = await this.table.change('background', batch, version)
      if (result.outcome === 'full') for (const { id } of batch) this.#held.delete(id)
      else if (result.outcome === 'done') version = result.version
      else break
    }
    this.#version = undefined
  }

  #adopt({ version, entries = [], history }: TableContents, read: number): void {
    const held = new Map(entries.map((entry): [string, Held] => [entry.id, { entry, history, unseenUpTo: 0 }]))
    const lost: Entry[] = []
    // What ended before this has left no proof. So a copy from before it may have anything that was cleared since.
    const horizon = this.#store.now() - KEEPS_ENDED.ms
    for (const [id, mine] of this.#held) {
      if (mine.unseenUpTo >= read) held.set(id, mine)
      else if (version !== '' && continues(history, mine.history)) continue
      else if (Math.min(this.#readAt, mine.entry.expiresAt) > horizon && isLater(mine.entry, held.get(id)?.entry)) {
        held.set(id, mine)
        lost.push(mine.entry)
      }
    }
    this.#held = held
    this.#version = version
    this.#found = { version, lost, lacksHistory: this.#store.shared && version !== '' && history === undefined }
  }

  #dropOldEnded(): void {
    const now = this.#store.now()
    const ended = this.entries.filter((entry) => hasEnded(entry, now))
    ended.sort((one, other) => other.expiresAt - one.expiresAt)
    for (const { id } of ended.slice(KEEPS_ENDED.count)) this.#held.delete(id)
  }
}

export function wasCleared({ writtenAt, expiresAt }: Entry): boolean {
  return expiresAt <= writtenAt
}

export function hasEnded(entry: Entry, now: number): boolean {
  return entry.expiresAt <= now || wasCleared(entry)
}

/** The entry as it is to be written again, with its times. */
export function rewritten({ id, text, writtenAt, expiresAt }: Entry): NewEntry {
  return { id, text, writtenAt, lifeMs: expiresAt - writtenAt }
}

/** Whether the table has seen every change up to `earlier`. What it then lacks was removed on purpose. */
function continues(history: History | undefined, earlier: History | undefined): boolean {
  return history?.generation === earlier?.generation && (history?.writes ?? 0) >= (earlier?.writes ?? 0)
}

function isLater(entry: Entry, other: Entry | undefined): boolean {
  if (other === undefined || entry.writtenAt > other.writtenAt) return true
  return entry.writtenAt === other.writtenAt && wasCleared(entry) && !wasCleared(other)
}
