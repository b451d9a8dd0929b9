import type { Row } from './row.js'

/** Past this many in the queue, or in the waiting room, a call is rejected at once. */
export const MAX_WAITING = 50_000

/** One atomic step on the rows of one key or several. */
export interface Call<Result = unknown> {
  /** The keys of its rows. None comes twice. */
  readonly keys: readonly string[]
  /** A test clock's time. Otherwise the database's own is used. */
  readonly now: number | undefined
  /** It runs again on fresh rows if it lost a race, so it must change nothing but them. */
  apply(rows: readonly Row[], now: number): Result
  /** Hears what became of a call that was rejected, if that is ever known. */
  readonly sequel?: Sequel<Result> | undefined
}

export interface Sequel<Result> {
  ranLate?(result: Result): void
  neverRan?(): void
  /** Its write was sent and never answered. It has not run as long as its first row still has this revision. */
  mayHaveRun?(revision: number): void
}

/** A call that has been sent, until its caller has an answer. */
export interface Request {
  readonly call: Call
  /** Whether its rows are locked while it runs. That costs two more round trips, but cannot lose a race. */
  locks: boolean
  /** Its batch takes no more keys once it has this many. */
  maxKeys: number
  /** How long it has waited for rows that others have, or that are long. */
  waitedMs: number
  resolve(result: unknown): void
  reject(error: unknown): void
}
