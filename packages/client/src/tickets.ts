import { consumeAll, createLimiter, type Decision, type Limiter, type Observer, type Part } from '@spillway/core'
import { pick } from '@spillway/core/internal'
import { perProcessStore } from '@spillway/core/internal/client'
import { CEILING_OPTIONS, type PacedFetchOptions } from './options.js'

const UNBOUNDED = 1e12
const HOUR_S = 3600
/** A rate lets this much time's calls go together, which makes up for late timers. */
const BURST_S = 0.05

/** The store's answer to a call that wants to go. */
export interface Ticket {
  readonly decision: Decision
  /** How many calls all the workers have sent today, with this one if it may go. */
  readonly count: number
  /** How long another worker has paused the key. */
  readonly pausedMs: number
  /** How long the rate or the user's ceiling holds it back. */
  readonly waitMs: number
}

/**
 * What workers share through the store. One count of all their calls tells each what the others have sent since its latest
 * response. A block on that count is a pause. The rate and the user's ceiling are limits like any other.
 */
export class Tickets {
  readonly #counts: Limiter
  readonly #rates: Limiter
  readonly #ceiling: Limiter | undefined
  readonly #isShared: boolean

  constructor(options: PacedFetchOptions, name: string, observer: Observer | undefined) {
    const { store = perProcessStore() } = options
    const ceiling = pick(options, CEILING_OPTIONS)
    const hasCeiling = Object.values(ceiling).some((value) => value !== undefined)
    this.#counts = createLimiter({ name: `${name}.calls`, store, observers: observer ? [observer] : [] })
    this.#rates = createLimiter({ name: `${name}.rate`, store })
    this.#ceiling = hasCeiling ? createLimiter({ ...ceiling, name, store }) : undefined
    this.#isShared = options.store !== undefined
  }

  /** Counts the call, unless the count would pass `most`, or something else holds it back. `rate` is in calls a second. */
  async take(key: string, most: number, rate: number | undefined): Promise<Ticket> {
    const plan = { algorithm: 'fixed-window', limit: Math.min(most, UNBOUNDED), window: '1d' } as const
    const parts: Record<string, Part> = { count: { limiter: this.#counts, key, plan } }
    if (this.#ceiling) parts.ceiling = { limiter: this.#ceiling, key }
    if (rate !== undefined) {
      const paced = { limit: Math.ceil(rate * HOUR_S), window: '1h', burst: 1 + Math.round(rate * BURST_S) } as const
      parts.rate = { limiter: this.#rates, key, plan: paced }
    }
    const decision = await consumeAll(parts)
    const { count, ...others } = decision.parts
    const waitMs = Math.max(0, ...Object.values(others).map(({ retryAfterMs }) => retryAfterMs))
    return { decision, count: count.policies[0].used, pausedMs: count.blockedMs, waitMs }
  }

  /** Tells the other workers. It never rejects: if the store is down, each learns from the vendor. */
  async pause(key: string, milliseconds: number): Promise<void> {
    if (this.#isShared && milliseconds >= 1) await this.#counts.block(key, Math.ceil(milliseconds)).catch(() => {})
  }
}
