import { createLimiter, type Limiter } from '../limiter/limiter.js'
import { durationText } from '../options/duration.js'
import { perProcessStore } from '../stores/memory/not-shared.js'
import { inBackground, LONGEST_TIMEOUT, type Timer } from '../timer.js'

export interface LimitAlert {
  readonly type: 'near-limit' | 'over-limit'
  readonly limiter: string
  readonly policy: string
  readonly key: string
  readonly plan: string
  readonly limit: number
  readonly remaining: number
  /** Whether a dry run let the call through. */
  readonly wouldDeny: boolean
  /** How many other alerts were left out since the last one, for being too many. */
  readonly suppressed: number
  readonly error?: undefined
}

export interface StoreAlert {
  readonly type: 'store-down' | 'store-up'
  readonly limiter: string
  readonly policy?: undefined
  readonly key?: undefined
  /** Why the store is down. */
  readonly error?: Error
}

export interface LoadAlert {
  readonly type: 'overloaded' | 'recovered'
  /** The shedder's name. */
  readonly limiter: string
  /** Whether it is a dry run, which sheds nothing. */
  readonly wouldDeny: boolean
  readonly policy?: undefined
  readonly key?: undefined
  readonly error?: undefined
}

export type Alert = LimitAlert | StoreAlert | LoadAlert

/** The bound on each of: alerts that were sent, and alerts that were left out. */
const MAX_REMEMBERED = 100_000

/** Decides which alerts are sent. That is a rate limiting problem, so limiters do the counting. */
export class AlertSender {
  readonly #send: (alert: Alert) => void
  // Apart, so that a flood of alerts that are left out never makes one that was sent repeat.
  readonly #sent: Limiter
  readonly #leftOut: Limiter
  readonly #budget: Limiter
  #suppressed = 0
  #flush: Timer | undefined
  /** By store or shedder: what was last said of it, and the timer for what could not be said yet. */
  readonly #states = new Map<string, { said: Alert['type']; retry?: Timer }>()

  constructor(send: (alert: Alert) => void, cooldownMs: number, maxPerMinute: number) {
    const oncePerCooldown = (): Limiter =>
      createLimiter({
        name: 'alerts',
        algorithm: 'fixed-window',
        limit: 1,
        window: durationText(cooldownMs),
        store: perProcessStore({ maxKeys: MAX_REMEMBERED }),
      })
    this.#send = send
    this.#sent = oncePerCooldown()
    this.#leftOut = oncePerCooldown()
    this.#budget = createLimiter({ name: 'alerts', limit: maxPerMinute, window: '1m', store: perProcessStore() })
  }

  aboutKey(alert: LimitAlert): void {
    const id = idOf(alert)
    if (this.#sent.consumeSync(id, { cost: 0 }).remaining === 0) return
    const { allowed, retryAfterMs } = this.#budget.consumeSync('')
    if (allowed) this.#deliver(alert)
    else if (this.#leftOut.consumeSync(id).allowed) {
      this.#suppressed++
      // In case no later alert comes to carry the count, this one is sent after all.
      this.#flush ??= later(retryAfterMs, () => {
        this.#suppressed--
        this.#budget.consumeSync('')
        this.#deliver(alert)
      })
    }
  }

  /** News that the cooldown holds back is sent when it ends, if still true, so the last word is never the wrong one. */
  aboutState(of: 'store' | 'load', alert: StoreAlert | LoadAlert): void {
    const subject = `${of}\n${alert.limiter}`
    const state = this.#states.get(subject)
    clearTimeout(state?.retry)
    if (state?.said === alert.type) return
    const { allowed, retryAfterMs } = this.#sent.consumeSync(idOf(alert))
    if (state && !allowed) state.retry = later(retryAfterMs, () => this.aboutState(of, alert))
    else {
      this.#states.set(subject, { said: alert.type })
      this.#send(alert)
    }
  }

  #deliver(alert: LimitAlert): void {
    const suppressed = this.#suppressed
    this.#sent.consumeSync(idOf(alert))
    this.#suppressed = 0
    clearTimeout(this.#flush)
    this.#flush = undefined
    this.#send({ ...alert, suppressed })
  }
}

/** Names are printable, so a line break cannot be mistaken. */
function idOf({ type, limiter, policy, key }: Alert): string {
  return `${type}\n${limiter}\n${policy}\n${key}`
}

function later(milliseconds: number, action: () => void): Timer {
  return inBackground(setTimeout(action, Math.min(milliseconds, LONGEST_TIMEOUT)))
}
