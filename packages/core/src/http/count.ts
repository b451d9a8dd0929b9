import { type Awaitable, guarded, isPending } from '../awaitable.js'
import { describe } from '../errors.js'
import { reservationOf } from '../limiter/decide.js'
import type { Decision } from '../limiter/decision.js'
import type { Engine } from '../limiter/engine.js'
import { oneOf } from '../options/checks.js'
import type { RuleSet } from '../policies/rule-set.js'
import { warnOnce } from '../warnings.js'

/** Which responses keep their charge. */
export type Count = 'all' | 'failures' | 'successes' | Counts

export type Counts = (status: number) => Awaitable<boolean>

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

/** Refunds a request that does not count, or starts the block that it has earned. An aborted one has no `status`. */
export async function concludeCount(
  engine: Engine,
  plan: RuleSet,
  decision: Decision,
  counts: Counts,
  status: number | undefined,
): Promise<void> {
  const reservation = reservationOf(decision)
  if (reservation === undefined) return
  if (reservation.settledCost === undefined && status !== undefined) {
    const answer = ask(counts, status)
    if (!(isPending(answer) ? await answer : answer)) return reservation.settle(0)
  }
  if ((reservation.settledCost ?? reservation.cost) === 0) return
  const emptied = plan.rules.filter((_, index) => decision.policies[index].remaining < Math.max(reservation.cost, 1))
  const earners = emptied.filter((rule) => rule.blockFor > 0)
  if (earners.length > 0) await engine.penalize(reservation.key, plan, earners)
}

/** The response has gone, so an error has nowhere to go but the log, and the request counts. */
function ask(counts: Counts, status: number): Awaitable<boolean> {
  const failed = (error: unknown): boolean => {
    warnOnce(counts, 'SPILLWAY_CALLBACK_FAILED', `"count" threw, so the request was counted: ${describe(error)}`)
    return true
  }
  return guarded(() => counts(status), failed)
}
