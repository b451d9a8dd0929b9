import { elapsedNow } from '../../elapsed.js'
import { platform } from '../../platform.js'
import { after } from '../../timer.js'
import { warn } from '../../warnings.js'
import type { Alarms } from './alarms.js'
import { CONNECTION_MS, MOST_TIMEOUTS } from './watchdog.js'

const PROBE_EVERY_MS = 250
/** A probe that is this late shows that the process was frozen, or has lost its timers. */
const LATE_MS = 1000
/** After calls have waited in vain, none waits for this many times as long. */
const REST_FACTOR = 100

/** Resolves if the node works again, and must not hang. If `isAwaited`, it is worth waiting for a client to reconnect. */
type Probe = (isAwaited: boolean) => Promise<unknown>

interface Down {
  readonly error: Error
  readonly probe: Probe
  /** When the next probe should long have begun, or the one under way have ended. */
  lateAt: number
  /** Set while the next probe waits for its time. */
  cancel?: (() => void) | undefined
  probing?: Promise<void>
}

/**
 * Which nodes of a shared store are down. Once one is, calls are not sent to it, so none waits for it; a probe in the
 * background finds out when it is back. The store has an outage for as long as any node is down.
 */
export class Breaker {
  /** Why the outage began, while it lasts. */
  outage: Error | undefined
  /** Each is called once, at the end of the current outage. */
  readonly onRecovery: Set<() => void> = new Set()
  readonly #onNodeUp: () => void
  readonly #down = new Map<object, Down>()
  readonly #alarms: Alarms
  readonly #timeout: number
  #waiting: Promise<void> | undefined
  #nextWaitAt = 0
  #closed = false

  constructor(alarms: Alarms, timeout: number, onNodeUp: () => void) {
    this.#alarms = alarms
    this.#timeout = timeout
    this.#onNodeUp = onNodeUp
  }

  /** Why the node is down, while it is. */
  outageOf(node: object): Error | undefined {
    return this.#down.get(node)?.error
  }

  trip(node: object, cause: unknown, probe: Probe): void {
    if (this.#closed || this.#down.has(node)) return
    const error = cause instanceof Error ? cause : new Error(String(cause))
    const down = { error, probe, lateAt: 0 }
    this.#down.set(node, down)
    this.#watch(node, down)
    if (this.outage) return
    this.outage = error
    const reason = error.message || error.name
    warn('SPILLWAY_STORE_DOWN', `The rate limit store is down (${reason}). "onStoreError" decides until it is back.`)
  }

  /** What a call must wait for, if the probes have stopped for a while: the store may long be back. It never rejects. */
  recheck(): Promise<void> | undefined {
    if (this.outage === undefined || this.#closed) return undefined
    const now = elapsedNow()
    for (const [node, down] of this.#down) if (now > down.lateAt) this.#probe(node, down)
    const waiting = this.#waiting
    if (platform.endsWithRequest) this.#waiting = undefined
    return waiting
  }

  probeNow(): void {
    for (const [node, down] of this.#down) if (down.cancel) this.#probe(node, down)
  }

  /** Stops probing, and starts no further outage. */
  close(): void {
    this.#closed = true
    for (const down of this.#down.values()) down.cancel?.()
  }

  #watch(node: object, down: Down): void {
    if (platform.endsWithRequest) {
      // A probe in the background would end with its request. So a call makes it, and that call alone waits for it.
      down.lateAt = elapsedNow() + PROBE_EVERY_MS
      down.cancel = () => {}
      return
    }
    down.lateAt = elapsedNow() + PROBE_EVERY_MS + LATE_MS
    down.cancel = this.#alarms.after(PROBE_EVERY_MS, () => this.#probe(node, down))
  }

  #probe(node: object, down: Down): void {
    if (this.#closed) return
    const now = elapsedNow()
    const isAwaited = now > down.lateAt && (now >= this.#nextWaitAt || platform.endsWithRequest)
    down.cancel?.()
    down.cancel = undefined
    down.lateAt = now + CONNECTION_MS + MOST_TIMEOUTS * this.#timeout + LATE_MS
    const probing: Promise<void> = down.probe(isAwaited).then(
      () => {
        down.cancel?.()
        if (this.#down.get(node) === down) this.#recover(node)
      },
      () => {
        if (this.#closed || this.#down.get(node) !== down || down.probing !== probing) return
        if (elapsedNow() > down.lateAt) this.#probe(node, down)
        else this.#watch(node, down)
      },
    )
    down.probing = probing
    if (isAwaited) this.#waiting ??= this.#waitFor(probing)
  }

  async #waitFor(probing: Promise<void>): Promise<void> {
    const startedAt = performance.now()
    const longestMs = Math.max(CONNECTION_MS, this.#timeout)
    let cancels: (() => void)[] = []
    await new Promise<void>((resolve) => {
      // The timer keeps the process alive for the calls that wait. The alarm ends the wait if that timer is lost.
      cancels = [after(longestMs, resolve), this.#alarms.after(longestMs, resolve)]
      void probing.then(resolve)
    })
    for (const cancel of cancels) cancel()
    this.#waiting = undefined
    if (this.outage) this.#nextWaitAt = elapsedNow() + REST_FACTOR * Math.min(performance.now() - startedAt, longestMs)
  }

  #recover(node: object): void {
    this.#down.delete(node)
    if (this.#down.size === 0) this.outage = undefined
    this.#onNodeUp()
    if (this.outage) return
    const listeners = [...this.onRecovery]
    this.onRecovery.clear()
    for (const listener of listeners) listener()
  }
}
