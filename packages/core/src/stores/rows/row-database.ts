import type { Awaitable } from '../../awaitable.js'

/** All that a row store needs of a database. Each key has one row, whose text the database never looks into. */
export interface RowDatabase {
  /** For messages. */
  readonly name: string
  readonly timeout: number
  /** How many batches may be under way at once. */
  readonly maxBatches: number
  /** Whether it takes one row at a time. Each key is then a batch, and its failure begins no outage unless a probe fails too. */
  readonly isRowByRow?: boolean
  /**
   * Lends `work` a connection, on which nothing need be locked. It may run `work` again after a failure that changed nothing.
   * `work` makes no promise unless the connection does.
   */
  connect(work: (connection: RowConnection) => Awaitable<boolean>): Promise<unknown>
  /**
   * The same in a transaction, in which `read` locks its rows. It commits if `work` resolves to true, and else rolls back.
   * Without it, several keys cannot be charged in one call.
   */
  transact?(work: (connection: RowConnection) => Awaitable<boolean>, wait: Wait | undefined): Promise<unknown>
  /** Its time or a little less, without asking it. With this, a row that this process wrote last is written again unread. */
  likelyNow?(): number
  /** The time for a call on a row, given the clock's. It is for a database that has no clock of its own. */
  timeOn?(key: string, row: StoredRow | undefined, now: number): number
  /** Deletes some of the rows that have expired, and resolves to whether more are left. */
  sweep?(): Promise<boolean>
  /** What an error from one of the above means. */
  failureOf(error: unknown): Failure
  /** Why a call has had no answer by the timeout. */
  timeoutError(): Error
  /** Whether it has never answered, and a connection is being made. Deadlines wait for that. */
  isFirstConnecting(): boolean
  /** Whether connections that were long unused are being tried or replaced. Deadlines wait for that, so it must end. */
  readonly isWaking?: () => boolean
}

export interface RowConnection {
  /** Resolves to the time and the rows that exist. It may leave out `records` that are longer than `maxBytes`. */
  read(keys: readonly string[], maxBytes: number): Awaitable<{ now: number; rows: readonly StoredRow[] }>
  /** Writes each row that is still as it `was`. Resolves to those, as `read` would now give them. */
  write(rows: readonly ChangedRow[], terms: WriteTerms): Awaitable<readonly StoredRow[]>
}

export interface WriteTerms {
  /** Nothing should be written after this time. */
  readonly deadline: number
  /** What `likelyNow` said, if the rows were not read. Nothing may be written unless that was about right. */
  readonly assumedNow: number | undefined
  /** To be called if a write that has rejected takes effect after all. */
  readonly onLateWrite: () => void
}

export interface StoredRow {
  readonly key: string
  /** The `FORMAT` of the release that made it. */
  readonly format: number
  readonly revision: number
  /** Undefined if they are too long, or another transaction holds the row. A read never waits for a row. */
  readonly records: string | undefined
  readonly bytes: number
  /** The transaction that holds it. */
  readonly holder?: string | undefined
}

export interface ChangedRow {
  readonly key: string
  readonly revision: number
  readonly records: string
  /** It may be deleted from then on. Like every time here, it is in milliseconds since 1970, by the database's clock. */
  readonly expiresAt: number
  /** The time of its latest call. */
  readonly time: number
  /** Undefined if it was missing. */
  readonly was: StoredRow | undefined
}

/** Comes with a transaction on rows that are contended, held or long. It may take longer than the timeout. */
export interface Wait {
  /** The name of the line in which it waits behind other processes before it reads, if it does. */
  readonly line: string | undefined
  /** The keys that may have no row yet. Each is first given one whose records are `[]`, so that it can be locked. */
  readonly unseen: readonly string[]
  /** Whether it takes long rows, and so may be slow between its read and its write. */
  readonly long: boolean
}

/**
 * Nothing was changed after a failure for which one `'row'` is to blame, a `'passing'` one such as a deadlock, or one that the
 * database `'refused'` for another reason. After an `'unknown'` one, such as a broken connection, a write may have been made.
 */
export type Failure = 'row' | 'passing' | 'refused' | 'unknown'
