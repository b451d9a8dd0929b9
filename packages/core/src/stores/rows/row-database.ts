/** All that a row store needs of a database. Each key has one row, whose text the database never looks into. */
export interface RowDatabase {
  /** For messages. */
  readonly name: string
  readonly timeout: number
  /** How many batches may be under way at once. */
  readonly maxBatches: number
  /** Lends `work` a connection, on which nothing is locked. It may run `work` again after a failure that changed nothing. */
  connect(work: (connection: RowConnection) => Promise<unknown>): Promise<unknown>
  /**
   * The same in a transaction, in which `read` locks its rows. It commits if `work` resolves to true, and else rolls back.
   * Without it, several keys cannot be charged in one call.
   */
  transact?(work: (connection: RowConnection) => Promise<boolean>, wait: Wait | undefined): Promise<unknown>
  /** Deletes some of the rows that have expired, and resolves to whether more are left. */
  sweep?(): Promise<boolean>
  /** What an error from one of the above means. */
  failureOf(error: unknown): Failure
  /** Why a call has had no answer by the timeout. */
  timeoutError(): Error
  /** Whether it has never answered, and a connection is being made. Deadlines wait for that. */
  isFirstConnecting(): boolean
}

export interface RowConnection {
  /** Resolves to the time and the rows that exist. It may leave out `records` that are longer than `maxBytes`. */
  read(keys: readonly string[], maxBytes: number): Promise<{ now: number; rows: readonly StoredRow[] }>
  /**
   * Writes each row whose stored revision is one less, or that is still missing, unless the time is past `deadline`.
   * Resolves to the keys of the others.
   */
  write(rows: readonly ChangedRow[], deadline: number): Promise<readonly string[]>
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
  readonly isNew: boolean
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
