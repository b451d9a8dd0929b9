import { type Awaitable, andThen } from '../../awaitable.js'
import { checkCallOptions } from '../arguments.js'
import { checkCanPass } from '../waiting/never-admitted.js'
import { checkWait, runAndRelease, WAIT_OPTIONS, type WaitOptions } from '../waiting/run.js'
import { Scheduler, schedulerOf } from '../waiting/scheduler.js'
import type { Charge } from '../waiting/waiter.js'
import { Combination, type CombinedDecision } from './combined-decision.js'
import { consumeParts } from './consume-all.js'
import { checkDistinct, checkParts, loadingOf, type Part } from './part.js'

/**
 * Waits until every part admits the call, then runs `work` and releases. Rejects when aborted, when the queue for these
 * parts is full, or when a part can never admit the call.
 *
 * @example
 * await runAll(
 *   { requests: { limiter: requests, key: 'vendor' }, tokens: { limiter: tokens, key: 'vendor', cost: estimate } },
 *   () => callVendor(prompt),
 * )
 */
export async function runAll<Name extends string, Result>(
  parts: Readonly<Record<Name, Part>>,
  work: (decision: CombinedDecision<Name>) => Awaitable<Result>,
  options: WaitOptions = {},
): Promise<Result> {
  checkCallOptions(options, WAIT_OPTIONS)
  const terms = checkWait(work, options)
  const calls = checkParts(parts)
  checkDistinct(calls)
  terms.signal?.throwIfAborted()
  while (loadingOf(calls)) await loadingOf(calls)

  // `checkParts` gives every part a key.
  const waiting = calls.map(({ name, engine, key, plan, cost }) => ({
    name,
    scheduler: schedulerOf(engine),
    key: key as string,
    plan: engine.planFor(key as string, plan),
    cost,
  }))
  for (const part of waiting) if (!part.scheduler.source.dryRun) checkCanPass(part)
  const charge: Charge = (asked) => {
    const charged = calls.map((call, index) => ({
      ...call,
      key: asked[index]?.key,
      plan: asked[index]?.plan ?? call.plan,
    }))
    return andThen(consumeParts(charged, true), (whole) => calls.map(({ name }) => whole.parts[name]))
  }
  return Scheduler.scheduleAll({ ...terms, parts: waiting, charge }, (decisions) =>
    runAndRelease(work, new Combination(calls, decisions) as CombinedDecision),
  )
}
