import { type Awaitable, andThen } from '../../awaitable.js'
import { unlimitedDecision } from '../decide.js'
import { type Attempt, admits, askEach, chargeAllOrNone } from './all-or-none.js'
import { Combination, type CombinedDecision } from './combined-decision.js'
import { checkDistinct, checkParts, loadingOf, type Part, type PartCall } from './part.js'

/** Stands in an attempt until its store answers. */
const UNDECIDED = unlimitedDecision({ name: '', dryRun: false })

/**
 * Decides one call under several limiters, and charges all of them or none.
 *
 * @example
 * const decision = await consumeAll({
 *   requests: { limiter: requestsPerOrg, key: org },
 *   tokens: { limiter: tokensPerOrg, key: org, cost: estimate },
 * })
 * await decision.parts.tokens.settle(used)
 */
export function consumeAll<Name extends string>(parts: Readonly<Record<Name, Part>>): Promise<CombinedDecision<Name>> {
  try {
    return Promise.resolve(consumeParts(checkParts(parts)))
  } catch (error) {
    return Promise.reject(error)
  }
}

/** It makes a promise only if a store does. A call that `waits` will try again, so turning it away is no denial. */
export function consumeParts(parts: readonly PartCall[], waits = false): Awaitable<CombinedDecision> {
  checkDistinct(parts)
  const loading = loadingOf(parts)
  if (loading) return loading.then(() => consumeParts(parts, waits))
  const enforced: Attempt[] = []
  // A dry run must not keep the other parts from being charged, so it comes after them.
  const dry: Attempt[] = []
  const all = parts.map(({ engine, key, plan, cost }) => {
    if (key === undefined) return { decision: unlimitedDecision(engine) }
    const attempt = { engine, key, plan: engine.planFor(key, waits ? plan.lenient : plan), cost, decision: UNDECIDED }
    const attempts = engine.dryRun ? dry : enforced
    attempts.push(attempt)
    return attempt
  })

  const conclude = (): CombinedDecision => {
    const allowed = enforced.every(admits)
    if (allowed || !waits) report(enforced)
    if (allowed) report(dry)
    return new Combination(
      parts,
      all.map(({ decision }) => decision),
    )
  }
  return andThen(chargeAllOrNone(enforced), () => {
    if (dry.length === 0) return conclude()
    return andThen(enforced.every(admits) ? chargeAllOrNone(dry) : askEach(dry), conclude)
  })
}

/** Observers hear of a part that was charged, or that denied. */
function report(attempts: readonly Attempt[]): void {
  const charged = attempts.every(admits)
  for (const attempt of attempts) {
    if (charged || !admits(attempt)) attempt.engine.report(attempt.key, attempt.plan, attempt.cost, attempt.decision)
  }
}
