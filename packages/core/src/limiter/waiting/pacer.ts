import { type Awaitable, andThen, isPending } from '../../awaitable.js'
import { SpillwayError } from '../../errors.js'
import type { RuleSet } from '../../policies/rule-set.js'
import type { Decision } from '../decision.js'
import type { Engine } from '../engine.js'
import { Line } from './line.js'
import { type Place, SparePlaces } from './spare-places.js'
import { queueFull, Turn } from './turn.js'

export interface PacedCall {
  readonly key: string
  readonly plan: RuleSet
  readonly cost: number
  readonly signal: AbortSignal | undefined
  /** The most calls that may wait for this key. */
  readonly maxQueue: number
  /** How much sooner than its delay the call may go on. */
  readonly slackMs: number
  /** For work that can be split: the cost to ask for after this denial, no more than before. */
  readonly shrink?: (denial: Decision) => number
}

/** The most calls that may wait in one limiter, over all its keys. */
export const MAX_WAITING = 100_000

/** Another process may reset or refund a shared key, and cannot wake those who wait here. */
const LONGEST_SHARED_PAUSE_MS = 5000

/** Lets calls wait until a limiter admits them, in order for each key. */
export class Pacer {
  static readonly #ofEngine = new WeakMap<Engine, Pacer>()
  readonly #engine: Engine
  readonly #lines = new Map<string, Line>()
  readonly #spares = new SparePlaces()
  readonly #longestPauseMs: number
  #waiting = 0

  static of(engine: Engine): Pacer {
    return Pacer.#ofEngine.get(engine) ?? new Pacer(engine)
  }

  private constructor(engine: Engine) {
    this.#engine = engine
    this.#longestPauseMs = engine.synchronous ? Number.POSITIVE_INFINITY : LONGEST_SHARED_PAUSE_MS
    engine.onFreed = (key) => this.#lines.get(key)?.nudgeAsker()
    engine.onOverruled = (key) => this.#spares.forget(key)
    Pacer.#ofEngine.set(engine, this)
  }

  /** Resolves when the call may go on. One that need not wait has left the line by the time this returns. */
  async admit(call: PacedCall): Promise<Decision> {
    const { key, signal } = call
    signal?.throwIfAborted()
    if (this.#engine.dryRun) return this.#engine.consume(key, call.plan, call.cost, true)
    const line = this.#lines.get(key) ?? new Line()
    this.#checkCall(call, line)
    this.#lines.set(key, line)
    this.#waiting++
    const turn = new Turn(call.maxQueue, signal)
    line.join(turn)
    let place: Place | undefined
    try {
      // Three stages: wait to ask, ask until admitted, and wait out the delay, moving up if a place comes free.
      while (turn.ahead?.nearlyDue === false) await turn.pause()
      const booked = this.#spares.take(key, call) ?? this.#book(call, line, turn)
      place = isPending(booked) ? await booked : booked
      signal?.throwIfAborted()
      for (;;) {
        const own: Place = place
        const delayMs = Math.round(own.dueAt - performance.now()) - call.slackMs
        if (delayMs <= 0 && !turn.ahead) return own.decision
        line.stall(turn, 'delayed')
        place = (await turn.untilDue(delayMs, () => this.#spares.take(key, own))) ?? own
        if (place === own) return own.decision
        this.#spares.vacate(key, own)
        turn.behind?.nudge()
      }
    } catch (error) {
      if (place) this.#spares.vacate(key, place)
      throw error
    } finally {
      turn.stopListening?.()
      line.leave(turn)
      this.#waiting--
      if (line.first === undefined) {
        this.#lines.delete(key)
        this.#spares.unwanted(key)
      }
    }
  }

  /** Asks until the call is admitted. It makes no promise if the answer comes at once. */
  #book(call: PacedCall, line: Line, turn: Turn): Awaitable<Place> {
    let { cost } = call
    // A delay is booked and cannot be taken back, so a call that will not wait must not be offered one.
    const plan = call.maxQueue === 0 ? call.plan.undelayed : call.plan
    const placeOf = (decision: Decision): Place => ({
      decision,
      plan,
      cost,
      dueAt: performance.now() + decision.delayMs,
    })
    const retry = async (first: Decision): Promise<Place> => {
      let decision = first
      while (!decision.allowed) {
        call.signal?.throwIfAborted()
        const smaller = call.shrink?.(decision) ?? cost
        if (smaller < cost) cost = smaller
        else {
          line.stall(turn, 'denied')
          await turn.pause(Math.min(decision.retryAfterMs, this.#longestPauseMs))
        }
        decision = await this.#engine.consume(call.key, plan, cost, true)
      }
      return placeOf(decision)
    }
    return andThen(this.#engine.consume(call.key, plan, cost, true), (first) =>
      first.allowed ? placeOf(first) : retry(first),
    )
  }

  #checkCall({ plan, cost, maxQueue }: PacedCall, line: Line): void {
    const tooSmall = plan.rules.find((rule) => cost > rule.capacity)
    if (tooSmall) {
      const message = `A cost of ${cost} can never pass policy "${tooSmall.name}", which holds ${tooSmall.capacity}`
      throw new SpillwayError('SPILLWAY_NEVER_ADMITTED', `${message}: lower the cost, or raise the limit.`)
    }
    if (line.waiting > 0 && line.waiting >= maxQueue) throw queueFull(maxQueue)
    if (this.#waiting >= MAX_WAITING) {
      throw new SpillwayError('SPILLWAY_QUEUE_FULL', `${MAX_WAITING} calls wait in this limiter: try again later.`)
    }
  }
}
