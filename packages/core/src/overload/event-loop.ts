import { performance } from 'node:perf_hooks'
import { after } from '../timer.js'
import type { Runtime } from './load-control.js'

/**
 * The real runtime. It tells how long the event loop has gone without a rest. Requests that wait in the kernel cannot be seen from here, and
 * with new connections even timers stay on time. But the loop rests only when nothing waits.
 */
export class EventLoop implements Runtime {
  readonly after: Runtime['after'] = after
  readonly #timing = performance.nodeTiming
  #idleMs = -1
  #restedAt = 0

  now(): number {
    return performance.now()
  }

  nextTurn(callback: () => void): void {
    setImmediate(callback)
  }

  busyMs(now: number): number {
    const idleMs = this.#timing.idleTime
    if (idleMs !== this.#idleMs) {
      this.#idleMs = idleMs
      this.#restedAt = now
    }
    return now - this.#restedAt
  }
}
