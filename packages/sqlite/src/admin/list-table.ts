import { randomUUID } from 'node:crypto'
import type {
  ChangeResult,
  Entry,
  History,
  TableChange,
  TableContents,
  TableRead,
  TableTerms,
} from '@spillway/core/internal'
import { storedKey } from '@spillway/core/internal/shared-store'
import type { Connection } from '../connection.js'

const FORMAT = 1
/** The id of the row that holds a list's version. */
const VERSION = '#version'
/** How long the version outlives a list's last change, and the least life of a row under a test clock. */
const MINUTE_MS = 60_000
/** Stands for Infinity. */
const NEVER = Number.MAX_SAFE_INTEGER
const SWEEP_ROWS = 1000

const IN_LIST = `format = ${FORMAT} AND kind = ? AND limiter = ?`
const ENTRIES = `${IN_LIST} AND id <> '${VERSION}'`

/** A list's version, its generation as a time, and how many entries have been written. */
interface Head {
  readonly version: string
  readonly since: number
  readonly writes: number
}

/** The SQL of `admin: true`, for a caller that is in a transaction. docs/formats.md describes the rows. */
export class ListTable {
  readonly schema: string
  readonly #connection: Connection
  readonly #table: string
  readonly #clock: (() => number) | undefined

  constructor(connection: Connection, name: string, clock: (() => number) | undefined) {
    this.#connection = connection
    this.#table = `"${name}"`
    this.#clock = clock
    this.schema = `CREATE TABLE "${name}" (
        format INTEGER,
        kind TEXT,
        limiter TEXT,
        id TEXT,
        ordinal INTEGER NOT NULL,
        body TEXT NOT NULL,
        written_at REAL NOT NULL,
        expires_at REAL NOT NULL,
        keep_until REAL NOT NULL,
        PRIMARY KEY (format, kind, limiter, id)
      );
      CREATE INDEX "${name}_keep_until" ON "${name}" (keep_until)`
  }

  read({ terms, knownVersion }: TableRead): TableContents {
    const head = this.#headOf(terms)
    const version = head?.version ?? ''
    if (version === knownVersion) return { version, entries: undefined }
    const shown = this.#connection.all<Entry>(
      `SELECT id, body AS text, written_at AS writtenAt, expires_at AS expiresAt FROM ${this.#table}
        WHERE ${ENTRIES} AND expires_at > ? ORDER BY ordinal`,
      ...listOf(terms),
      (this.#clock?.() ?? this.#connection.now()) - (terms.keepsEnded?.ms ?? 0),
    )
    const entries = shown.map((entry) => ({
      ...entry,
      expiresAt: entry.expiresAt < NEVER ? entry.expiresAt : Infinity,
    }))
    return { version, entries, history: head && historyOf(head) }
  }

  change({ terms, entries, ifVersion }: TableChange): ChangeResult {
    const realNow = this.#connection.now()
    const now = this.#clock?.() ?? realNow
    const list = listOf(terms)
    const before = this.#headOf(terms)
    const countInForce = (condition: string, ...values: string[]): number => {
      const sql = `SELECT count(*) AS count FROM ${this.#table} WHERE ${ENTRIES} AND expires_at > ? ${condition}`
      return Number(this.#connection.all<{ count: number }>(sql, ...list, now, ...values)[0].count)
    }
    const replaced = entries.filter(({ id }) => countInForce('AND id = ?', id) > 0).length
    const result = (outcome: ChangeResult['outcome'], head: Head | undefined): ChangeResult => {
      return { outcome, replaced, time: now, version: head?.version ?? '', history: head && historyOf(head) }
    }
    if (ifVersion !== undefined && ifVersion !== (before?.version ?? '')) return result('outdated', before)
    const added = entries.filter(({ lifeMs, writtenAt = now }) => writtenAt + lifeMs > now).length
    const surplus = countInForce('') - replaced + added - terms.maxEntries
    if (surplus > 0 && added > 0 && terms.whenFull === 'refuse') return result('full', before)

    const { ms: keptMs = 0, count: mostEnded = 0 } = terms.keepsEnded ?? {}
    const put = `REPLACE INTO ${this.#table} VALUES (${FORMAT}, ?, ?, ?, ?, ?, ?, ?, ?)`
    let writes = before?.writes ?? 0
    for (const { id, text, lifeMs, writtenAt = now } of entries) {
      const expiresAt = Math.min(writtenAt + lifeMs, NEVER)
      const keepUntil = realNow + Math.max(expiresAt + keptMs - now, this.#clock ? MINUTE_MS : 0)
      this.#connection.run(put, ...list, id, ++writes, text, writtenAt, expiresAt, keepUntil)
    }
    const remove = (which: string, ...values: number[]): void => {
      const sql = `DELETE FROM ${this.#table} WHERE rowid IN (SELECT rowid FROM ${this.#table} WHERE ${ENTRIES} AND ${which})`
      this.#connection.run(sql, ...list, ...values)
    }
    remove('expires_at <= ?', now - keptMs)
    remove('expires_at <= ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?', now, mostEnded)
    if (surplus > 0 && terms.whenFull === 'evict') remove('expires_at > ? ORDER BY ordinal LIMIT ?', now, surplus)

    const head = { version: randomUUID(), since: before?.since ?? realNow + Math.random(), writes }
    const longest = `SELECT max(keep_until) AS until FROM ${this.#table} WHERE ${ENTRIES}`
    const keepUntil = Math.max(realNow + MINUTE_MS, this.#connection.all<{ until: number }>(longest, ...list)[0].until)
    this.#connection.run(put, ...list, VERSION, writes, head.version, head.since, 0, keepUntil)
    return result('done', head)
  }

  /** A change tidies its own list. This removes the lists that nobody changes any more. */
  sweep(): void {
    const table = this.#table
    const sql = `DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE keep_until < ? LIMIT ${SWEEP_ROWS})`
    this.#connection.run(sql, this.#connection.now())
  }

  #headOf(terms: TableTerms): Head | undefined {
    const sql = `SELECT body AS version, written_at AS since, ordinal AS writes FROM ${this.#table}
      WHERE ${IN_LIST} AND id = '${VERSION}'`
    const [head] = this.#connection.all<Head>(sql, ...listOf(terms))
    return head && { ...head, writes: Number(head.writes) }
  }
}

function listOf({ kind, limiterName }: TableTerms): [kind: string, limiter: string] {
  return [kind, storedKey(limiterName)]
}

function historyOf({ since, writes }: Head): History {
  return { generation: String(since), writes }
}
