import { platform } from '../platform.js'
import { after } from '../timer.js'
import type { Runtime } from './load-control.js'

/** Each look is a call into libuv. */
const LOOK_EVERY_MS = 0.25
/** Any rest since then shows that the runtime measures it, even if a new shedder is flooded at once. Bun always says 1. */
const IDLE_MS_AT_START = platform.idleMs()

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
  #idleMs = IDLE_MS_AT_START
  /** Undefined until it has been seen to rest. Where that never shows, only latency is watched. */
  #restedAt: number | undefined
  #lookedAt = 0

  busyMs(now: number): number {
    if (now - this.#lookedAt >= LOOK_EVERY_MS) {
      const idleMs = platform.idleMs()
      if (idleMs !== this.#idleMs) this.#restedAt = now
      this.#idleMs = idleMs
      this.#lookedAt = now
    }
    return now - (this.#restedAt ?? now)
  }
}
