import { type Decision, SpillwayError } from '@spillway/core'
import { after, FairQueue, onShutdown, Pulse, platform } from '@spillway/core/internal/client'
import type { Answer } from './headers/answer.js'
import type { Costs, Flight } from './learning/flight.js'
import { Vendor } from './learning/vendor.js'
import type { Settings } from './options.js'
import type { Tickets } from './tickets.js'

/** The wait after a denial that neither a pause nor another worker explains. */
const UNEXPLAINED_MS = 50
/** A queue that nobody has served for this long has lost its timer. */
const LOST_MS = 1000

/** One try at a call, before it has its turn. */
export interface Wish {
  readonly priority: number
  readonly tenant: string
  readonly costs: Costs
  /** On the clock of `performance.now`. */
  readonly deadline: number
  /** A call that is sent again goes before those that have not been sent. */
  readonly isRetry: boolean
  readonly signal: AbortSignal | undefined
}

export interface Turn {
  readonly flight: Flight
  /** The charge under the user's ceiling. */
  readonly decision: Decision
}

interface Waiter extends Wish {
  /** Each is called when it ends. */
  readonly stops: (() => void)[]
  end(outcome: Turn | { readonly error: unknown }): void
}

/** One key's calls. It gives each its turn when the vendor and the other workers leave room. */
export class Pacer {
  readonly #key: string
  readonly #tickets: Tickets
  readonly #settings: Settings
  readonly #vendor = new Vendor()
  readonly #queue = new FairQueue<Waiter>()
  readonly #retries = new Set<Waiter>()
  readonly #waiters = new Set<Waiter>()
  /** The store's count of calls, as last seen. */
  #count: number | undefined
  /** Whether that count was made up during an outage. */
  #isCountLocal = false
  /** Stands for the run of `#serve` that is under way. */
  #serving: object | undefined
  #servedAt = 0
  #isOutdated = false
  #cancelTimer: (() => void) | undefined

  constructor(key: string, tickets: Tickets, settings: Settings) {
    this.#key = key
    this.#tickets = tickets
    this.#settings = settings
  }

  get isIdle(): boolean {
    return this.#waiters.size === 0 && this.#vendor.isIdle
  }

  turn(wish: Wish): Promise<Turn> {
    return new Promise((resolve, reject) => {
      const signals = [wish.signal, this.#settings.signal]
      for (const signal of signals) signal?.throwIfAborted()
      const waiter: Waiter = {
        ...wish,
        stops: [],
        end: (outcome) => {
          if (!this.#waiters.delete(waiter)) return
          this.#retries.delete(waiter)
          this.#queue.delete(waiter)
          for (const stop of waiter.stops) stop()
          if (this.#waiters.size === 0) this.#cancelTimer?.()
          if ('error' in outcome) reject(outcome.error)
          else resolve(outcome)
        },
      }
      for (const signal of signals) {
        const stop = onShutdown(signal, () => {
          waiter.end({ error: signal?.reason })
          this.#wake()
        })
        waiter.stops.push(stop)
      }
      if (platform.endsWithRequest) waiter.stops.push(this.#keepBeating(waiter))
      this.#waiters.add(waiter)
      if (wish.isRetry) this.#retries.add(waiter)
      else this.#queue.add(waiter)
      if (this.#queue.size > Math.max(1, this.#settings.maxQueue)) this.#dropSurplus(waiter)
      this.#wake()
    })
  }

  /** `answer` is undefined for a call that its caller gave up. Resolves once the other workers have been told. */
  async landed({ flight, decision }: Turn, answer: Answer | undefined, hasFailed: boolean): Promise<void> {
    if (answer === undefined) this.#vendor.forget(flight)
    const pauseMs = answer ? this.#vendor.hear(flight, answer, hasFailed, performance.now()) : 0
    await Promise.all([this.#tickets.pause(this.#key, pauseMs), decision.release()])
    this.#wake()
  }

  /** Where timers end with their request, the one that serves the queue may be gone. */
  #keepBeating(waiter: Waiter): () => void {
    const pulse = new Pulse(
      () => {
        if (performance.now() - this.#servedAt < LOST_MS) return
        this.#serving = undefined
        this.#wake()
      },
      () => waiter.end({ error: new DOMException('The request was cancelled.', 'AbortError') }),
    )
    return () => pulse.stop()
  }

  /** The tenant with the most calls waiting loses its newest. */
  #dropSurplus(newcomer: Waiter): void {
    const { tenant, priority } = this.#queue.surplus as Waiter
    const isOfLine = (waiter: Waiter): boolean =>
      !waiter.isRetry && waiter.tenant === tenant && waiter.priority === priority
    const loser = isOfLine(newcomer) ? newcomer : [...this.#waiters].findLast(isOfLine)
    loser?.end({ error: this.#queueFull() })
  }

  #wake(): void {
    this.#isOutdated = true
    if (this.#serving === undefined) void this.#serve()
  }

  async #serve(): Promise<void> {
    const run = {}
    this.#serving = run
    this.#cancelTimer?.()
    // Calls that are made together are ranked together.
    await undefined
    while (this.#serving === run) {
      const waiter = this.#next()
      if (waiter === undefined) break
      this.#isOutdated = false
      this.#servedAt = performance.now()
      const stall = await this.#offer(waiter).catch((error) => waiter.end({ error }))
      if (stall && !this.#isOutdated && !this.#wait(waiter, stall.waitMs, stall.isCertain)) break
    }
    if (this.#serving === run) this.#serving = undefined
  }

  /**
   * A failing vendor is tried with the newest call, which is the likeliest to succeed. One that is sent again may always
   * fail, and the oldest may be about to time out.
   */
  #next(): Waiter | undefined {
    const first = this.#queue.next
    if (first === undefined || !this.#vendor.isFailing) return this.#retries.values().next().value ?? first
    return [...this.#waiters].findLast(({ isRetry, priority }) => !isRetry && priority === first.priority)
  }

  /** Resolves to the wait, if the call cannot go now. */
  async #offer(waiter: Waiter): Promise<{ waitMs: number; isCertain: boolean } | undefined> {
    const vendor = this.#vendor
    const verdict = vendor.verdict(waiter.costs, performance.now())
    if ('waitMs' in verdict) return verdict
    const before = this.#count
    const { decision, count, pausedMs, waitMs } = await this.#tickets.take(
      this.#key,
      (before ?? 0) + verdict.room,
      verdict.rate,
    )
    // The count starts afresh each day. After an outage it may jump by all of the day's calls.
    const known = this.#isCountLocal && !decision.degraded ? undefined : before
    const elsewhere = Math.max(0, count - Number(decision.allowed) - (known ?? count))
    this.#count = count
    this.#isCountLocal = decision.degraded
    vendor.sentElsewhere(elsewhere, performance.now())
    if (pausedMs > 0) vendor.pausedElsewhere(pausedMs, performance.now())
    if (waitMs > 0) vendor.heldUntil(performance.now() + waitMs)
    if (!decision.allowed) {
      if (waitMs > 0) return { waitMs, isCertain: vendor.isIdle }
      return pausedMs > 0 || count !== before ? undefined : { waitMs: UNEXPLAINED_MS, isCertain: false }
    }
    const { delayMs } = decision
    const isTooLate = delayMs > 0 && performance.now() + delayMs > waiter.deadline
    if (isTooLate) waiter.end({ error: tooLong(this.#settings, delayMs) })
    if (delayMs > 0 && this.#waiters.has(waiter)) {
      await new Promise<void>((resolve) => waiter.stops.push(after(delayMs, resolve), resolve))
    }
    // An answer or an abort may have come meanwhile.
    const now = performance.now()
    const latest = vendor.verdict(waiter.costs, now)
    if (!this.#waiters.has(waiter) || 'waitMs' in latest) {
      this.#count--
      await Promise.all([decision.settle(0), decision.release()])
      return undefined
    }
    if (!waiter.isRetry) this.#queue.take(waiter)
    waiter.end({ flight: vendor.send(waiter.costs, latest.isProbe, now), decision })
    return undefined
  }

  /** Turns away the calls that cannot wait that long, and sets the timer. Returns whether `first` was among them. */
  #wait(first: Waiter, waitMs: number, isCertain: boolean): boolean {
    const now = performance.now()
    let wakeAt = now + waitMs
    for (const waiter of this.#waiters) {
      // A cheaper call may have less to wait for than the first.
      const ownWait = isCertain && waiter.deadline < now + waitMs ? this.#ownWait(waiter, first, waitMs, now) : 0
      if (waiter.deadline <= now + ownWait) waiter.end({ error: tooLong(this.#settings, ownWait || waitMs) })
      else if (this.#settings.maxQueue === 0 && !waiter.isRetry) waiter.end({ error: this.#queueFull() })
      else wakeAt = Math.min(wakeAt, waiter.deadline)
    }
    if (!this.#waiters.has(first)) return true
    this.#cancelTimer = after(Math.max(1, Math.ceil(wakeAt - now)), () => this.#wake())
    return false
  }

  #ownWait(waiter: Waiter, first: Waiter, waitMs: number, now: number): number {
    if (waiter === first || first.costs.size === 0) return waitMs
    const verdict = this.#vendor.verdict(waiter.costs, now)
    return 'waitMs' in verdict ? verdict.waitMs : 0
  }

  #queueFull(): SpillwayError {
    const { name, maxQueue } = this.#settings
    return new SpillwayError(
      'SPILLWAY_QUEUE_FULL',
      `${maxQueue} calls of "${name}" wait already: raise "maxQueue", or make fewer at once.`,
    )
  }
}

function tooLong({ name, maxWait }: Settings, waitMs: number): SpillwayError {
  const retryAfterMs = Math.ceil(waitMs)
  const message = `A call of "${name}" could not be sent within "maxWait" (${maxWait} ms). The next turn is in ${retryAfterMs} ms.`
  return Object.assign(new SpillwayError('SPILLWAY_WAIT_TOO_LONG', message), { retryAfterMs })
}
