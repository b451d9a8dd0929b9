import type { Standing } from '../decision.js'
import { type Attempt, askEach } from './all-or-none.js'
import { Combination } from './combined-decision.js'
import { checkParts, loadingOf, type Part } from './part.js'

/** Where a caller stands under several limits. */
export interface CombinedStanding<Name extends string = string> extends Standing {
  readonly parts: Readonly<Record<Name, Standing>>
}

/**
 * `peek` for the parts of `consumeAll`: the usage now, and the answer that the call would get. It writes nothing.
 *
 * @example const { parts } = await peekAll({ requests: { limiter: requests, key: org }, tokens: { limiter: tokens, key: org } })
 */
export async function peekAll<Name extends string>(
  parts: Readonly<Record<Name, Part>>,
): Promise<CombinedStanding<Name>> {
  const calls = checkParts(parts)
  for (let loading = loadingOf(calls); loading; loading = loadingOf(calls)) await loading
  const attempts = calls.map(
    ({ engine, key = '', plan, cost }) => ({ engine, key, plan: engine.planFor(key, plan), cost }) as Attempt,
  )
  await askEach(attempts)
  const decisions = attempts.map(({ decision }) => decision)
  const standings = Object.fromEntries(calls.map(({ name }, index) => [name, { ...decisions[index] }]))
  return { ...new Combination(calls, decisions), parts: standings as Record<Name, Standing> }
}
