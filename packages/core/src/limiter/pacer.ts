import { type Awaitable, isPending } from '../awaitable.js'
import { SpillwayError } from '../errors.js'
import type { RuleSet } from '../policies/plans.js'
import { sharedListener } from '../shared-listener.js'
import { after } from '../timer.js'
import type { Decision } from './decision.js'
import type { Engine } from './engine.js'
import { Line, type Turn } from './line.js'

export interface PacedCall {
  readonly key: string
  readonly plan: RuleSet
  readonly cost: number
  readonly signal: AbortSignal | undefined
  /** The most calls that may wait for this key. */
  readonly maxQueue: number
  /** How much sooner than its delay the call may go on. */
  readonly slackMs: number
}

/** The most calls that may wait in one limiter, over all its keys. */
export const MAX_WAITING = 100_000

/**
 * A call asks this long before the one ahead of it starts. Asking later would lose rate to the timers' coarseness and
 * to round trips; asking sooner would book places for calls that may yet be aborted.
 */
const LOOK_AHEAD_MS = 20

const whenAborted = sharedListener<AbortSignal>((signal, listener) => signal.addEventListener('abort', listener))

/** Lets calls wait until a limiter admits them, in order for each key. */
export class Pacer {
  static readonly #ofEngine = new WeakMap<Engine, Pacer>()
  readonly #engine: Engine
  readonly #lines = new Map<string, Line>()
  #waiting = 0

  static of(engine: Engine): Pacer {
    return Pacer.#ofEngine.get(engine) ?? new Pacer(engine)
  }

  private constructor(engine: Engine) {
    this.#engine = engine
    engine.onFreed = (key) => this.#lines.get(key)?.nudgeAsker()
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
    const turn = line.join(call.maxQueue)
    // A delay is booked and cannot be taken back, so a call that will not wait must not be offered one.
    const plan = call.maxQueue === 0 ? call.plan.undelayed : call.plan
    const stopListening = signal && whenAborted(signal, () => turn.nudge())
    let decision: Decision | undefined
    try {
      while (turn.ahead?.nearlyDue === false) await pause(turn, signal)
      for (;;) {
        const answer: Awaitable<Decision> = this.#engine.consume(key, plan, call.cost, true)
        decision = isPending(answer) ? await answer : answer
        signal?.throwIfAborted()
        if (decision.allowed) break
        line.stall(turn, 'denied')
        await pause(turn, signal, decision.retryAfterMs)
      }
      const delayMs = decision.delayMs - call.slackMs
      if (delayMs > 0 || turn.ahead) {
        line.stall(turn, 'delayed')
        await untilDue(turn, signal, delayMs)
      }
      return decision
    } catch (error) {
      // The work never ran.
      void decision?.settle(0)
      void decision?.release()
      throw error
    } finally {
      stopListening?.()
      line.leave(turn)
      this.#waiting--
      if (line.first === undefined) this.#lines.delete(key)
    }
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

async function pause(turn: Turn, signal: AbortSignal | undefined, milliseconds?: number): Promise<void> {
  await turn.pause(milliseconds)
  signal?.throwIfAborted()
  if (turn.state === 'refused') throw queueFull(turn.maxQueue)
}

/** Waits out an admitted call's delay, and for the calls ahead of it to start. */
async function untilDue(turn: Turn, signal: AbortSignal | undefined, delayMs: number): Promise<void> {
  let due = false
  const letNextAsk = (): void => {
    turn.nearlyDue = true
    turn.behind?.nudge()
  }
  const start = (): void => {
    due = true
    turn.nudge()
  }
  const cancels = [soon(delayMs - LOOK_AHEAD_MS, letNextAsk), soon(delayMs, start)]
  try {
    while (!due || turn.ahead) await pause(turn, signal)
  } finally {
    for (const cancel of cancels) cancel?.()
  }
}

/** Like `after`, but with no time to wait it acts at once. */
function soon(milliseconds: number, action: () => void): (() => void) | undefined {
  if (milliseconds > 0) return after(milliseconds, action)
  action()
  return undefined
}

function queueFull(maxQueue: number): SpillwayError {
  const message = `The queue for this key is full at ${maxQueue} calls: try again later, or raise "maxQueue".`
  return new SpillwayError('SPILLWAY_QUEUE_FULL', message)
}
