import { CONNECTION_MS, Gaps, IDLE_CONNECTION_MS, Watchdog } from '@spillway/core/internal/shared-store'
import { clientsOf, type PostgresPool } from './pool.js'
import type { Session } from './session.js'

/**
 * After a long gap, tries each of the pool's connections before a call goes on it. It may have been dropped
 * unnoticed, and a charge that was lost with it could not be sent again.
 */
export class Waking {
  readonly #pool: PostgresPool
  readonly #gaps = new Gaps(IDLE_CONNECTION_MS)
  readonly #silence: Watchdog<Session>
  /** Some may be from before the gap, such as a sweep's, and hold the store's few connections. */
  readonly #inUse = new Set<Session>()
  #suspects = new WeakSet<object>()
  /** Once one has failed, the others are closed untried, since each could take as long. */
  #oneFailed = false
  #underWay = 0
  #endsAt = 0

  constructor(pool: PostgresPool, timeout: number) {
    this.#pool = pool
    // Closing the connection makes its statement reject.
    this.#silence = new Watchdog(
      Math.min(timeout, CONNECTION_MS / 2),
      () => {},
      (session) => {
        this.#oneFailed = true
        session.end(true)
      },
      false,
    )
  }

  readonly isUnderWay = (): boolean => (this.#underWay > 0 || !this.#silence.idle) && performance.now() < this.#endsAt

  /** Call this before waiting for a connection. */
  noteUse(): void {
    if (!this.#gaps.noteUse()) return
    this.#suspects = new WeakSet(clientsOf(this.#pool))
    this.#oneFailed = false
    this.#endsAt = performance.now() + CONNECTION_MS
    for (const session of this.#inUse) this.#silence.watch(session)
  }

  /** The first session from `open` that is likely to be alive. Say when it has `ended`. */
  async live(open: () => Promise<Session>): Promise<Session> {
    this.noteUse()
    const session = await this.#firstAlive(open)
    this.#inUse.add(session)
    return session
  }

  ended(session: Session): void {
    this.#inUse.delete(session)
    this.#silence.clear(session)
  }

  async #firstAlive(open: () => Promise<Session>): Promise<Session> {
    let session = await open()
    if (!this.#suspects.has(session.client)) return session
    if (this.#underWay++ === 0) this.#endsAt = performance.now() + CONNECTION_MS
    try {
      while (this.#suspects.delete(session.client) && (this.#oneFailed || !(await this.#answers(session)))) {
        this.#oneFailed = true
        session.end(true)
        session = await open()
      }
      return session
    } finally {
      this.#underWay--
    }
  }

  async #answers(session: Session): Promise<boolean> {
    this.#silence.watch(session)
    try {
      await session.send('SELECT 1')
      return this.#silence.has(session)
    } catch {
      return false
    } finally {
      this.#silence.clear(session)
    }
  }
}
