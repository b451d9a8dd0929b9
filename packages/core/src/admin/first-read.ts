import { type Awaitable, guarded, isPending } from '../awaitable.js'
import type { AdminTable } from '../stores/admin-store.js'

/** A table that cannot be read, in a store that is well, must not hold up calls for ever. */
const MOST_WAITS = 4
/** Shorter than any outage, and long enough for the calls that waited to go on. */
const PAUSE_MS = 200

/** Holds a new limiter's calls until it has its overrides. If the store is down, they wait again when it is back. */
export class FirstRead {
  /** What calls wait for, while they do. It never rejects. */
  waiting: Promise<void> | undefined
  isAnswered = false
  readonly #table: AdminTable
  readonly #read: () => Awaitable<void>
  #waits = 0
  #nextAt = 0

  constructor(table: AdminTable, read: () => Awaitable<void>) {
    this.#table = table
    this.#read = read
  }

  get isDue(): boolean {
    if (this.isAnswered || this.waiting || this.#waits === MOST_WAITS) return false
    return !this.#table.isDown && performance.now() >= this.#nextAt
  }

  startIfDue(): void {
    if (!this.isDue) return
    this.#waits++
    const ended = (): void => {
      this.waiting = undefined
      this.#nextAt = performance.now() + PAUSE_MS
    }
    const read = guarded(this.#read, ended)
    if (isPending(read)) this.waiting = Promise.resolve(read).then(ended)
  }
}
