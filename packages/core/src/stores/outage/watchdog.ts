import { platform } from '../../platform.js'
import type { Timer } from '../../timer.js'

/** How many timeouts a task may wait in all, while those ahead of it keep finishing. */
export const MOST_TIMEOUTS = 4
/** How long a task may wait in all for a connection to be made, unless the timeout is longer. */
export const CONNECTION_MS = 2000
/** A server or a network may drop a connection that is unused for this long, and a frozen process does not notice. */
export const IDLE_CONNECTION_MS = 60_000
/** A tick that is this late may never come: some platforms end a request's timers with it. */
const LOST_TICK_MS = 50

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
  #timer: Timer | undefined
  #scheduledAt = 0
  #ticks = 0
  #isPaused: (() => boolean) | undefined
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
    this.#connectingLeftMs = Math.max(0, CONNECTION_MS - this.#timeout)
    return this
  }

  /** Has the deadlines stand still while `isPaused`, which must end by itself. */
  pausedWhile(isPaused: (() => boolean) | undefined): this {
    this.#isPaused = isPaused
    return this
  }

  get idle(): boolean {
    return this.#deadlines.size === 0
  }

  watch(task: Task): void {
    // The timer may be an earlier request's, so the first task brings its own.
    if (this.idle) {
      clearTimeout(this.#timer)
      this.#schedule()
    } else if (performance.now() - this.#scheduledAt > LOST_TICK_MS) this.#schedule()
    this.#deadlines.set(task, this.#responsiveMs + this.#timeout)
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
    const since = performance.now()
    const ticks = this.#ticks
    this.#scheduledAt = since
    // Of a late timer and its replacement, the first to fire counts.
    const tick = (): void => {
      if (ticks === this.#ticks) this.#tick(performance.now() - since)
    }
    // Timers fire before sockets are read, and the next turn comes after: a reply that has arrived gets in first.
    this.#timer = setTimeout(() => platform.nextTurn(tick), Math.min(10, this.#timeout / 8))
    if (!this.#keepsAlive) platform.unref(this.#timer)
  }

  #tick(elapsed: number): void {
    this.#ticks++
    const passedMs = this.#isPaused?.() ? 0 : Math.min(elapsed, this.#timeout / 4)
    if (this.#connectingLeftMs > 0 && this.#isFirstConnecting?.()) this.#connectingLeftMs -= passedMs
    else this.#responsiveMs += passedMs
    const grace = this.#responsiveMs < this.#progressAt + this.#timeout ? (MOST_TIMEOUTS - 1) * this.#timeout : 0
    for (const [task, deadline] of this.#deadlines) {
      if (deadline + grace > this.#responsiveMs) break
      this.#deadlines.delete(task)
      this.#onExpiry(task)
    }
    this.#onTick()
    if (!this.idle) this.#schedule()
  }
}
