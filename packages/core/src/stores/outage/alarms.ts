import { elapsedNow } from '../../elapsed.js'
import { inBackground } from '../../timer.js'

/** There may be an alarm for each prefetched key, so calls do not look through them more often. */
const LOOK_EVERY_MS = 50

/** A store's work in the background. A platform may freeze or drop a timer, so the next call does what is overdue. */
export class Alarms {
  readonly #dueAt = new Map<() => void, number>()
  #lookAt = 0

  /** Calls `action` once, and keeps no process alive. Returns a function that cancels it. */
  after(milliseconds: number, action: () => void): () => void {
    const cancel = (): void => {
      clearTimeout(timer)
      this.#dueAt.delete(ring)
    }
    const ring = (): void => {
      if (!this.#dueAt.has(ring)) return
      cancel()
      action()
    }
    const timer = inBackground(setTimeout(ring, milliseconds))
    this.#dueAt.set(ring, elapsedNow() + milliseconds)
    return cancel
  }

  ringOverdue(): void {
    if (this.#dueAt.size === 0) return
    const now = elapsedNow()
    if (now < this.#lookAt) return
    this.#lookAt = now + LOOK_EVERY_MS
    for (const [ring, dueAt] of this.#dueAt) if (dueAt < now) ring()
  }
}
