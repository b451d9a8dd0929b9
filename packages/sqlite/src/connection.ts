import { invalidOption } from '@spillway/core/internal'
import { tryQuickly } from './retry.js'

/** What the store uses of a database. */
export interface SqliteDatabase {
  exec(sql: string): unknown
  prepare(sql: string): SqliteStatement
}

export interface SqliteStatement {
  run(...values: never[]): unknown
  all(...values: never[]): unknown[]
}

type Value = string | number | null

/** SQLite's own clock, in milliseconds since 1970. An application's fake timers do not reach it. */
const NOW = "SELECT round((julianday('now') - 2440587.5) * 86400000) AS now"
/** It goes by their text, since the columns of a virtual table cannot be listed without its extension. */
const FOREIGN_TABLES = `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'
  AND sql NOT GLOB '*revision INTEGER*records TEXT*expires_at INTEGER*' AND sql NOT GLOB '*expires_at REAL*keep_until REAL*'`
/**
 * No commit waits for the disk. SQLite's own checkpoints are only for when those of the store come late.
 * A log that grew during a long read is cut back afterwards.
 */
const OWN_SETTINGS = [
  'journal_mode = WAL',
  'synchronous = NORMAL',
  'wal_autocheckpoint = 10000',
  'journal_size_limit = 50000000',
]

/** The three drivers give errors of different shapes, but all of them have SQLite's own message. */
export const isBusy = (error: unknown): boolean =>
  /database (table |schema )?is locked|within a transaction|connection is busy|statements in progress/.test(`${error}`)
export const isTableMissing = (error: unknown): boolean => /no such table/.test(`${error}`)

/**
 * The user's database. Each transaction is over before its call returns, so none takes in a statement of the application.
 * None waits for a lock either, since that would block the event loop: it fails, and the caller tries again later.
 * Statements go one by one, since bun:sqlite reports only the failure of the last in an `exec`.
 */
export class Connection {
  readonly timeout: number
  readonly #database: SqliteDatabase
  readonly #statements = new Map<string, SqliteStatement>()
  #isTuned = false
  #busyMessage = ''

  constructor(database: SqliteDatabase, timeout: number) {
    // The `sqlite3` package has both methods, and answers by callbacks.
    if (typeof database?.prepare !== 'function' || typeof database.exec !== 'function' || 'each' in database) {
      const remedy =
        "give a database from node:sqlite, better-sqlite3 or bun:sqlite, such as new DatabaseSync('limits.db')"
      throw invalidOption('database', database, remedy)
    }
    this.#database = database
    this.timeout = timeout
  }

  /** Numbers may come as bigints, if the application has asked its driver for those. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#prepared(sql).all(...(values as never[])) as Row[]
  }

  run(sql: string, ...values: Value[]): void {
    this.#prepared(sql).run(...(values as never[]))
  }

  now(): number {
    return Number(this.all<{ now: number }>(NOW)[0].now)
  }

  /** Holds the file's write lock, and commits unless `work` returns false. `schema` creates a table that is missing. */
  write<Result>(work: () => Result, schema?: string): Result {
    return this.#withoutWaiting(() => {
      if (schema && !this.#isTuned) this.#tune()
      return this.#transact('BEGIN IMMEDIATE', () => {
        try {
          return work()
        } catch (error) {
          if (schema === undefined || !isTableMissing(error)) throw error
          this.#database.exec(schema)
          return work()
        }
      })
    })
  }

  read<Result>(work: () => Result): Result {
    return this.#withoutWaiting(() => this.#transact('BEGIN', work))
  }

  /** Moves the whole write-ahead log into the file. Returns false if others were in the way. */
  checkpoint(): boolean {
    return this.#withoutWaiting(() => {
      const [{ wal_autocheckpoint: pages }] = this.all<{ wal_autocheckpoint: number }>('PRAGMA wal_autocheckpoint')
      // An application that has turned them off makes its own.
      if (Number(pages) === 0) return true
      // Others may write during the first, which does most of the work. They must wait for the second.
      this.all('PRAGMA main.wal_checkpoint(PASSIVE)')
      return !this.all<{ busy: number }>('PRAGMA main.wal_checkpoint(FULL)')[0].busy
    })
  }

  readonly timeoutError = (): Error => {
    const isOwn = /within a transaction|connection is busy|statements in progress/.test(this.#busyMessage)
    const problem = isOwn ? 'the application kept its SQLite connection busy' : 'the SQLite file was locked'
    return new Error(`${problem} for ${this.timeout} ms`, { cause: this.#busyMessage })
  }

  #withoutWaiting<Result>(work: () => Result): Result {
    let waitMs = 0
    try {
      waitMs = Number(this.all<{ timeout: number }>('PRAGMA busy_timeout')[0].timeout)
      if (waitMs > 0) this.#database.exec('PRAGMA busy_timeout = 0')
      return work()
    } catch (error) {
      if (isBusy(error)) this.#busyMessage = `${error}`
      // node:sqlite says this of a database that was closed, and may have been opened again.
      else if (/finalized/.test(`${error}`) && this.#statements.size > 0) {
        this.#statements.clear()
        return this.#withoutWaiting(work)
      }
      throw error
    } finally {
      if (waitMs > 0) this.#database.exec(`PRAGMA busy_timeout = ${waitMs}`)
    }
  }

  #transact<Result>(begin: string, work: () => Result): Result {
    // This fails while a write of the application is unfinished, such as an iterator over `DELETE … RETURNING`.
    // `BEGIN` would take that write in, `COMMIT` would fail, and `ROLLBACK` would undo it.
    this.#database.exec('SAVEPOINT spillway')
    this.#database.exec('RELEASE spillway')
    tryQuickly(() => this.#database.exec(begin))
    try {
      const result = work()
      this.#database.exec(result === false ? 'ROLLBACK' : 'COMMIT')
      return result
    } catch (error) {
      try {
        this.#database.exec('ROLLBACK')
      } catch {
        // SQLite rolls back by itself after some errors, such as a full disk.
      }
      throw error
    }
  }

  /** A file that has other tables keeps the application's settings. */
  #tune(): void {
    const isOurs = this.#transact('BEGIN', () => this.all(FOREIGN_TABLES).length) === 0
    if (isOurs) for (const setting of OWN_SETTINGS) this.#database.exec(`PRAGMA ${setting}`)
    this.#isTuned = true
  }

  #prepared(sql: string): SqliteStatement {
    let statement = this.#statements.get(sql)
    if (statement === undefined) {
      statement = this.#database.prepare(sql)
      this.#statements.set(sql, statement)
    }
    return statement
  }
}
