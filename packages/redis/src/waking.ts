import { CONNECTION_MS, Gaps, IDLE_CONNECTION_MS, Watchdog } from '@spillway/core/internal/shared-store'
import type { ScriptRunner } from './client.js'

/** Redis's own errors begin with a code in capitals. Node's have a `code` instead. */
const FROM_REDIS = /^[A-Z]{3,} /
const NOBODY_THERE = ['ECONNREFUSED', 'ENOTFOUND']

/**
 * Tries a connection that was long unused before any call goes on it. It may have been dropped unnoticed, and a charge
 * that was lost with it could not be sent again. If the connection is silent, the client is made to open another.
 */
export class Waking {
  /** Set while it is under way. It never rejects. */
  ended: Promise<void> | undefined
  readonly #runner: ScriptRunner
  readonly #timeout: number
  readonly #onEnd: () => void
  readonly #gaps = new Gaps(IDLE_CONNECTION_MS)
  #end: (() => void) | undefined

  constructor(runner: ScriptRunner, timeout: number, onEnd: () => void) {
    this.#runner = runner
    this.#timeout = timeout
    this.#onEnd = onEnd
  }

  /** Notes that the connection is wanted, and answers whether that has to wait. */
  holdsUp(stem: string): boolean {
    if (this.#gaps.noteUse()) this.start(stem)
    return this.ended !== undefined
  }

  start(stem: string): void {
    const runner = this.#runner
    const earlierError = runner.lastError
    const silenceMs = Math.min(this.#timeout, CONNECTION_MS / 2)
    let leftMs = CONNECTION_MS - this.#timeout
    let hasReconnected = false
    let ping: Promise<unknown> | undefined
    let resolve = (): void => {}

    const end = (): void => {
      watchdog.clear(this)
      resolve()
      if (this.#end !== end) return
      this.#end = this.ended = undefined
      this.#onEnd()
    }
    const tryPing = (): void => {
      if (watchdog.idle || ping) return
      if (runner.isReady(stem)) {
        ping = runner.evaluate('return 1', [stem], '').then(end, (error) => {
          ping = undefined
          if (FROM_REDIS.test(error?.message)) end()
        })
        return
      }
      const error: NodeJS.ErrnoException | undefined = runner.lastError
      const isRefused = error !== earlierError && NOBODY_THERE.includes(error?.code ?? '')
      if (isRefused || !runner.isOpen()) end()
    }
    const expire = (): void => {
      leftMs -= silenceMs
      const reconnects = ping !== undefined && !hasReconnected
      if (reconnects) runner.reconnect?.()
      hasReconnected ||= reconnects
      if (reconnects || leftMs > 0) watchdog.watch(this)
      else end()
    }
    const watchdog = new Watchdog<object>(silenceMs, tryPing, expire, false)

    // One from before a freeze may have lost its timer.
    const earlier = this.#end
    this.#end = end
    earlier?.()
    this.ended = new Promise((ended) => {
      resolve = ended
    })
    watchdog.watch(this)
    queueMicrotask(tryPing)
  }
}
