import { platform } from '../../platform.js'

/** How many timeouts a task may wait in all, while those ahead of it keep finishing. */
const MOST_TIMEOUTS = 4
/** How long a task may wait in all for a store's first connection, unless the timeout is longer. */
const FIRST_CONNECTION_MS = 2000

/**
 * Deadlines that count only the time in which this process could have heard a reply. However long the event loop
 * stalls, that uses up a quarter of the timeout, so a stall is not mistaken for a dead store. Nor is a burst: the wait
 * behind earlier tasks does not count while they are being answered.
 *
 * One timer serves every deadline, and it runs only while there is one.
 */
export class Watchdog<Task> {
  readonly #timeout: number
  readonly #onTick: () => void
  readonly #onExpiry: (task: Task) => void
  readonly #keepsAlive: boolean
  /** In the order of their deadlines. */
  readonly #deadlines = new Map<Task, number>()
  #responsiveMs = 0
  /** When the oldest task last finished in time. */
  #progressAt = 0
  #running = false
  #isFirstConnecting: (() => boolean) | undefined
  /** How much longer the deadlines may stand still for the first connection. */
  #connectingLeftMs = 0

  constructor(timeout: number, onTick: () => void, onExpiry: (task: Task) => void, keepsAlive = true) {
    this.#timeout = timeout
    this.#onTick = onTick
    this.#onExpiry = onExpiry
    this.#keepsAlive = keepsAlive
  }

  /**
   * Has the deadlines stand still while `isFirstConnecting` says that the store has never answered, and that its client
   * is still connecting. A connection takes several round trips, and with TLS often longer than a call may.
   */
  awaitingFirstConnection(isFirstConnecting: () => boolean): this {
    this.#isFirstConnecting = isFirstConnecting
    this.#connectingLeftMs = Math.max(0, FIRST_CONNECTION_MS - this.#timeout)
    return this
  }

  get idle(): boolean {
    return this.#deadlines.size === 0
  }

  watch(task: Task): void {
    this.#deadlines.set(task, this.#responsiveMs + this.#timeout)
    if (!this.#running) this.#schedule()
  }

  /** Whether the task is still waited for. */
  has(task: Task): boolean {
    return this.#deadlines.has(task)
  }

  /** Notes that the task was answered. Returns false if it had expired already. */
  heard(task: Task): boolean {
    if (this.#deadlines.keys().next().value === task) this.#progressAt = this.#responsiveMs
    return this.#deadlines.has(task)
  }

  /** The least time until the task expires, as of the latest tick. */
  leftMs(task: Task): number {
    return (this.#deadlines.get(task) ?? 0) - this.#responsiveMs
  }

  clear(task: Task): void {
    this.#deadlines.delete(task)
  }

  #schedule(): void {
    this.#running = true
    const since = performance.now()
    // Timers fire before sockets are read, and the next turn comes after: a reply that has arrived gets in first.
    const timer = setTimeout(
      () => platform.nextTurn(() => this.#tick(performance.now() - since)),
      Math.min(10, this.#timeout / 8),
    )
    if (!this.#keepsAlive) platform.unref(timer)
  }

  #tick(elapsed: number): void {
    const passedMs = Math.min(elapsed, this.#timeout / 4)
    if (this.#connectingLeftMs > 0 && this.#isFirstConnecting?.()) this.#connectingLeftMs -= passedMs
    else this.#responsiveMs += passedMs
    const grace = this.#responsiveMs < this.#progressAt + this.#timeout ? (MOST_TIMEOUTS - 1) * this.#timeout : 0
    for (const [task, deadline] of this.#deadlines) {
      if (deadline + grace > this.#responsiveMs) break
      this.#deadlines.delete(task)
      this.#onExpiry(task)
    }
    this.#onTick()
    if (this.idle) this.#running = false
    else this.#schedule()
  }
}
