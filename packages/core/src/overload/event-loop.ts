import { platform } from '../platform.js'
import { after } from '../timer.js'
import type { Runtime } from './load-control.js'

/** Each look is a call into libuv. */
const LOOK_EVERY_MS = 0.25

/**
 * The real runtime. It tells how long the event loop has gone without a rest. Requests that wait in the kernel cannot be
 * seen from here, and with new connections even timers stay on time. But the loop rests only when nothing waits.
 */
export class EventLoop implements Runtime {
  readonly after: Runtime['after'] = after
  readonly now: Runtime['now'] = platform.now
  /** A turn is often asked for by a request that is about to end, and would take its timer with it. */
  readonly nextTurn: Runtime['nextTurn'] = platform.endsWithRequest
    ? (callback) => queueMicrotask(callback)
    : platform.nextRealTurn
  /** The first look counts as a rest, since a process that starts under a flood never has one. */
  #idleMs = Number.NaN
  #restedAt = 0
  #lookedAt = Number.NEGATIVE_INFINITY

  busyMs(now: number): number {
    if (now - this.#lookedAt >= LOOK_EVERY_MS) {
      const idleMs = platform.idleMs()
      if (idleMs !== this.#idleMs) this.#restedAt = now
      this.#idleMs = idleMs
      this.#lookedAt = now
    }
    return now - this.#restedAt
  }
}
