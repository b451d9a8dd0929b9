import { type Awaitable, guarded, isPending } from '../awaitable.js'
import { describe } from '../errors.js'
import { reservationOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { Engine } from '../limiter/engine.js'
import { oneOf } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import { warnOnce } from '../warnings.js'
import { EarnedBlock } from './earned-block.js'
import { UNSEEN } from './framework.js'

/** Which responses keep their charge. */
export type Count = 'all' | 'failures' | 'successes' | ((status: number) => Awaitable<boolean>)

export type Counts = Exclude<Count, string>

const NAMED: Record<Count & string, Counts | undefined> = {
  all: undefined,
  failures: (status) => status >= 400,
  successes: (status) => status < 400,
}

/** Undefined if every response counts. */
export function compileCount(count: Count = 'all'): Counts | undefined {
  if (typeof count !== 'function') return NAMED[oneOf('count', count, ['all', 'failures', 'successes'])]
  return count
}

/**
 * Returns what to do when an admitted request ends: refund it if it does not count, or else start the block that it has
 * earned. An aborted one has no `status`.
 */
export function countOnEnd(
  engine: Engine,
  chosen: RuleSet,
  decision: Decision,
  counts: Counts,
): (status: number | undefined) => Promise<void> {
  const reservation = reservationOf(decision)
  const blocks = reservation !== undefined && chosen.lenient !== chosen
  const block = blocks && new EarnedBlock(engine, engine.planFor(reservation.key, chosen), decision, reservation)
  return async (status) => {
    if (reservation === undefined) return
    if (status === UNSEEN) {
      const problem = `Limiter "${engine.name}" let a request go on, as in Next's proxy.ts, and cannot see its response`
      warnOnce(
        engine,
        'SPILLWAY_RESPONSE_UNSEEN',
        `${problem}, so "count" refunds nothing. Wrap the route's handler instead.`,
      )
    } else if (reservation.settledCost === undefined && status !== undefined) {
      const answer = ask(counts, status)
      if (!(isPending(answer) ? await answer : answer)) return reservation.settle(0)
    }
    const cost = reservation.settledCost ?? reservation.cost
    if (!block || cost === 0) return
    const counting = block.count(cost)
    engine.failover?.state.letFinish(counting)
    await counting
  }
}

/** The response has gone, so an error has nowhere to go but the log, and the request counts. */
function ask(counts: Counts, status: number): Awaitable<boolean> {
  const failed = (error: unknown): boolean => {
    warnOnce(counts, 'SPILLWAY_CALLBACK_FAILED', `"count" threw, so the request was counted: ${describe(error)}`)
    return true
  }
  return guarded(() => counts(status), failed)
}
