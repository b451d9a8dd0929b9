import { type Awaitable, guarded, isPending } from '../awaitable.js'
import { elapsedNow, Gaps } from '../elapsed.js'
import type { AdminTable } from '../stores/admin-store.js'

/** A table that cannot be read, in a store that is well, must not hold up calls for ever. */
const MOST_WAITS = 4
/** Shorter than any outage, and long enough for the calls that waited to go on. */
const PAUSE_MS = 200
/** A process that runs begins a read each second. */
const STALE_MS = 3000

/**
 * Holds a limiter's calls until it has its overrides: when it is new, and when it has not tried to read them for a
 * while, as after a freeze. If the store is down, they wait again when it is back.
 */
export class FirstRead {
  /** What calls wait for, while they do. It never rejects. */
  waiting: Promise<void> | undefined
  readonly #table: AdminTable
  readonly #read: () => Awaitable<void>
  /** Only a shared store changes behind this process's back. */
  readonly #gaps: Gaps | undefined
  #isAnswered = false
  #gapCount = 0
  #waits = 0
  #nextAt = 0

  constructor(table: AdminTable, isShared: boolean, read: () => Awaitable<void>) {
    this.#table = table
    this.#gaps = isShared ? new Gaps(STALE_MS) : undefined
    this.#read = read
  }

  get isDue(): boolean {
    if (this.#gaps?.isInOne) this.#noteTry()
    if (this.#isAnswered || this.waiting || this.#waits === MOST_WAITS) return false
    return !this.#table.isDown && elapsedNow() >= this.#nextAt
  }

  /** Call this as any read begins, and its result once that is answered, which tells whether calls needed that read. */
  began(): () => boolean {
    this.#noteTry()
    const gapCount = this.#gapCount
    return () => {
      if (this.#isAnswered || gapCount !== this.#gapCount) return false
      this.#isAnswered = true
      return true
    }
  }

  startIfDue(): void {
    if (!this.isDue) return
    this.#waits++
    const ended = (): void => {
      this.waiting = undefined
      this.#nextAt = elapsedNow() + PAUSE_MS
    }
    const read = guarded(this.#read, ended)
    if (isPending(read)) this.waiting = Promise.resolve(read).then(ended)
  }

  #noteTry(): void {
    if (!this.#gaps?.noteUse()) return
    this.#gapCount++
    this.#isAnswered = false
    this.#waits = 0
    this.waiting = undefined
  }
}
